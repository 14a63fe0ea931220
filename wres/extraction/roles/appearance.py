"""How a column's texts and pictures look, and where they stand in their items. Masking changes none of it."""

import re

import numpy as np

from wres.extraction.table.aligned import ItemCells, is_text_cell, text_wrapper
from wres.extraction.table.paragraphs import like_paragraphs
from wres.features.lists import landmarks, links, text_shape
from wres.features.lists.runs import share_in_view
from wres.features.registry import FeatureSet
from wres.learning.model.own_features import own_element_features
from wres.learning.model.stage import Features
from wres.page.lexicon import lexicon, words
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.content import share

# A postal code or a telephone number.
_POSTAL = re.compile(r"\b\d{5}\b|\d{3}[-. ]\d{4}\b")


def text_features(cells: ItemCells, user_features: FeatureSet | None) -> Features:
    features = {**cells.place_features(), **_wording(cells), **_markup(cells), **_echoes(cells)}
    features |= _standing(cells, features) | _column_headers(cells)
    return features | own_element_features(cells.page, user_features, cells.elements)


def _wording(cells: ItemCells) -> Features:
    page, at = cells.page, cells.elements
    length = page.text.length[at]
    texts = content.numbered(page.text[element][:120] for element in at.tolist())
    inner = page.subtree_sum(content.own_text_length(page) > 0)[at]
    shape = {
        "letters": content.letter_count(page)[at],
        "words": content.word_count(page)[at],
        "digit_share": text_shape.digit_share(page)[at],
        "capital_share": text_shape.capital_share(page)[at],
        "stops_per_word": text_shape.stops_per_word(page)[at],
        "ends_sentence": text_shape.ends_sentence(page)[at],
        "numbered": text_shape.starts_with_number(page)[at],
        "postal": np.array([bool(_POSTAL.search(page.text[e][:120])) for e in at.tolist()]),
        "currency": content.currency_count(page)[at] > 0,
    }
    return {
        **shape,
        **{f"column_{name}": cells.column_mean(values) for name, values in shape.items()},
        "length_variation": cells.columns.variation(length)[cells.columns.of_row],
        "distinct": cells.column_distinct(texts),
        "text_share": share(length, cells.of_item(cells.grid.runs.count("characters"))),
        "own_share": share(content.own_text_length(page)[at], length),
        "inner_texts": inner,
        "inner_blocks": page.subtree_sum(_is_block(page) & is_text_cell(page))[at] - _is_block(page)[at],
        "lines": share(page.boxes.height[at], content.font_size(page)[at]),
    }


def _is_block(page: Page) -> np.ndarray:
    return page.styles.column("display", lambda value: not value.startswith("inline"))


def _darkness(colour: str) -> float:
    """0 for mid grey, as details have; 1 for black or white."""
    channels = [float(number) for number in re.findall(r"[\d.]+", colour)[:3]] or [0.0]
    return abs(sum(channels) / len(channels) - 150) / 150


