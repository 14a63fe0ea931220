import pytest

from tests.commands.running import lines_of
from tests.relevancy.cases import JUNK, PROSE, RELEVANT, SHOP, each
from wres.relevancy.filter import judge


@pytest.mark.parametrize("case", RELEVANT)
def test_a_page_with_a_list_is_relevant(render, case):
    assert judge(render(RELEVANT[case])).relevant


@pytest.mark.parametrize("case", JUNK)
def test_junk_is_rejected_with_its_reason(render, case):
    reason, markup = JUNK[case]
    assert judge(render(markup)).reason == reason


def test_the_command_writes_the_contract(wres, site):
    shop, closed = site.add("/shop", SHOP), site.add("/closed", JUNK["German maintenance"][1], status=503)
    status, printed, _ = wres("filter", shop, closed, "gone.html")
    first, second, third = lines_of(printed)
    assert first == {"source": shop, "relevant": True, "score": first["score"], "reason": None}
    assert (second["relevant"], second["reason"]) == (False, "maintenance")
    assert second["score"] < 0.5 < first["score"]
    assert (status, third["error"]["kind"]) == (1, "not-found")


def test_a_few_labels_and_more_pages_teach_ones_own_idea_of_relevant(wres, tmp_path):
    subjects = {"tea": "Green tea leaves brew in the teapot", "cars": "The engine and gearbox of this car"}
    for subject, words in subjects.items():
        for n in range(9):
            folder = tmp_path / (subject if n < 4 else "unlabelled" if n < 8 else "new")
            folder.mkdir(exist_ok=True)
            rows = each(f"<li>{words} {{0}}", range(3 + n))
            (folder / f"{subject}{n}.html").write_text(f"<h1>{words}</h1><ul>{rows}</ul><p>{PROSE}")
    labels = [
        "--accept",
        tmp_path / "tea",
        "--reject",
        tmp_path / "cars",
        "--only-mine",
        "-o",
        tmp_path / "m",
    ]
    assert "--bootstrap" in wres("train-filter", tmp_path / "unlabelled", *labels)[2]
    assert (
        "8 labelled and 8 adopted" in wres("train-filter", tmp_path / "unlabelled", *labels, "--bootstrap")[1]
    )
    verdicts = lines_of(wres("filter", tmp_path / "new", "--model", tmp_path / "m")[1])
    assert [line["relevant"] for line in verdicts] == [False, True]
