"""Results by page: Eckerstorfer's Tables 4.6 to 4.9, and a list of pages like his B.1."""

from collections import Counter

from wres.workbench.experiment.report.document import (
    Block,
    ColumnGroup,
    Folded,
    Marked,
    ReportCell,
    ReportTable,
    count,
    number,
)
from wres.workbench.experiment.report.measured import footnotes
from wres.workbench.experiment.report.verdict import comparison_table
from wres.workbench.experiment.results import PageResults, PageVerdict, Results
from wres.workbench.experiment.stats.comparison import compare_pages
from wres.workbench.experiment.stats.metrics import PAGES_FULLY
from wres.workbench.experiment.stats.published import Publication
from wres.workbench.experiment.stats.significance import wilson_interval

_VERDICTS: dict[PageVerdict, str] = {"error": "Errors", "fully": "Fully", "partly": "Partly", "none": "None"}
_PUBLISHED = {"Wres, 2017": "4.8", "Import.io": "4.7", "Diffbot": "4.6"}
_QUOTED = "Diffbot and Import.io are closed services, as they were in 2017. Their figures can only be quoted."
ALL = "all"
# By type of ranking, the pages with each verdict.
Counts = dict[str, Counter[str]]


def page_blocks(results: Results, thesis: Publication | None) -> list[Block]:
    finished = [each for each in results.page_results if each.status == "ok"]
    blocks: list[Block] = [
        f"{each.name}: {each.status}. {each.reason or ''}"
        for each in results.page_results
        if each.status != "ok"
    ]
    if not finished:
        return blocks
    classes = {result.classifier: result.short_class_name for result in results.results}
    measured: dict[str, Counts] = {
        Marked(each.name, footnotes(classes.get(each.classifier, ""), results)): _counts(each)
        for each in finished
    }
    published = {system: _published(thesis, key) for system, key in _PUBLISHED.items() if thesis}
    notes = [
        "Measured on sites unseen in training.",
        *([*thesis.tables["4.8"].notes, _QUOTED] if thesis else []),
    ]
    if compared := [
        ({"System": each.other.name, "Against": each.base.name}, each) for each in compare_pages(results)
    ]:
        caption = "Pages fully extracted, each system against the one most like it."
        blocks.append(
            comparison_table("verdict-pages", caption, compared, ("Against", "System"), PAGES_FULLY)
        )
    blocks.append(_table_4_8(measured, published, notes))
    if thesis:
        blocks.append(_table_4_9(measured, published, notes))
        blocks.append(
            Folded("Tables 4.6 and 4.7, quoted", [_quoted(thesis, each) for each in ("Diffbot", "Import.io")])
        )
    return [*blocks, Folded("Each page", [_page_list(results, finished)])]


def _counts(system: PageResults) -> Counts:
    counts: Counts = {}
    for page in system.pages:
        for kind in (ALL, page.ranking_type or "untyped"):
            counts.setdefault(kind, Counter())[page.verdict] += 1
    return counts


def _published(thesis: Publication, number: str) -> Counts:
    table = thesis.tables[number]
    return {kind: Counter({v: int(table.figure(kind, v) or 0) for v in _VERDICTS}) for kind in table.rows}


def _kinds(*systems: Counts) -> list[str]:
    return sorted({kind for counts in systems for kind in counts}, key=lambda kind: (kind != ALL, kind))


def _table_4_8(measured: dict[str, Counts], published: dict[str, Counts], notes: list[str]) -> ReportTable:
    rows: list[list[ReportCell]] = []
    for kind in _kinds(*measured.values(), *published.values()):
        for system, counts in (measured | published).items():
            if found := counts.get(kind):
                pages = found.total()
                shares = (found["fully"] / pages, *wilson_interval(found["fully"], pages))
                origin = "measured" if system in measured else "published"
                rows.append([kind, system, origin, count(pages), *(count(found[v]) for v in _VERDICTS)])
                rows[-1] += [number(100 * share, 1, unit="%") for share in shares]
    header: list[str | ColumnGroup] = ["Ranking type", "System", "Figures", "Pages", *_VERDICTS.values()]
    header.append(ColumnGroup("Fully, with its 95% interval", ("Share", "From", "To")))
    caption = "Pages that were fully, partly or not extracted."
    return ReportTable(caption, header, rows, "table-4-8", "Table 4.8", notes)


def _table_4_9(measured: dict[str, Counts], published: dict[str, Counts], notes: list[str]) -> ReportTable:
    systems = {f"{name}, published": published[name] for name in reversed(published)} | measured

    def cells(found: Counter[str] | None) -> list[ReportCell]:
        return [
            count(found.total() if found else None),
            *(count(found[v] if found else None) for v in ("fully", "partly")),
        ]

    rows = [
        [kind, *(cell for counts in systems.values() for cell in cells(counts.get(kind)))]
        for kind in _kinds(*systems.values())
    ]
    header: list[str | ColumnGroup] = [
        "Ranking type",
        *(ColumnGroup(name, ("Pages", "Fully", "Partly")) for name in systems),
    ]
    return ReportTable(
        "Pages fully and partly extracted, by system.", header, rows, "table-4-9", "Table 4.9", notes
    )


def _quoted(thesis: Publication, system: str) -> ReportTable:
    key = _PUBLISHED[system]
    table = thesis.tables[key]
    header = ["Ranking type", "Pages", *_VERDICTS.values(), "None at first"][: len(table.columns) + 1]
    rows: list[list[ReportCell]] = [[kind, *map(count, row)] for kind, row in table.rows.items()]
    caption = f"Pages extracted by {system}, as published."
    return ReportTable(caption, header, rows, f"table-{key.replace('.', '-')}", f"Table {key}", [_QUOTED])


def _page_list(results: Results, systems: list[PageResults]) -> ReportTable:
    listed = {page.name: (page.title, page.url) for page in results.pages}
    rows = [
        [
            *listed.get(first.page, (first.page, "")),
            first.ranking_type or "",
            first.verdict,
            *(each.verdict for each in others),
        ]
        for first, *others in zip(*(system.pages for system in systems), strict=True)
    ]
    header = ["Title", "URL", "Ranking type", *(system.name for system in systems)]
    return ReportTable(
        "The pages that were extracted whole, each with its outcome.",
        header,
        rows,
        "table-b-1",
        "Like Table B.1",
    )
