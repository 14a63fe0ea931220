import pytest

from tests.commands.running import lines_of
from tests.relevancy.cases import JUNK, PROSE, RELEVANT, SHOP, each
from wres.extraction.relevancy.examples import Example
from wres.extraction.relevancy.filter import judge
from wres.extraction.relevancy.training import train_filter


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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("real_side_in_doubt", [False, True])
def test_the_odds_are_tuned_on_real_pages_of_other_sites(real_side_in_doubt):
    """Generated pages of size 1 are of both sides, and the real ones all of one."""

    def pages(size, relevant, count, generated):
        return [
            Example(
                f"{size}-{n}", f"{size}-{n}", {"size": size}, frozenset(), relevant, is_generated=generated
            )
            for n in range(count)
        ]

    generated = [
        page
        for size, side in ((0, False), (1, False), (1, True), (2, True))
        for page in pages(size, side, 40, True)
    ]
    real = pages(1, real_side_in_doubt, 6, False) + pages(
        0 if real_side_in_doubt else 2, not real_side_in_doubt, 6, False
    )
    assert (train_filter(generated + real).notes["oddsAgainst"] < 1) == real_side_in_doubt
    assert train_filter(real).notes["oddsAgainst"] == 1
