"""Names that no reader would give. Labels cannot teach these, since they leave out what is no field."""

import re
from collections import defaultdict

import numpy as np

from wres.extraction.fields.cells.addresses import whole_address
from wres.extraction.fields.controls import addresses_of, is_button, is_control
from wres.extraction.fields.measures.pairs import Pairs

# From this, a value tells by itself what it is.
_PLAIN = 0.7


def vetoed(pairs: Pairs, likely: np.ndarray) -> np.ndarray:
    """Which of the `likely` pairs of a column and an entity cannot be."""
    measures, entities = pairs.measures, pairs.entities
    is_rank, overrules = entities == "rank", pairs.is_guess & (measures["has_caption"] > 0)
    # `6:40` may as well be a time of day, and `12` anything. Only the order tells a rank or a score.
    is_told = np.isin(entities, ("rank", "score")) | ((entities == "rating") & (measures["percent"] == 0))
    veto = overrules & (measures["shape"] < _PLAIN) & ~is_told
    veto |= overrules & (_one_of_a_series(pairs) | (is_rank & (measures["after_title"] >= 0)))
    veto |= is_rank & (measures["is_constant"] > 0) & (measures["items"] > 2)
    veto |= (entities == "period") & (measures["caption"] == 0) & ~likely[entities == "price"].any()
    for at in np.flatnonzero(likely & ~veto).tolist():
        tests = (_is_clicked, _is_under_a_label) if measures["is_text"][at] else (_is_discount,)
        veto[at] = any(test(pairs, at) for test in (*tests, _is_in_an_address))
    return veto


def _one_of_a_series(pairs: Pairs) -> np.ndarray:
    """Several headed columns with the same kind of value, as a price for each year, keep their headers."""
    is_plain = (pairs.measures["has_caption"] > 0) & (pairs.measures["shape"] >= _PLAIN)
    places: dict[str, set[int | None]] = defaultdict(set)
    for at in np.flatnonzero(is_plain).tolist():
        places[pairs.entities[at]].add(pairs.columns[at].table_column)
    return is_plain & np.array([len(places[name]) > 2 for name in pairs.entities])


def _is_discount(pairs: Pairs, at: int) -> bool:
    return bool(pairs.is_guess[at] and re.fullmatch(r"[-−].*%", pairs.columns[at].cells[0].reading))


def _is_under_a_label(pairs: Pairs, at: int) -> bool:
    """The pieces of "Skills: Design / Coffee" are skills."""
    cell = pairs.columns[at].cells[0]
    return bool(pairs.is_guess[at] and cell.is_piece) and any(map(cell.meets, pairs.labelled))


def _is_in_an_address(pairs: Pairs, at: int) -> bool:
    is_other = pairs.is_guess[at] and pairs.entities[at] != "location"
    return bool(is_other and whole_address(pairs.context, pairs.columns[at].cells[0]).grown_from)


def _is_clicked(pairs: Pairs, at: int) -> bool:
    context, column, measures = pairs.context, pairs.columns[at], pairs.measures
    if not pairs.is_guess[at]:
        # A person's icon on "View profile" makes it no author.
        is_by_icon = measures["icon"][at] == pairs.evidence[at, 2:].sum()
        return bool(is_by_icon) and is_button(context, column, column.cells[0])
    # One author's name leads to the same page in every item. A button's words do not.
    address, *others = addresses_of(context, column)
    is_one_page = not others and address.startswith("http") and "#" not in address
    return not is_one_page and all(is_control(context, column, cell) for cell in column.few)
