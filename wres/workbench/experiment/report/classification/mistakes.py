"""The browser of the pages with most mistakes."""

from collections import Counter
from collections.abc import Sequence

from wres.extraction.results.overlay import LABEL_COLOURS
from wres.page.labels import CLASSES
from wres.workbench.experiment.report.document import Block, Box, Cell, Drawing, Folded, ReportTable, count
from wres.workbench.experiment.results.classification import DrawnElement, ErrorPage, Results

_GREY = "#7a8494"
_OVERLAY_NAMES = ("region", "ranking title", "item region", "item", "title", "thumbnail", "description")
_COLOURS = {label: LABEL_COLOURS[name] for label, name in zip(CLASSES[1:], _OVERLAY_NAMES, strict=True)}


def error_blocks(results: Results) -> list[Block]:
    if not results.error_pages:
        return []
    blocks: list[Block] = [
        "The worst pages, drawn in report.html with their true and predicted labels. Mistakes are "
        "filled; point at a box for both labels. Only tested elements are drawn, without those rightly none."
    ]
    for name in dict.fromkeys(each.setting_name for each in results.error_pages):
        pages = [page for page in results.error_pages if page.setting_name == name]
        pages.sort(key=lambda page: -page.wrong)
        blocks.append(Folded(name, [_error_page(page, results.classes_of(page)) for page in pages]))
    return blocks


def _error_page(page: ErrorPage, classes: Sequence[str]) -> Folded:
    def box(element: DrawnElement, label: int) -> Box:
        tooltip = f"true: {classes[element.true]}, predicted: {classes[element.predicted]}"
        return Box(
            *element.box, _COLOURS.get(classes[label], _GREY), tooltip, element.true != element.predicted
        )

    # Large boxes first, so that the small ones lie on top and can be pointed at.
    elements = sorted(page.elements, key=lambda element: -element.box[2] * element.box[3])
    views = {
        "True": [box(element, element.true) for element in elements],
        "Predicted": [box(element, element.predicted) for element in elements],
    }
    # What scrolls inside a page lies beyond the page's own height.
    height = max([1, *(element.box[1] + element.box[3] for element in elements)])
    drawing = Drawing(page.width, height, views, {label: _COLOURS.get(label, _GREY) for label in classes})
    mistakes = Counter((each.true, each.predicted) for each in elements if each.true != each.predicted)
    rows: list[list[Cell]] = [
        [classes[true], classes[said], count(n)] for (true, said), n in mistakes.most_common()
    ]
    return Folded(
        f"{page.page}: {page.wrong} of {page.tested} wrong",
        [
            f"{page.title} ({page.url})",
            drawing,
            ReportTable("The mistakes.", ["True", "Predicted", "Elements"], rows),
        ],
    )
