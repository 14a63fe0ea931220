"""What tells the items of a ranking from menus, paragraphs, sections and the cells of a row."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.ranking.features.sequence import sequence_features
from wres.features.lists import landmarks, links, text_shape
from wres.features.lists.runs import Runs, members_of
from wres.learning.model.stage import Features
from wres.page.page import Flags, Page, per_page
from wres.page.structure import content
from wres.page.structure.content import share
from wres.page.structure.groups import Group
from wres.page.structure.sets import Sets

# Only so many of the largest groups by each measure are scored.
SHORTLIST = 50
_PLACES = (
    landmarks.in_navigation,
    landmarks.in_header,
    landmarks.in_footer,
    landmarks.in_aside,
    landmarks.in_main,
    landmarks.in_named_menu,
    landmarks.in_named_control,
    landmarks.in_named_carousel,
    landmarks.in_named_comments,
)
_TAGS = {"row": ("tr",), "cell": ("td", "th"), "li": ("li",), "p": ("p",), "article": ("article",)}


def shortlist(page: Page, groups: Sequence[Group]) -> list[Group]:
    if len(groups) <= SHORTLIST:
        return list(groups)
    runs, sets = members_of(page, groups)
    # Many small members can matter as much as two large ones.
    favour = np.log(np.minimum(sets.size, 20))
    kept: set[int] = set()
    # Without a style sheet, the many variants of a long menu would take every place.
    characters = runs.count("characters") * ~_in_margins(page)[runs.first]
    for size in (runs.area_in_view, characters):
        kept.update(np.argsort(-sets.sum(size) * favour, kind="stable")[:SHORTLIST].tolist())
    return [groups[number] for number in sorted(kept)]


def _in_margins(page: Page) -> Flags:
    return landmarks.in_navigation(page) | landmarks.in_footer(page) | landmarks.in_named_menu(page)


def group_features(page: Page, groups: Sequence[Group], scope: Flags) -> Features:
    runs, sets = members_of(page, groups)
    containers = np.array([group.container for group in groups])
    features = {
        **member_features(page, runs, sets),
        **layout_features(runs, sets),
        **sequence_features(page, runs, sets),
        **purpose_features(page, runs, sets),
        **_place_features(page, runs, sets, containers, scope),
    }
    sizes = ("text_share", "area_share", "link_share", "picture_share")
    many = features["count"] > 3
    for name in sizes:
        features[f"{name}_against_many"] = share(features[name], (features[name] * many).max())
    return features


def member_features(page: Page, runs: Runs, sets: Sets) -> Features:
    """What the members hold, and how much alike they are."""
    first, holder = runs.first, content.first_text_holder(page)[runs.first]
    similarity = runs.likenesses(sets)
    features = {
        "count": sets.size,
        "spanning": sets.mean(runs.last != first),
        "distinct_texts": sets.distinct(runs.text_numbers) / sets.size,
        "same_class": sets.mean(sets.alike(content.first_class(page)[first]) - 1)
        / np.maximum(sets.size - 1, 1),
        "same_opening": sets.max(sets.alike(page.styles.index[holder])) / sets.size,
        "openings": sets.mean(runs.openings),
        "openings_variation": sets.variation(runs.openings),
        "opening_size": sets.mean(text_shape.relative_font_size(page)[first]),
        "opening_bold": sets.mean(content.is_bold(page)[holder]),
        "opening_linked": sets.mean(content.in_link(page)[holder]),
        "opening_heading": sets.mean(text_shape.heading_level(page)[holder] > 0),
        "numbered": sets.mean(text_shape.starts_with_number(page)[first]),
        "sentences": sets.mean(text_shape.ends_sentence(page)[runs.last]),
        "labels": sets.mean(
            np.array([page.text.string[s - 1 : s] == ":" for s in page.text.stop[runs.last].tolist()])
        ),
        "digit_share": sets.mean(text_shape.digit_share(page)[first]),
        "with_digits": sets.mean(content.digit_count(page)[first] > 0),
        "with_currency": sets.mean(content.currency_count(page)[first] > 0),
        "stops_per_word": sets.mean(text_shape.stops_per_word(page)[first]),
        "characters_per_text": sets.mean(share(runs.count("characters"), runs.count("texts"))),
        "picture_cover": sets.mean(np.minimum(share(runs.count("picture_area"), runs.boxes.area), 1)),
        "one_heading": sets.mean(runs.count("headings") == 1),
        "one_picture": sets.mean(runs.count("pictures") == 1),
        "named_item": sets.mean(landmarks.named_item(page)[first]),
        "with_named_title": sets.mean(runs.count_flags(landmarks.named_title(page)) > 0),
        "with_named_detail": sets.mean(runs.count_flags(landmarks.named_detail(page)) > 0),
        "in_ordered_list": sets.mean(page.tags[page.parent[first]] == "ol"),
    }
    for name, values in similarity.items():
        features[f"{name}_likeness"] = sets.mean(values)
        features[f"least_{name}_likeness"] = sets.min(values)
    for name in ("characters", "texts", "elements", "links", "pictures"):
        features[name] = sets.mean(runs.count(name))
        features[f"{name}_variation"] = sets.variation(runs.count(name))
    for name in ("headings", "list_items", "cells", "paragraphs"):
        features[name] = sets.mean(runs.count(name))
    for name in ("links", "pictures", "headings", "fields", "characters"):
        features[f"with_{name}"] = sets.mean(runs.count(name) > 0)
    for name in ("linked_characters", "heading_characters"):
        features[name] = sets.mean(runs.text_share(name))
    for name, tags in _TAGS.items():
        features[f"tag_{name}"] = sets.mean(page.has_tag(*tags)[first])
    return features


def layout_features(runs: Runs, sets: Sets) -> Features:
    """The members' sizes, and the rows and columns that they form."""
    boxes = runs.boxes
    width, height = sets.max(boxes.right) - sets.min(boxes.x), sets.max(boxes.bottom) - sets.min(boxes.y)
    rows, columns = sets.distinct(np.round(boxes.y / 8)), sets.distinct(np.round(boxes.x / 8))
    return {
        "width": sets.mean(boxes.width),
        "height": sets.mean(boxes.height),
        "aspect": sets.mean(share(boxes.width, boxes.height)),
        "width_variation": sets.variation(boxes.width),
        "height_variation": sets.variation(boxes.height),
        "group_width": width,
        "group_height": height,
        "width_in_group": share(sets.mean(boxes.width), width),
        "fill": share(sets.sum(boxes.area), width * height),
        "rows": rows,
        "columns": columns,
        "per_row": sets.size / rows,
    }


