"""Each value here is worked out from the formulas of Eckerstorfer §3.5."""

import pytest

from wres.features.sets import feature_set
from wres.features.thesis.visual import rgb

# The page is 1280 x 1800, so a cell of its grid is 426.67 x 600.
MARKUP = """<title>Features</title>
<style>body { margin: 0; height: 1800px } body > * { position: absolute; margin: 0 }</style>
<div id=card style="left:100px; top:500px; width:400px; height:200px; font-size:20px; line-height:30px;
  color:rgb(51,102,204); background:rgb(255,128,0); font-weight:700; font-style:italic"
  >Three small words, <b id=bold>and two</b> <i style="display:none">unseen</i> more</div>
<p id=below style="left:100px; top:750px; width:100px; height:50px; font-size:12px; font-weight:100;
  text-decoration:underline">a&nbsp;b&#x200B;cc&#x3000;ddd</p>
<div id=far style="left:400px; top:1500px; width:100px; height:100px"></div>
<div id=beside style="left:600px; top:500px; width:100px; height:40px"></div>
<div id=distant style="left:1100px; top:580px; width:100px; height:40px"></div>
<div id=flat style="left:7px; top:1200px; width:30px; height:0"></div>
"""
CARD = {
    "tag_name": "div",
    "object_type": "HtmlText",
    "editable": "false",
    "selection": "false",
    "foreground_hue": 220,
    "foreground_saturation": (204 - 51) / 204,
    "foreground_value": 204 / 255,
    "background_hue": 60 * 128 / 255,
    "background_saturation": 1,
    "background_value": 1,
    "emphasis": (2 + 2 + 1) / 3,
    "font_size": 20,
    "relative_area": 400 * 200 / (1280 * 1800),
    "aspect_ratio": 2,
    "pixel_character_ratio": 400 * 200 / len("Three small words, and two more"),
    "relative_width": 400 / 1280,
    "relative_height": 200 / 1800,
    "relative_x_position": 100 / 1280,
    "relative_y_position": 500 / 1800,
    "grid_location": 0b000_011_011,
    # The context is x 0 to 750 and y 250 to 950. It holds `below` (left edge) and `beside` (top), but
    # neither `far` (right edge) nor `distant` (middle).
    "context_vertical_alignment_count": 1,
    "context_horizontal_alignment_count": 1,
    "context_alignment_count": 2,
    "context_alignment_ratio": 1,
    "vertical_alignment_count": 2,
    "horizontal_alignment_count": 2,
    "alignment_count": 4,
    "alignment_ratio": 1,
    # Two elements and four text nodes.
    "number_of_children": 6,
    "token_count": 6,
    "line_count": 6,
    "character_count": len("Three small words, more"),
    "word_count": 4,
    "minimum_word_length": 4,
    "maximum_word_length": 6,
    "average_word_length": (5 + 5 + 6 + 4) / 4,
}
OTHERS = [
    ("below", "emphasis", (0 + 1 + 2) / 3),
    ("below", "token_count", 4),
    ("below", "line_count", 50 // 12),
    ("below", "background_value", 0),
    ("below", "grid_location", 0b000_001_000),
    # Its context ends at x 450, and the card at 500.
    ("below", "context_vertical_alignment_count", 0),
    ("below", "alignment_ratio", (1 + 1) / (0 + 1)),
    ("beside", "context_horizontal_alignment_count", 0),
    ("beside", "alignment_ratio", (0 + 1) / (1 + 1)),
    ("far", "pixel_character_ratio", 0),
    ("far", "line_count", 0),
    ("far", "average_word_length", 0),
    ("flat", "aspect_ratio", 0),
    ("flat", "grid_location", 0b001_000_000),
    ("bold", "token_count", 2),
]
CONTROLS = [
    ("<input type=checkbox checked>", "HtmlCheckbox", "true", "true"),
    ("<input type=radio>", "HtmlRadioButton", "true", "false"),
    ("<input type=TEL disabled>", "HtmlTelephoneNumberInput", "false", "false"),
    ("<input>", "HtmlTextInput", "true", "false"),
    ("<input type=submit>", "HtmlButton", "false", "false"),
    ("<select><option>One</select>", "HtmlSelect", "true", "true"),
    ("<textarea></textarea>", "HtmlTextArea", "true", "false"),
    ("<ol contenteditable></ol>", "HtmlOrderedList", "true", "false"),
    ("<my-card contenteditable=false></my-card>", "HtmlText", "false", "false"),
]


@pytest.fixture(scope="module")
def page(render):
    return render(MARKUP)


def value_of(page, element, name):
    (feature,) = (each for each in feature_set("thesis") if each.name == name)
    value = feature.column(page)[element]
    return feature.values[int(value)] if feature.values else pytest.approx(value)


def test_every_feature_of_the_set_has_a_worked_value():
    assert tuple(CARD) == feature_set("thesis").names


def test_worked_values(page):
    expected = {("card", name): value for name, value in CARD.items()} | {(i, n): v for i, n, v in OTHERS}
    ids = page.attribute("id")
    assert {(i, name): value_of(page, ids.index(i), name) for i, name in expected} == expected


def test_controls(render):
    page = render("".join(markup for markup, *_ in CONTROLS))
    names = ("object_type", "editable", "selection")
    found = [tuple(value_of(page, element, name) for name in names) for element in page.children[0]]
    assert found == [tuple(expected) for _, *expected in CONTROLS]
    assert value_of(page, page.children[0][-1], "tag_name") == "other"


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        ("rgba(255, 0, 51, 0.5)", (255, 0, 51)),
        ("#36c", (51, 102, 204)),
        ("navy", (0, 0, 128)),
        ("color(srgb 1 0.2 0)", (255, 51, 0)),
        ("oklch(0.628 0.2577 29.23)", (255, 0, 0)),
        ("oklch(0.6 0 none / 0.5)", (128, 128, 128)),
        ("lab(29.57 68.3 -112.03)", (0, 0, 255)),
        ("", (0, 0, 0)),
    ],
)
def test_colour_notations(colour, expected):
    assert [255 * channel for channel in rgb(colour)] == pytest.approx(expected, abs=1)