def _markup(cells: ItemCells) -> Features:
    page, at = cells.page, cells.elements
    holder, wrapper = content.first_text_holder(page)[at], text_wrapper(page)[at]
    size = content.font_size(page)[holder]

    def wrapped_in(flags: np.ndarray) -> np.ndarray:
        counts = page.ancestor_count(flags)
        return counts[at] - counts[wrapper] + flags[wrapper] > 0

    features = {
        "font_size": size / text_shape.usual_font_size(page),
        "font_in_item": cells.against_item_max(size),
        "bold": content.is_bold(page)[holder],
        "darkness": page.styles.column("color", _darkness)[holder],
        "in_heading": text_shape.heading_level(page)[at] > 0,
        "heading_in_item": cells.against_item_max(text_shape.heading_level(page)[at]),
        "is_heading": wrapped_in(page.has_tag(*content.HEADINGS)),
        "holds_heading": page.subtree_sum(page.has_tag(*content.HEADINGS))[at],
        "is_link": wrapped_in(content.is_link(page)),
        "link_text_share": links.link_text_share(page)[at],
        "is_paragraph": wrapped_in(page.has_tag("p", "dd")),
        "is_block": wrapped_in(_is_block(page)),
        "in_list": cells.under(page.has_tag("li")),
        "in_control": cells.under(page.has_tag("button", "label", "time", "select")),
        "in_running_text": share(content.own_text_length(page), page.text.length)[page.parent[wrapper]],
        "in_address_tag": cells.under(page.has_tag("address")),
        "opens_document": links.opens_file(page, "document")[at],
        "opens_bare": holder == at,
        "inner_paragraphs": page.subtree_sum(page.has_tag("p"))[at] - page.has_tag("p")[at],
        "inner_links": page.subtree_sum(content.is_link(page))[at],
        "in_quote": cells.under(page.has_tag("blockquote")),
        "like_paragraphs_before": like_paragraphs(page).before[at],
        "line_breaks": page.subtree_sum(page.has_tag("br"))[at],
        "is_row": cells.of_item(page.tags[cells.grid.runs.first] == "tr"),
    }
    for group in ("title", "description", "detail", "action"):
        features[f"named_{group}"] = wrapped_in(landmarks.is_named(page, group) & (cells.grid.column > 0))
        features[f"under_{group}"] = cells.under(landmarks.is_named(page, group))
    return features


def _echoes(cells: ItemCells) -> Features:
    """A name comes back: in its link's address, in its picture's `alt`, as its picture's link."""
    page, at, grid = cells.page, cells.elements, cells.grid
    targets, link = links.link_target(page), links.link_of(page)
    pictures = np.flatnonzero(content.is_picture(page) & (grid.item >= 0))
    picture_of = np.zeros(len(grid.runs), dtype=np.int64)
    by_area = pictures[np.argsort(page.boxes.area[pictures], kind="stable")]
    picture_of[grid.item[by_area]] = by_area
    alts = [
        frozenset(words(page.attributes[e].get("alt", "")[:200])) if e else frozenset() for e in picture_of
    ]
    addresses = {
        e: frozenset(words(page.attributes[e].get("href", "")[:200])) for e in set(link[at].tolist())
    }
    in_alt, in_address = np.zeros(len(at)), np.zeros(len(at))
    for row, (element, item) in enumerate(zip(at.tolist(), cells.items.of_row.tolist(), strict=True)):
        in_alt[row] = text_shape.word_overlap(page.text[element], alts[item])
        in_address[row] = text_shape.word_overlap(page.text[element], addresses[link[element]])
    return {
        "in_alt": cells.column_mean(in_alt),
        "in_address": cells.column_mean(in_address),
        "links_like_picture": cells.column_mean(
            (targets[at] > 0) & (targets[at] == cells.of_item(targets[picture_of]))
        ),
        "distinct_links": cells.column_distinct(targets[at]) * (targets[at] > 0),
        "item_has_picture": cells.of_item(picture_of > 0),
    }


def _standing(cells: ItemCells, own: Features) -> Features:
    """Each cell against the others of its item that could be a name or running text."""
    plain = own["own_share"] > 0.5
    wordy = plain & (own["column_letters"] >= 3) & (own["column_digit_share"] < 0.35)
    name = wordy & (own["distinct"] > 0.5)
    prose = wordy & (own["words"] >= 7) & ~own["in_heading"] & (own["link_text_share"] < 0.5)
    prominence = own["font_size"] * (1 + 0.2 * own["bold"] + 0.2 * own["in_link"] + 0.3 * own["in_heading"])
    return {
        "could_be_name": name,
        "names_before": cells.items.before(name),
        "linked_names_before": cells.items.before(name & own["in_link"]),
        "headings_before": cells.items.before(own["is_heading"]),
        "prose_before": cells.items.before(prose),
        "paragraphs_before": cells.items.before(own["is_paragraph"] & (own["words"] >= 7)),
        "item_has_heading": cells.item_max(own["in_heading"]),
        "item_has_linked_name": cells.item_max(name & own["in_link"]),
        "item_has_named_title": cells.item_max(own["named_title"]),
        "prominence": share(prominence, cells.item_max(prominence * name)),
        "distinct_in_item": share(
            own["distinct"], cells.item_max(own["distinct"] * wordy * (own["coverage"] > 0.5))
        ),
        "letters_in_item": share(own["letters"], cells.item_max(own["letters"] * plain)),
        "column_letters_in_item": share(own["column_letters"], cells.item_max(own["column_letters"] * plain)),
    }


