import subprocess
import sys

import pytest

from wres.core.files import atomic_path


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    ["extract good.csv", "extract good.xlsx", "extract good.jsonl", "entities good.jsonld", "cluster good.csv", "filter good.json", "features good.arff", "capture good.wres", "merge good.csv"],
)  # fmt: skip
def test_a_run_in_which_every_source_failed_keeps_the_earlier_file(wres, tmp_path, command):
    name, out = command.split()
    (tmp_path / out).write_text("earlier")
    status, _, errors = wres(name, "typo.wres", "-o", out)
    assert status == 1 and "typo.wres: no such file" in errors
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(out, "earlier")]


def test_a_new_file_gets_the_error_lines(wres, tmp_path):
    assert wres("extract", "typo.wres", "-o", "new.jsonl")[0] == 1
    assert "not-found" in (tmp_path / "new.jsonl").read_text()


@pytest.mark.parametrize(
    "command",
    [
        "merge mine.csv b.csv -o mine.csv",
        "merge link.csv -o ./mine.csv",
        "extract a.html --kb mine.csv -o mine.csv",
        "extract . -o a.html --format csv",
        "capture a.html -o a.html",
    ],
)
def test_an_output_that_is_also_an_input_is_refused(wres, tmp_path, command):
    for name in ("mine.csv", "b.csv", "a.html"):
        (tmp_path / name).write_text("title\nUp\n")
    (tmp_path / "link.csv").symlink_to("mine.csv")
    status, _, errors = wres(*command.split())
    assert status == 2 and "it is also an input" in errors
    assert {path.read_text() for path in tmp_path.iterdir()} == {"title\nUp\n"}


@pytest.mark.slow
def test_the_next_run_clears_the_draft_of_a_killed_one_and_no_other(tmp_path):
    killed = """import os, pathlib, wres.core.files
with wres.core.files.atomic_path(pathlib.Path("killed")) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), 9)"""
    with atomic_path(tmp_path / "live") as draft:
        draft.write_text("whole")
        for _ in range(2):
            subprocess.run([sys.executable, "-c", killed], check=False)
        assert len(list(tmp_path.iterdir())) == 2
    assert (tmp_path / "live").read_text() == "whole"
