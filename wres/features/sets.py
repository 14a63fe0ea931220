"""Feature sets by name: the bundled ones, and sums such as `thesis+mine` or `thesis-spatial`."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module

from wres.core.errors import UsageError, suggestion
from wres.features.registry import FeatureSet, features_in

_THESIS = [f"thesis.{name}" for name in ("general", "visual", "spatial", "alignment", "textual")]
_LISTS = ("repetition", "item_relative", "region", "links", "landmarks", "text_shape")
# Each set is the features of these modules of `wres.features`, in this order.
BUNDLED = {
    "thesis": _THESIS,
    "aljabary": [f"aljabary.{name}" for name in ("shared", "box_model", "dom", "web2text")],
    "wres": [*_THESIS, *(f"lists.{name}" for name in _LISTS)],
}


@cache
def _bundled(name: str) -> FeatureSet:
    return FeatureSet(name, features_in(import_module(f"wres.features.{module}") for module in BUNDLED[name]))


def feature_set(expression: str, own: Mapping[str, FeatureSet] | None = None) -> FeatureSet:
    """`+NAME` adds a set, `-NAME` takes away a family or a feature. `own` holds the user's sets."""
    own = own or {}
    # A family of the user's features can be named as a set too, unless a set has that name.
    features = dict.fromkeys(feature for each in own.values() for feature in each)
    families = {feature.family for feature in features} - BUNDLED.keys()
    known = {
        family: FeatureSet(family, tuple(each for each in features if each.family == family))
        for family in sorted(families - own.keys())
    } | dict(own)

    def named(name: str) -> FeatureSet:
        if name not in known and name not in BUNDLED:
            raise _unknown("feature set", name, [*BUNDLED, *known])
        return known[name] if name in known else _bundled(name)

    result, rest = FeatureSet("", ()), "+" + expression
    while rest:
        sign, rest = rest[0], rest[1:].strip()
        name = _leading_name(rest, [*BUNDLED, *known] if sign == "+" else [*result.families, *result.names])
        rest = rest.removeprefix(name).strip()
        if sign == "+":
            result = result.plus(named(name)) if result.name else named(name)
        elif name in result.families or name in result.names:
            result = result.without(name)
        else:
            raise _unknown(f"family or feature of {result.name}", name, [*result.families, *result.names])
    if not result.features:
        raise UsageError(f"feature set {expression} is empty. Take away less.")
    return FeatureSet(expression, result.features)


def _leading_name(text: str, names: Collection[str]) -> str:
    """The longest known name that the text starts with, for `my-features` may hold a sign itself."""
    fitting = [name for name in names if re.match(rf"{re.escape(name)}\s*($|[+-])", text)]
    return max(fitting, key=len, default=re.split(r"[+-]", text)[0].strip())


def _unknown(what: str, name: str, choices: Collection[str]) -> UsageError:
    return UsageError(f"{name!r} is not a {what}. {suggestion(name, choices)}")