def _column_headers(cells: ItemCells) -> Features:
    """What the table header above each cell calls it."""
    page, boxes = cells.page, cells.page.boxes
    first = int(cells.grid.runs.first.min())
    earlier = np.flatnonzero(page.has_tag("th", "td")[:first] & page.shown[:first])
    above = earlier[np.abs(boxes.bottom[earlier] - boxes.y[first]) < 60][-60:]
    x = boxes.x[cells.elements] + 1
    features: Features = {}
    for group in ("title", "name-header", "description", "detail"):
        says = [
            e for e in above.tolist() if not lexicon("ranking", group).isdisjoint(words(page.text[e][:60]))
        ]
        beneath = (boxes.x[says] <= x[:, None]) & (x[:, None] < boxes.right[says])
        features[f"header_{group}"] = beneath.sum(axis=1) > 0
    return features


def picture_features(cells: ItemCells, user_features: FeatureSet | None) -> Features:
    page, at = cells.page, cells.elements
    width, height, area = page.boxes.width[at], page.boxes.height[at], page.boxes.area[at]
    addresses = content.numbered(page.attributes[element]["picture"] for element in at.tolist())
    uses = np.bincount(addresses)[addresses]
    opacity = page.styles.column("opacity", lambda value: value == "0")
    return {
        **cells.place_features(),
        "shorter_side": np.minimum(width, height),
        "aspect": share(width, height),
        "area_share": share(area, cells.of_item(cells.grid.runs.boxes.area)),
        "area_in_item": cells.against_item_max(area),
        "large_before": cells.items.before(cells.against_item_max(area) > 0.6),
        "distinct": cells.column_distinct(addresses),
        "uses": uses / len(cells.grid.runs),
        "rarity_in_item": cells.against_item_max((cells.against_item_max(area) > 0.3) / uses),
        "in_view": share_in_view(page)[at],
        "is_image": page.tags[at] == "img",
        "item_has_image": cells.item_max(page.tags[at] == "img"),
        "holds_text": page.text.length[at] > 0,
        "holds_pictures": content.picture_count(page)[at] - 1,
        "has_alt": np.array([bool(page.attributes[element].get("alt")) for element in at.tolist()]),
        "alt_in_text": cells.column_mean(_alt_in_text(cells)),
        "in_lines": share(height, content.font_size(page)[at]),
        "tallest_in_ranking": height.max(),
        "see_through": cells.under(opacity),
        "named_picture": cells.under(landmarks.is_named(page, "picture")),
        "named_ornament": landmarks.is_named(page, "ornament")[at]
        | landmarks.is_named(page, "ornament")[page.parent[at]],
        **own_element_features(page, user_features, at),
    }


def _alt_in_text(cells: ItemCells) -> np.ndarray:
    """A thumbnail's `alt` repeats its item's words, even where its file and so its size are missing."""
    page = cells.page
    starts = page.text.start[cells.grid.runs.first].tolist()
    stops = page.text.stop[cells.grid.runs.last].tolist()
    said = [
        frozenset(words(page.text.string[a : min(b, a + 400)])) for a, b in zip(starts, stops, strict=True)
    ]
    return np.array(
        [
            text_shape.word_overlap(page.attributes[element].get("alt", ""), said[item])
            for element, item in zip(cells.elements.tolist(), cells.items.of_row.tolist(), strict=True)
        ]
    )