def _place_features(page: Page, runs: Runs, sets: Sets, containers: np.ndarray, scope: Flags) -> Features:
    """Where the group stands, and how much of the page (or of the scope) it is."""
    own, pictures = content.own_text_length(page) * scope, content.is_picture(page) * scope * page.boxes.area
    in_chrome = _in_margins(page)
    boxes, first, characters = runs.boxes, runs.first, sets.sum(runs.count("characters"))
    start, stop = sets.min(first).astype(int), sets.max(runs.stop).astype(int)
    running = np.concatenate([[0], np.cumsum(own)])
    left, right, top = sets.min(boxes.x), sets.max(boxes.right), sets.min(boxes.y)
    paths, filled = content.tag_path(page), content.has_content(page)
    siblings = np.bincount(page.parent[1:], weights=filled[1:], minlength=len(page))
    top_headings = np.append(np.flatnonzero(page.has_tag("h1") & filled), len(page))
    heading = top_headings[np.searchsorted(top_headings, start) - 1]
    targets = links.link_target(page)[runs.first_link]
    return {
        "start": start,
        "stop": stop,
        "area_share": sets.sum(runs.area_in_view) / page.area,
        "in_view": share(sets.sum(runs.area_in_view), sets.sum(boxes.area)),
        "height_share": (sets.max(boxes.bottom) - top) / page.height,
        "text_share": share(characters, own.sum()),
        "body_text_share": share(characters, (own * ~in_chrome).sum()),
        "picture_share": share(sets.sum(runs.count("picture_area")), pictures.sum()),
        "link_share": share(
            sets.sum(runs.count("links")), (content.is_link(page) & scope & ~in_chrome).sum()
        ),
        "container_cover": share(characters + 1, page.subtree_sum(own)[containers] + 1),
        "range_cover": share(characters + 1, running[stop] - running[start] + 1),
        "text_before": share(running[start], own.sum()),
        "text_after": share(running[-1] - running[stop], own.sum()),
        "top": top,
        "space_below": page.height - sets.max(boxes.bottom),
        "off_centre": np.abs((left + right) / 2 - page.boxes.centre_x[0]),
        "off_page": sets.mean((boxes.right < 1) | (boxes.x > page.boxes.right[0] - 1)),
        "text_since_top_heading": np.where(heading < start, running[start] - running[heading], -1),
        "holds_top_heading": sets.sum(runs.count("top_headings")) == 1,
        "parents": sets.distinct(page.parent[first]),
        "depth_in_container": sets.mean(page.depth[first]) - page.depth[containers],
        "paths": sets.distinct(paths[first]),
        "sibling_share": sets.size
        / np.maximum(sets.sum(siblings[page.parent[first]] / sets.alike(page.parent[first])), 1),
        "cousin_share": sets.size
        / np.maximum(sets.mean(np.bincount(paths, weights=filled)[paths[first]]), 1),
        "distinct_links": sets.sum((targets > 0) / sets.alike(targets)) / sets.size,
        "named_main": landmarks.is_named(page, "main")[containers],
        "page_characters": own.sum(),
        "page_links": (content.is_link(page) & scope).sum(),
        "in_form": sets.mean(page.ancestor_count(page.has_tag("form"))[first] > 0),
        **{place.name: sets.mean(place(page)[first]) for place in _PLACES},
    }


