"""A clustering as JSON, which names elements by XPath."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wres.extraction.clustering.methods import DEFAULT, Clustering, cleaned_elements, filtered_elements
from wres.page.page import Page
from wres.page.structure.repeats import runs_of
from wres.page.xpath import all_xpaths

VERSION = 1
Json = dict[str, Any]


def describe(page: Page, clustering: Clustering) -> Json:
    paths = all_xpaths(page)
    cluster_of = {element: at for at, cluster in enumerate(clustering.clusters) for element in cluster}

    def member(element: int) -> Json:
        entry: Json = {"xpath": paths[element], "text": page.text[element]}
        if picture := page.attributes[element].get("picture"):
            entry["picture"] = picture
        if clustering.distances is not None:
            entry["distance"] = clustering.distances[element]
        return entry

    def attribute(element: int) -> Json:
        return {"cluster": cluster_of[element], **member(element)}

    return {
        "version": VERSION,
        "url": page.url,
        "title": page.title,
        "method": clustering.method,
        "xpaths": {"before": len(filtered_elements(page)), "after": len(cluster_of)},
        "clusters": [
            {"id": at, "size": len(cluster), "elements": [member(element) for element in cluster]}
            for at, cluster in enumerate(clustering.clusters)
        ],
        "collections": _collections(page, attribute) if clustering.method == DEFAULT else [],
    }


def _collections(page: Page, attribute: Callable[[int], Json]) -> list[Json]:
    """An object's attributes are the cleaned elements inside it, but for those of an inner collection."""
    paths = all_xpaths(page)
    collections: list[Json] = []
    # The innermost object around each element.
    holder = np.full(len(page), {"attributes": [], "collections": []})
    for items in sorted(runs_of(page), key=lambda run: (run[0].element, -page.end[run[-1].elements[-1]])):
        start, last = items[0].element, items[-1].elements[-1]
        # A run that cuts across an earlier one has no place in the tree.
        if holder[start] is not holder[last]:
            continue
        holder[start]["collections"].append(number := len(collections))
        collections.append({"id": number, "xpath": paths[page.common_ancestor(start, last)], "objects": []})
        for span in (item.elements for item in items):
            first, *further = (paths[element] for element in span)
            found = {"xpath": first, "continuedIn": further, "attributes": [], "collections": []}
            holder[span[0] : page.end[span[-1]]] = found
            collections[-1]["objects"].append(found)
    for element in cleaned_elements(page).tolist():
        holder[element]["attributes"].append(attribute(element))
    return collections
