import csv
import re

import pytest

from tests.report.made_results import made_result, made_results, write_reports
from wres.core.errors import UsageError
from wres.workbench.experiment.report.headline import findings
from wres.workbench.experiment.report.verdict import comparison_markdown
from wres.workbench.experiment.results import DatasetSummary, Importance, PageOutcome, PageResults
from wres.workbench.experiment.stats.metrics import PRECISION
from wres.workbench.experiment.stats.published import publication

THESIS = "eckerstorfer-2017"
POOR, GOOD = [20, 22, 19, 25, 21], [2, 3, 1, 5, 2]


def table(folder, name):
    with (folder / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def headline(results):
    return findings(results)[0]


def by(rows, column):
    return {row[column]: row for row in rows}


@pytest.fixture(scope="module")
def reproduction(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    results = made_results(
        made_result("ZeroR", [None] * 5),
        made_result("J48", [14] * 5),
        made_result("RandomForest", [7] * 5),
        made_result("PART", [], status="failed", reason="out of heap"),
        made_result("LMT", [0], status="partial"),
        made_result("REPTree", [20] * 5, options="-P"),
        compare_with=THESIS,
        notes=["This run is a subsample."],
    )
    write_reports(results, folder)
    return folder


def test_table_4_4_has_published_measured_and_difference(reproduction):
    rows = by(table(reproduction, "table-4-4"), "Classifier")
    forest = [
        rows["RandomForest"][f"Correctly classified: {kind}"]
        for kind in ("Published", "Measured", "Difference")
    ]
    assert forest == ["95.03", "97.5", "2.47"]
    measured = [value for name, value in rows["ZeroR"].items() if name.endswith("Measured")]
    assert measured[:3] == ["0.0625", "0.25", "50"]
    assert "REPTree" not in rows, "other options are not the published classifier"


def test_a_failed_classifier_has_its_reason_and_no_measured_figure(reproduction):
    row = by(table(reproduction, "table-4-4"), "Classifier")["PART"]
    assert row["Correctly classified: Published"] == "92.07"
    assert {value for name, value in row.items() if name.endswith(("Measured", "Difference"))} == {""}
    assert "out of heap" in row["Status"]


def test_table_4_5_has_no_mean_of_fewer_than_five_rows(reproduction):
    rows = by(table(reproduction, "table-4-5-repeatable"), "Classifier")
    assert float(rows["J48"]["Recall: Measured"]) == pytest.approx(114 / 128)
    assert (rows["Grand"]["Recall: Published"], rows["Grand"]["Recall: Measured"]) == ("0.8783", "")


def test_table_4_5_has_the_mean_of_all_five(tmp_path):
    five = zip(("J48", "LibSVM", "PART", "RandomForest", "REPTree"), (0, 4, 8, 12, 16), strict=True)
    write_reports(made_results(*(made_result(name, [n]) for name, n in five), compare_with=THESIS), tmp_path)
    assert table(tmp_path, "table-4-5-repeatable")[-1]["Recall: Measured"] == "0.9375"
    assert table(tmp_path, "table-4-5-non-repeatable")[-1]["Recall: Measured"] == "1"


def test_the_dataset_tables(reproduction):
    assert list(table(reproduction, "table-4-1")[0].values()) == ["table", "22", "4", "-18"]
    assert list(table(reproduction, "table-4-2")[-1].values()) == ["All", "124376", "9140", "-115236"]
    assert list(table(reproduction, "table-4-3")[-1].values()) == ["All", "3656", "280", "-3376"]
    assert r"table & 22 & 4 & $-$18 \\" in (reproduction / "table-4-1.tex").read_text()


def test_confusion_and_labels(reproduction):
    def item(name, column):
        return next(
            r for r in table(reproduction, name) if (r["Classifier"], r[column]) == ("J48", "wr-item")
        )

    assert item("confusion", "True label")["none"] == "70"
    assert item("labels", "Label")["Recall"] == "0.65"


@pytest.mark.parametrize("name", ["report.md", "report.html"])
def test_what_a_reader_must_be_told(reproduction, name):
    text = (reproduction / name).read_text()
    for words in (
        "RandomForest has the highest precision of the 3 finished classifiers: 0.994 plain (published: 0.876)",
        "It beats the next, J48",
        "(Spearman) with the thesis is 1.00 for plain precision",
        "partial, 1 of 5 folds",
        "We could not obtain the thesis",
        "This run is a subsample.",
        "1 failed, 1 unfinished",
        "rest on: balanced test rows",
        *("c0ffee", "seed 17", "seed 23", "3.9.7"),
    ):
        assert words in text


def test_the_published_tables_add_up():
    tables = publication(THESIS).tables
    assert len(tables["4.4"].rows) == 20
    *five, grand = tables["4.5"].rows.values()
    assert [sum(column) / 5 for column in zip(*five, strict=True)] == pytest.approx(grand, abs=1e-4)
    for number in ("4.6", "4.7", "4.8"):
        everything, *types = tables[number].rows.values()
        assert [sum(column) for column in zip(*types, strict=True)] == everything


@pytest.mark.parametrize(
    ("base", "mine", "words"),
    [
        (POOR, GOOD, "mine beats thesis"),
        (GOOD, POOR, "mine loses to thesis"),
        (POOR, POOR[::-1], "mine is not clearly better or worse than thesis"),
        (POOR[:1], GOOD[:1], "mine was compared on one fold"),
    ],
)
def test_the_headline_answers_for_unseen_sites(base, mine, words):
    results = made_results(
        made_result("J48", POOR),
        made_result("J48", [0] * 5, "mine"),
        made_result("J48", base, "thesis", "by-site"),
        made_result("J48", mine, "mine", "by-site"),
    )
    assert headline(results).startswith(f"On unseen sites with J48, {words}")


def test_a_run_that_has_only_begun_has_a_report(tmp_path):
    write_reports(made_results(made_result("J48", [], status="partial"), compare_with=THESIS), tmp_path)
    assert "No fold has finished yet." in (tmp_path / "report.html").read_text()


def test_studies(tmp_path):
    setting = {"classifier": "J48", "feature_set": "thesis", "validation": "stratified"}
    results = made_results(
        made_result("J48", GOOD),
        made_result("J48", POOR, "thesis-visual", without_family="visual", ablation_of="thesis"),
        made_result("J48", GOOD, "thesis-general", without_family="general", ablation_of="thesis"),
        made_result("J48", POOR, training_share=0.5),
        made_result("J48", POOR, ranking_type="grid"),
        made_result("J48", GOOD, rows="fewer", ranking_type="grid", own_type_only=True),
        importance=[
            Importance(**setting, feature=name, macro_f1_drop=drop, standard_deviation=0.01)
            for name, drop in (("font_size", 0.1), ("$emphasis^$", 0.3))
        ],
    )
    write_reports(results, tmp_path)
    assert "the family that matters most is visual" in headline(results)
    assert [(r["Without"], r["Verdict"]) for r in table(tmp_path, "ablation")] == [
        ("visual", "worse"),
        ("general", "unclear"),
    ]
    assert [(row["Type"], row["Verdict"]) for row in table(tmp_path, "types")] == [("grid", "better")]
    assert [row["Training pages"] for row in table(tmp_path, "learning-curve")] == ["50", "100"]
    assert [row["Feature"] for row in table(tmp_path, "importance")] == ["$emphasis^$", "font_size"]
    assert "$emphasis^$" in (tmp_path / "importance-1.svg").read_text()
    assert len(table(tmp_path, "results")) == 1


def test_pages_stand_beside_the_published_systems(tmp_path):
    outcomes = [("grid", "fully"), ("grid", "partly"), ("list", "fully"), ("list", "none")]
    pages = [
        PageOutcome(page="p", site="s", ranking_type=kind, verdict=verdict) for kind, verdict in outcomes
    ]
    measured = PageResults(method="decoder", classifier="J48", feature_set="wres", pages=pages)
    results = made_results(page_results=[measured], compare_with=THESIS)
    write_reports(results, tmp_path)
    assert [list(row.values())[1:8] for row in table(tmp_path, "table-4-8")[:4]] == [
        ["decoder (J48, wres)", "measured", "4", "0", "2", "1", "1"],
        ["Wres, 2017", "published", "100", "3", "71", "22", "4"],
        ["Import.io", "published", "100", "4", "53", "10", "33"],
        ["Diffbot", "published", "100", "5", "2", "0", "93"],
    ]
    assert "2 of 4 pages fully" in headline(results)
    assert "from an SVM" in (tmp_path / "report.md").read_text()


def test_a_new_report_removes_the_old_ones_tables_and_nothing_else(tmp_path):
    (tmp_path / "mine.csv").write_text("kept")
    write_reports(made_results(made_result("J48", POOR), made_result("J48", GOOD, "mine")), tmp_path)
    assert (tmp_path / "verdict.csv").exists()
    write_reports(made_results(made_result("J48", POOR)), tmp_path)
    assert not (tmp_path / "verdict.csv").exists()
    assert (tmp_path / "mine.csv").read_text() == "kept"


def test_names_stay_text_in_every_format(tmp_path):
    write_reports(made_results(made_result("=a|b_c & <i>50%\x1b", GOOD)), tmp_path)
    assert table(tmp_path, "results")[0]["Classifier"] == "'=a|b_c & <i>50%\ufffd"
    assert r"| =a\|b_c \& \<i\>50%" in (tmp_path / "report.md").read_text()
    assert r"=a\textbar{}b\_c \& \ensuremath{<}i\ensuremath{>}50\%" in (tmp_path / "results.tex").read_text()


def test_two_runs_are_compared_by_classifier():
    a = made_results(made_result("J48", POOR), made_result("PART", GOOD))
    b = made_results(made_result("J48", GOOD, "wres"), made_result("OneR", POOR, "wres"))
    text = comparison_markdown(a, b)
    assert "B (J48, wres) beats A (J48, thesis)" in text
    assert "OneR" not in text
    assert "loses to" in comparison_markdown(made_results(a.results[1]), made_results(b.results[1]))


def test_runs_on_other_rows_are_not_compared():
    with pytest.raises(UsageError, match="same dataset, balance and validation"):
        comparison_markdown(
            made_results(made_result("J48", POOR)), made_results(made_result("J48", GOOD, rows="b"))
        )


def test_the_verdict_file_has_the_metric_of_the_headline(tmp_path):
    results = made_results(made_result("J48", POOR), made_result("J48", GOOD, "mine"))
    write_reports(results, tmp_path)
    [row] = table(tmp_path, "verdict")
    assert f"mine beats thesis: precision {float(row['Precision: This set']):.3f}" in headline(results)
    captions = {re.search(r"caption.*", path.read_text())[0] for path in tmp_path.glob("*.tex")}
    assert len(captions) == len(list(tmp_path.glob("*.tex")))


def test_a_partial_figure_is_marked_and_has_its_interval(tmp_path):
    begun = made_result("J48", [14], status="partial")
    low, high = begun.precision_interval = begun.interval(PRECISION)
    assert low < begun.precision < high
    results = made_results(begun, compare_with=THESIS)
    write_reports(results, tmp_path)
    assert f"partial, after 1 of 5 folds; the 95% interval of its precision is {low:.3f}" in headline(results)
    assert f"({low:.3f} to {high:.3f})" in (tmp_path / "table-4-4.tex").read_text()


def test_several_datasets_get_ranks_and_a_diagram(tmp_path):
    missed = {"ZeroR": [None] * 5, "J48": POOR, "PART": GOOD}
    results = [made_result(name, each, dataset=f"d{n}") for n in range(8) for name, each in missed.items()]
    datasets = [DatasetSummary(name=f"d{n}", source="", hash="") for n in range(8)]
    write_reports(results := made_results(*results, datasets=datasets), tmp_path)
    ranks = [(row["Classifier"], row["Mean rank"]) for row in table(tmp_path, "ranks")]
    assert ranks == [("PART", "1"), ("J48", "2"), ("ZeroR", "3")]
    assert "PART has the best mean rank" in findings(results)[-1]
    assert "ahead of 1 of the 2 others" in findings(results)[-1]
    assert "critical difference: 1.17" in (tmp_path / "critical-difference.svg").read_text()