def purpose_features(page: Page, runs: Runs, sets: Sets) -> Features:
    return _link_features(page, runs, sets) | _prominence(page, runs, sets)


@per_page
def _path_length(page: Page) -> np.ndarray:
    addresses, index = content.attribute_values(page, "href")
    return np.array([len(each.split("/", 3)[-1]) for each in addresses])[index]


def _link_features(page: Page, runs: Runs, sets: Sets) -> Features:
    """An item leads to one thing, far down its site. A menu or a filter leads to a section."""
    targets = links.link_target(page)
    in_menus = targets[(landmarks.in_navigation(page) | landmarks.in_footer(page)) & content.is_link(page)]
    return {
        "address_length": sets.mean(_path_length(page)[runs.first_link]),
        "opens_document": sets.mean(runs.count_flags(links.opens_file(page, "document")) > 0),
        "opens_picture": sets.mean(runs.count_flags(links.opens_file(page, "picture-file")) > 0),
        "linked_from_menus": sets.mean(np.isin(targets[runs.first_link], in_menus)),
    }


def _prominence(page: Page, runs: Runs, sets: Sets) -> Features:
    """The main list stands under the page's largest words, in its widest column."""
    boxes, size = page.boxes, content.font_size(page)
    chrome = landmarks.in_navigation(page) | landmarks.in_footer(page) | landmarks.in_aside(page)
    weight = size * (1 + 0.5 * (text_shape.heading_level(page) > 0)) * content.has_own_text(page)
    largest = int((weight * ~chrome * ~content.in_link(page)).argmax())
    left, right = sets.min(runs.boxes.x), sets.max(runs.boxes.right)
    top, bottom = sets.min(runs.boxes.y), sets.max(runs.boxes.bottom)
    shown = np.flatnonzero(content.has_own_text(page) | content.is_picture(page))
    x, y, area = boxes.centre_x[shown], boxes.y[shown], np.minimum(boxes.area[shown], 10**5)
    level = (top[:, None] <= y) & (y < bottom[:, None])
    beside = level & ((x < left[:, None]) | (right[:, None] < x))
    return {
        "below_largest_words": top - boxes.bottom[largest],
        "share_beside": content.share(beside @ area, level @ area),
        "share_above": content.share((y < top[:, None]) @ area, area.sum()),
    }
