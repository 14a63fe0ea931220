"""A run loses no results that it finds in its folder."""

import pytest

from tests.report.made_results import made_result, made_results
from wres.core.errors import UsageError
from wres.workbench.experiment.commands import holds_results
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.sections import report_document
from wres.workbench.experiment.tasks.registry import read_results

FINISHED = made_results(made_result("J48", [1, 2, 3]))


def save(folder, *stages):
    run = ResultsFolder(folder, report_document, holds_results(folder))
    for results in stages:
        run.save(results)
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(("missed", "status"), [([], "partial"), ([4], "partial"), ([], "failed")])
def test_a_run_without_a_result_changes_no_file(tmp_path, missed, status):
    before = save(tmp_path, FINISHED)
    after = save(tmp_path, made_results(made_result("PART", missed, status=status)))
    assert b"PART" in after.pop("report-unfinished.html")
    assert after == before == save(tmp_path, FINISHED)


def test_replaced_results_are_kept_once(tmp_path):
    save(tmp_path, FINISHED)
    save(tmp_path, FINISHED)
    assert not (tmp_path / "earlier").exists()
    other = made_results(made_result("PART", [4]), made_result("LMT", [5]))
    save(tmp_path, made_results(other.results[0]), other)
    assert [read_results(path) for path in (tmp_path / "earlier").iterdir()] == [FINISHED]
    assert read_results(tmp_path) == other


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_a_file_in_the_way_is_said_before_the_run(tmp_path, out):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match="Give --out another"):
        ResultsFolder(tmp_path / out, report_document, False)
