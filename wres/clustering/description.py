"""A clustering as JSON, which names elements by XPath."""

from typing import Any

from wres.clustering.cleaning import filtered_elements
from wres.clustering.methods import Clustering
from wres.page.page import Page
from wres.page.xpath import all_xpaths

VERSION = 1


def describe(page: Page, clustering: Clustering) -> dict[str, Any]:
    paths = all_xpaths(page)
    cluster_of = {element: at for at, cluster in enumerate(clustering.clusters) for element in cluster}

    def member(element: int) -> dict[str, Any]:
        entry: dict[str, Any] = {"xpath": paths[element], "text": page.text[element]}
        if picture := page.attributes[element].get("picture"):
            entry["picture"] = picture
        if clustering.distances is not None:
            entry["distance"] = clustering.distances[element]
        return entry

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
        "collections": [
            {
                "id": at,
                "xpath": paths[collection.element],
                "objects": [
                    {
                        "xpath": paths[item.elements[0]],
                        "continuedIn": [paths[element] for element in item.elements[1:]],
                        "attributes": [{"cluster": cluster_of[e], **member(e)} for e in item.attributes],
                        "collections": list(item.collections),
                    }
                    for item in collection.objects
                ],
            }
            for at, collection in enumerate(clustering.collections)
        ],
    }
