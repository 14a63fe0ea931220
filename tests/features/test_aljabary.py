"""Each value here is worked out from the markup."""

import statistics

import pytest

from wres.features.sets import feature_set

MARKUP = """<title>Longest rivers</title>
<meta name=description content="The Nile and more"><meta name=keywords content="nile, water">
<meta property=og:site_name content="Atlas"><meta property=og:title content="Is it long">
<meta property=og:type content=website>
<style>body { margin: 0 }</style>
<div></div>
<div><h2 id=twin>Nile</h2><p id=card class="wide blue" title=abc
  style="position:absolute; left:100px; top:50px;
  width:300px; height:40px; margin:1px 2px 3px 4px; padding:5px 6px 7px; border:solid; border-width:1px 2px;
  z-index:7; font:italic 600 20px Arial, serif; text-decoration:underline; color:#f00; background:#00f"
  >The rivers. Is <b><i id=inner>Nile</i></b> long?</p></div>
<form id=form><input> <span id=wrapper><b>mail ann@rivers.example</b></span> or www.rivers.example</form>
<div id=scroller style="width:100px; height:20px; overflow:hidden"
  ><div style="width:400px; height:90px"></div></div>
"""
CARD = {
    **{
        "tag_name": "p",
        "font_size": 20,
        "foreground_hue": 0,
        "foreground_saturation": 1,
        "foreground_value": 1,
    },
    **{"background_hue": 240, "background_saturation": 1, "background_value": 1},
    "average_word_length": (3 + 7 + 2 + 5) / 4,
    **{"font_type": "serif", "font_weight": 600, "slanted": "true", "decorated": "true"},
    **{
        "offset_left": 104,
        "offset_top": 51,
        "offset_right": 1280 - 104 - 316,
        "offset_width": 316,
        "offset_height": 54,
    },
    **{"margin_top": 1, "margin_right": 2, "margin_bottom": 3, "margin_left": 4},
    **{"padding_top": 5, "padding_right": 6, "padding_bottom": 7, "padding_left": 6},
    **{"border_width": 4, "border_height": 2, "scroll_width": 316, "scroll_height": 54, "z_index": 7},
    **{
        "tag_type": "text",
        "attribute_count": 4,
        "class_count": 2,
        "has_id": "true",
        "attribute_text_length": 3,
    },
    **{
        "child_count": 1,
        "xpath_depth": 2,
        "xpath_position": 1,
        "parent_tag_name": "div",
        "parent_xpath_position": 2,
    },
    "inner_text_length": len("The rivers. Is Nile long?"),
    "mean_text_node_length": (14 + 4 + 5) / 3,
    "text_node_length_deviation": statistics.pstdev([14, 4, 5]),
    **{"mean_child_size": 2, "text_density": 25 / 3},
    **{"words_in_title": 1 / 5, "words_in_description": 2 / 5, "words_in_site_name": 0},
    **{"words_in_page_name": 2 / 5, "words_in_keywords": 1 / 5, "page_declares_type": "true"},
    **{"has_duplicate": "false", "source_position": 4 / 13, "has_parent": "true", "has_grandparent": "true"},
    **{"contains_form_element": "false", "contains_punctuation": "true", "contains_url": "false"},
    **{"contains_email": "false", "ends_with_punctuation": "true", "ends_with_question_mark": "true"},
    **{
        "stopword_count": 2,
        "has_stopword": "true",
        "capitalised_word_count": 3,
        "has_multiple_sentences": "true",
    },
}
OTHERS = {
    "twin": {"has_duplicate": "true", "tag_type": "heading", "contains_punctuation": "false"},
    "inner": {"has_duplicate": "true", "has_multiple_sentences": "false", "has_stopword": "false"},
    "wrapper": {"has_duplicate": "false", "contains_email": "true", "contains_url": "false"},
    "form": {"contains_form_element": "true", "contains_url": "true", "has_grandparent": "false"},
    "scroller": {
        "scroll_width": 400,
        "scroll_height": 90,
        "xpath_position": 3,
        "ends_with_punctuation": "false",
    },
}


def test_worked_values(render):
    page, features = render(MARKUP), feature_set("aljabary")
    assert tuple(CARD) == features.names
    for element, expected in {"card": CARD, **OTHERS}.items():
        row = features.matrix(page)[page.attribute("id").index(element)]
        found = {
            each.name: each.values[int(value)] if each.values else value
            for each, value in zip(features, row.tolist(), strict=True)
            if each.name in expected
        }
        assert found == pytest.approx(expected), element
