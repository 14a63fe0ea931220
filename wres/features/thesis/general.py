"""General and interface features (Eckerstorfer §3.5.1)."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wres.features.registry import BOOLEAN, OTHER, Column, FeatureSet, feature
from wres.page.page import Page, per_page

# Short on purpose: a perceptron's time grows with the square of the expanded attributes.
TAGS = (
    *("a", "article", "b", "body", "br", "button", "div", "h1", "h2", "h3", "h4", "h5", "i", "img"),
    *("li", "ol", "p", "section", "span", "strong", "table", "tbody", "td", "tr", "ul", OTHER),
)
OBJECT_TYPES = (
    *("HtmlButton", "HtmlCheckbox", "HtmlFileUpload", "HtmlImage", "HtmlPasswordInput", "HtmlRadioButton"),
    *("HtmlSelect", "HtmlTextArea", "HtmlTextInput", "HtmlColorInput", "HtmlDateInput", "HtmlDateTimeInput"),
    *("HtmlEmailInput", "HtmlMonthInput", "HtmlNumberInput", "HtmlRangeInput", "HtmlSearchInput"),
    *("HtmlTelephoneNumberInput", "HtmlUrlInput", "HtmlWeekInput", "HtmlTable", "HtmlTableRow"),
    *("HtmlTableCell", "HtmlUnorderedList", "HtmlOrderedList", "HtmlListItem", "HtmlText"),
)
_TYPE_OF_TAG = {
    "button": "HtmlButton",
    "img": "HtmlImage",
    "select": "HtmlSelect",
    "textarea": "HtmlTextArea",
    "table": "HtmlTable",
    "tr": "HtmlTableRow",
    "td": "HtmlTableCell",
    "th": "HtmlTableCell",
    "ul": "HtmlUnorderedList",
    "ol": "HtmlOrderedList",
    "li": "HtmlListItem",
}
_EDITABLE_INPUTS = {
    "checkbox": "HtmlCheckbox",
    "color": "HtmlColorInput",
    "date": "HtmlDateInput",
    "datetime": "HtmlDateTimeInput",
    "datetime-local": "HtmlDateTimeInput",
    "email": "HtmlEmailInput",
    "file": "HtmlFileUpload",
    "month": "HtmlMonthInput",
    "number": "HtmlNumberInput",
    "password": "HtmlPasswordInput",
    "radio": "HtmlRadioButton",
    "range": "HtmlRangeInput",
    "search": "HtmlSearchInput",
    "tel": "HtmlTelephoneNumberInput",
    "text": "HtmlTextInput",
    "time": "HtmlDateTimeInput",
    "url": "HtmlUrlInput",
    "week": "HtmlWeekInput",
}
_TYPE_OF_INPUT = {
    **_EDITABLE_INPUTS,
    **dict.fromkeys(("button", "submit", "reset"), "HtmlButton"),
    "image": "HtmlImage",
    "hidden": "HtmlText",
}


@per_page
def _input_types(page: Page) -> dict[int, str]:
    """As a browser reads them: an absent or unknown type is `text`."""
    written = {
        i: page.attributes[i].get("type", "").lower() for i in np.flatnonzero(page.tags == "input").tolist()
    }
    return {element: kind if kind in _TYPE_OF_INPUT else "text" for element, kind in written.items()}


def _is_input(page: Page, *kinds: str) -> Column:
    flags = np.zeros(len(page), dtype=bool)
    flags[[element for element, kind in _input_types(page).items() if kind in kinds]] = True
    return flags


@feature("general", values=TAGS)
def tag_name(page: Page) -> Column:
    """The tag, or `other` for a rare one."""
    return page.tags


def with_all_tags(features: FeatureSet, pages: Iterable[Page]) -> FeatureSet:
    """`tag_name` with a value for each tag of these pages. `other` is left for the tags of other pages."""
    tags = {tag for page in pages for tag in page.tags.tolist()} - {OTHER}
    widened = replace(tag_name, values=(*sorted(tags), OTHER))
    return replace(features, features=tuple(widened if each is tag_name else each for each in features))


@feature("general", values=OBJECT_TYPES)
def object_type(page: Page) -> Column:
    """The kind of control, picture, table part or list part; `HtmlText` for anything else."""
    types = [_TYPE_OF_TAG.get(tag, "HtmlText") for tag in page.tags.tolist()]
    for element, kind in _input_types(page).items():
        types[element] = _TYPE_OF_INPUT[kind]
    return np.array(types, dtype=object)


@feature("general", values=BOOLEAN)
def editable(page: Page) -> Column:
    """A control that takes input and is not disabled, or an element with `contenteditable`."""
    control = page.has_tag("select", "textarea") | _is_input(page, *_EDITABLE_INPUTS)
    declared = np.array([each.get("contenteditable", "false").lower() != "false" for each in page.attributes])
    return (control & ~page.has_attribute("disabled")) | declared


@feature("general", values=BOOLEAN)
def selection(page: Page) -> Column:
    """A checked box or radio button, or a `select` with a selected option."""
    checked = _is_input(page, "checkbox", "radio") & page.has_attribute("checked")
    return checked | (page.has_tag("select") & page.has_attribute("selected"))
