"""What a folder of labelled pages holds, as counts."""

from collections import Counter
from collections.abc import Iterable

from wres.learning.dataset.rows import element_classes, row_elements
from wres.page.labels import CLASSES
from wres.page.snapshot import Snapshot

_TOTALS = (
    "pages",
    "with a ranking",
    "relevant",
    "rejected",
    "masked",
    "sites",
    "sites with a ranking",
    "elements",
    "items",
)


def dataset_stats(snapshots: Iterable[Snapshot], max_items: int | None = None) -> dict[str, dict[str, int]]:
    """By topic. `max_items` bears on the rows alone."""
    totals, rows = Counter(dict.fromkeys(_TOTALS, 0)), Counter(dict.fromkeys(CLASSES, 0))
    kinds: dict[str, Counter[str]] = {
        topic: Counter() for topic in ("types", "fields", "languages", "rejected")
    }
    sites: dict[str, bool] = {}
    for snapshot in snapshots:
        page, labels, ranking = snapshot.page, snapshot.labels, snapshot.labels.ranking
        sites[snapshot.site] = sites.get(snapshot.site, False) or ranking is not None
        totals.update(pages=1, elements=len(page), masked=snapshot.masked)
        totals.update(relevant=labels.relevant is True, rejected=labels.relevant is False)
        kinds["languages"][labels.language or "unknown"] += 1
        if labels.relevant is False:
            kinds["rejected"][labels.reject_reason or "unknown"] += 1
        if ranking is not None:
            totals.update({"with a ranking": 1, "items": len(ranking.items)})
            kinds["types"][ranking.type or "unknown"] += 1
            kinds["fields"].update({name for item in ranking.items for name in item.fields})
            classes = element_classes(page, ranking)[row_elements(page, ranking, max_items)]
            rows.update(CLASSES[label] for label in classes.tolist())
    totals.update({"sites": len(sites), "sites with a ranking": sum(sites.values())})
    by_size = {
        topic: dict(sorted(found.items(), key=lambda pair: (-pair[1], pair[0])))
        for topic, found in kinds.items()
    }
    return {"totals": dict(totals), "rows": dict(rows), **by_size}
