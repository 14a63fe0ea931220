"""Results by page: the thesis's Table 4.8, and the browser of the worst pages."""

from collections import Counter
from collections.abc import Sequence

from wres.experiment.published import Publication
from wres.experiment.report_document import Block, Box, Cell, Drawing, Folded, Grid, Group, count, number
from wres.experiment.report_results import setting_name
from wres.experiment.results import DrawnElement, ErrorPage, PageResults, PageVerdict, Results
from wres.experiment.significance import wilson_interval
from wres.output.overlay import LABEL_COLOURS
from wres.page.labels import CLASSES

_VERDICTS: tuple[PageVerdict, ...] = ("error", "fully", "partly", "none")
_SYSTEMS = {"Wres, 2017": "4.8", "Import.io": "4.7", "Diffbot": "4.6"}
_GREY = "#7a8494"
_OVERLAY_NAMES = ("region", "ranking title", "item region", "item", "title", "thumbnail", "description")
_COLOURS = {label: LABEL_COLOURS[name] for label, name in zip(CLASSES[1:], _OVERLAY_NAMES, strict=True)}


def system_name(measured: PageResults) -> str:
    return f"{measured.method} ({measured.classifier}, {measured.feature_set})"


def page_blocks(results: Results, thesis: Publication | None) -> list[Block]:
    if not results.page_results:
        return []
    # System, kind of figure, type of ranking, and the pages with each of the verdicts.
    tallies: list[tuple[str, str, str, list[int]]] = []
    for each in results.page_results:
        found = Counter(
            (kind, page.verdict) for page in each.pages for kind in ("all", page.ranking_type or "untyped")
        )
        for kind in sorted({kind for kind, _ in found}):
            tallies.append(
                (system_name(each), "measured", kind, [found[kind, verdict] for verdict in _VERDICTS])
            )
    for system, table in ((system, thesis.tables[key]) for system, key in _SYSTEMS.items() if thesis):
        for kind in table.rows:
            tallies.append((system, "published", kind, [int(table.figure(kind, v) or 0) for v in _VERDICTS]))
    header: list[str | Group] = [
        "Ranking type",
        "System",
        "Figures",
        "Pages",
        "Errors",
        "Fully",
        "Partly",
        "None",
    ]
    header.append(Group("Fully, with its 95% interval", ("Share", "From", "To")))
    rows = [_page_row(*tally) for tally in sorted(tallies, key=lambda tally: (tally[2] != "all", tally[2]))]
    caption = (
        "Table 4.8: pages that were fully, partly or not extracted. Measured on sites unseen in training."
    )
    return [
        *(
            f"{system_name(each)}: {each.status}. {each.reason or ''}"
            for each in results.page_results
            if each.status != "ok"
        ),
        *([thesis.tables["4.8"].note] if thesis else []),
        Grid(caption, header, rows, "table-4-8"),
    ]


def _page_row(system: str, origin: str, kind: str, verdicts: list[int]) -> list[Cell]:
    pages, fully = sum(verdicts), verdicts[_VERDICTS.index("fully")]
    shares = (number(100 * share, 1, unit="%") for share in (fully / pages, *wilson_interval(fully, pages)))
    return [kind, system, origin, count(pages), *map(count, verdicts), *shares]


def error_blocks(results: Results) -> list[Block]:
    if not results.error_pages:
        return []
    blocks: list[Block] = [
        "The worst pages, drawn in report.html with their true and predicted labels. Mistakes are "
        "filled; point at a box for both labels. Only tested elements are drawn, without those rightly none."
    ]
    for name in dict.fromkeys(map(setting_name, results.error_pages)):
        pages = [page for page in results.error_pages if setting_name(page) == name]
        pages.sort(key=lambda page: -page.wrong)
        blocks.append(Folded(name, [_error_page(page, results.classes) for page in pages]))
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
            Grid("The mistakes.", ["True", "Predicted", "Elements"], rows),
        ],
    )
