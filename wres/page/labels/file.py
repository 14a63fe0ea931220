"""Label files: JSON beside a saved page, which names its elements by XPath."""

from collections.abc import Mapping
from typing import Any

from wres.core.errors import InputError, malformed
from wres.page.labels import PARTS, LabelledItem, LabelledRanking, Labels
from wres.page.page import Page
from wres.page.xpath import element_at


def labels_from_json(page: Page, document: Any, name: str) -> Labels:
    """`name` is the label file's, for messages."""
    with malformed(f"{name}: not a label file", "See docs/formats.md."):
        source = document.get("source")
        provenance = {key: str(value) for key, value in source.items()} if isinstance(source, dict) else {}
        if "labels" in document:
            provenance["labels"] = str(document["labels"])
        ranking = document.get("ranking")
        return Labels(
            ranking=_ranking(page, ranking, document.get("rankingType"), name) if ranking else None,
            relevant=document.get("relevant", True if ranking else None),
            reject_reason=document.get("rejectReason"),
            site=document.get("group") or document.get("site"),
            language=document.get("language"),
            provenance=provenance,
            complete=bool(document.get("complete")),
            styled=bool(document.get("styled", True)),
        )


def _ranking(page: Page, ranking: Mapping[str, Any], kind: str | None, name: str) -> LabelledRanking:
    def find(label: str | Mapping[str, str]) -> int:
        xpath = label if isinstance(label, str) else label["xpath"]
        if (element := element_at(page, xpath)) is None:
            raise InputError(f"{name}: the page has no element {xpath}. Correct the label or label it again.")
        return element

    def find_optional(label: str | Mapping[str, str] | None) -> int | None:
        return find(label) if label else None

    items = tuple(
        LabelledItem(
            element=find(item),
            continued_in=tuple(map(find, item.get("continuedIn", ()))),
            fields={field: find(label) for field, label in item.get("fields", {}).items()},
            **{part: find_optional(item.get(part)) for part in PARTS},
        )
        for item in ranking["items"]
    )
    return LabelledRanking(
        region=find(ranking["region"]),
        items=items,
        type=kind,
        title=find_optional(ranking.get("title")),
        item_region=find_optional(ranking.get("itemRegion")),
    )
