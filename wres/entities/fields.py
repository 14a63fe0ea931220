"""The fields of a ranking's items."""

from wres.entities.field import Field
from wres.entities.knowledge import Knowledge, load_knowledge
from wres.page.labels import LabelledRanking
from wres.page.page import Page

__all__ = ["Field", "Knowledge", "load_knowledge", "name_fields"]


def name_fields(
    page: Page, ranking: LabelledRanking, knowledge: Knowledge | None = None
) -> list[dict[str, Field]]:
    """For each item, what it says beside its title and description, by name."""
    rows = []
    for item in ranking.items:
        parts = [part for part in (item.title, item.description) if part is not None]
        texts = [
            page.own_text[element]
            for root in item.elements
            for element in range(root, page.end[root])
            if page.shown[element] and page.own_text[element]
            if not any(page.contains(part, element) for part in parts)
        ]
        rows.append({f"text{number}": Field(text, text) for number, text in enumerate(texts, 1)})
    return rows
