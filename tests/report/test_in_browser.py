import pytest
from playwright.sync_api import sync_playwright

from tests.report.made_results import made_result, made_results, write_reports
from wres.loading.browser.chromium import find_chromium
from wres.workbench.experiment.commands import report_again
from wres.workbench.experiment.results import DrawnElement, ErrorPage
from wres.workbench.experiment.tasks.registry import bundled_reference

TITLE = '</summary><img src="x.png" onerror="document.title=1"> & "more"'


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """The page alone, without the files beside it, and whatever it asked for or complained of."""
    folder = tmp_path_factory.mktemp("report")
    worst = ErrorPage(
        **{"classifier": "J48", "feature_set": "thesis", "validation": "stratified"},
        **{"page": "rivers", "title": TITLE, "url": "https://a.example/", "width": 1280, "height": 900},
        tested=9,
        wrong=1,
        elements=[
            DrawnElement(box=(10, 10, 200, 30), true=5, predicted=0),
            DrawnElement(box=(0, 0, 600, 50), true=4, predicted=4),
        ],
    )
    results = made_results(
        made_result("LMT", [], status="timeout"),
        made_result("J48", [14] * 5),
        made_result("RandomForest", [0] * 5),
        made_result("ZeroR", [None] * 5),
        compare_with="eckerstorfer-2017",
        error_pages=[worst],
    )
    write_reports(results, folder)
    with sync_playwright() as playwright:
        page, trouble = playwright.chromium.launch(executable_path=find_chromium()).new_page(), []
        for event in ("request", "pageerror", "console"):
            page.on(event, lambda what: trouble.append(what))
        page.set_content((folder / "report.html").read_text())
        yield page, trouble


def test_it_is_whole_and_opens_with_the_answer(opened):
    page, trouble = opened
    assert page.locator("p").first.inner_text().startswith("In shuffled folds, RandomForest has the highest")
    assert page.locator("#published-against-measured img").evaluate("image => image.naturalWidth") > 300
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert trouble == []


def test_tables_sort_by_value_with_empty_cells_last(opened):
    table = opened[0].locator("#results")

    def sorted_by(column):
        table.get_by_role("button", name=column).click()
        return table.locator("td:first-child").all_inner_texts()

    assert sorted_by("Correct") == ["RandomForest", "J48", "ZeroR", "LMT"]
    assert sorted_by("Correct") == ["ZeroR", "J48", "RandomForest", "LMT"]
    assert sorted_by("Classifier") == ["J48", "LMT", "RandomForest", "ZeroR"]


def test_the_error_browser_draws_true_and_predicted_labels(opened):
    page, trouble = opened
    page.locator("h2:text('Errors') ~ details > summary").first.click()
    page.get_by_text("rivers: 1 of 9 wrong").click()
    assert page.get_by_text(TITLE).is_visible()
    assert page.locator("rect:visible").count() == 4
    page.get_by_label("Mistakes only").check()
    true, predicted = page.locator("rect:visible").all()
    assert true.text_content() == "true: wr-item-title, predicted: none"
    assert true.get_attribute("color") != predicted.get_attribute("color")
    assert (page.title(), trouble) == ("trial", [])


def test_the_references_tables_fit_a_window_of_1300_pixels(opened, tmp_path):
    page = opened[0].context.browser.new_page(viewport={"width": 1300, "height": 900})
    page.set_content(report_again(bundled_reference(), tmp_path).read_text())
    cut_off = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.parentNode.id)"
    assert page.locator("#table-4-4 table").is_visible()
    assert page.locator(".scroll").evaluate_all(cut_off) == []
