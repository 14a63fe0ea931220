"""Results of `wres extract`, made without a page."""

from dataclasses import replace

from wres.collection.output.writers import write_extractions
from wres.extraction.results.extraction import Extraction, Item, Ranking
from wres.page.values.field import Field


def film(title, url=None, **fields):
    named = {
        name: each if isinstance(each, Field) else Field(str(each), each) for name, each in fields.items()
    }
    return {"title": title, "url": url and f"https://films.test/{url}", "fields": named}


def page(*lists, source="top.html"):
    rankings = (
        Ranking(
            "Top",
            "list",
            1,
            "",
            tuple(
                Item(n, "", **{"text": ""} | (film(each) if isinstance(each, str) else each))
                for n, each in enumerate(items, 1)
            ),
        )
        for items in lists
    )
    return Extraction(source, rankings=tuple(rankings))


def placed(result, path):
    """The result with its items at this XPath."""
    (ranking,) = result.rankings
    items = tuple(replace(item, xpath=f"{path}[{item.position}]") for item in ranking.items)
    return replace(result, rankings=(replace(ranking, items=items),))


def saved(path, *pages, format=None, layout=None):
    write_extractions([each.as_json() for each in pages], format or path.suffix[1:], path, layout)
    return path
