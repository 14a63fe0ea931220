"""`diff` compares values, and not their spellings."""

import pytest

from tests.compare.lists import film, page, saved
from wres.collection.compare.changes import diff
from wres.collection.compare.values import is_same

RESPELLED = [
    (1249.5, "1.249,50"),
    (1249.5, "$1,249.50"),
    (1249, "1 249"),
    (-3.5, "(3.50)"),
    (0.15, "15%"),
    (1 / 3, 0.333333333),
    ("004507", 4507),
    ("9780306406157", "9,78031E+12"),
    (9780306406157, "9.78031E+12"),
    ("true", "TRUE"),
    ("9:05", "09:05:00"),
    ("2024-02-29", "29.02.24"),
    ("2024-02-29", "2/29/2024"),
    ("2024-02-29", "29-Feb-24"),
    ("2024-02-29", "Thursday, February 29, 2024"),
    ("2024-02-29", 45351),
    ("2024-02", "Feb-24"),
    ("2024-02-01T10:00:30", "01.02.2024 10:00"),
    ("2024-02-29T10:00+01:00", "2024-02-29T09:00:00"),
    ("Am\u00e9lie \u202bא\u202c", "Ame\u0301lie  \ufffdא\ufffd"),
]
AGED = [
    ("Posted 2 hours ago", "Posted 5 hours ago"),
    ("by Jo, an hour ago", "by Jo, yesterday"),
    ("just now", "1 hr 5 min ago"),
    ("3d ago", "about 2 weeks ago"),
    ("Updated 6 days ago", "Updated on 3 March 2024"),
    ("2 days left", "5 hours left"),
    ("vor einer Stunde", "vor 2 Tagen"),
    ("il y a 3 minutes", "hier"),
    ("2 часа назад", "5 часов назад"),
    ("3小时前", "2天前"),
]
CHANGED = [
    (12345678.91, 12345678.92),
    (1249.5, "1.249,60"),
    (5, "-5"),
    ("1.10", "1.1"),
    ("004507", "004508"),
    ("In stock", "Out of stock"),
    ("01/02/2024", "02/01/2024"),
    ("2024-02-01", "02.01.2024"),
    ("2024-02-29T10:00", "2024-02-29T10:01"),
    ("3 replies, 2 hours ago", "4 replies, 5 hours ago"),
    ("Delivery in 2 days", "Delivery in 5 days"),
    ("2 hours", "5 hours"),
    ("Posted 2 hours ago", "Sold 5 hours ago"),
    ("3 left", "2 left"),
    ("2 hours ago", "Sold"),
]


@pytest.mark.parametrize(("one", "other"), RESPELLED + AGED)
def test_another_spelling_or_a_later_age_is_no_change(one, other):
    assert is_same(one, other) and is_same(other, one)


@pytest.mark.parametrize(("one", "other"), CHANGED)
def test_another_value_is_a_change(one, other):
    assert not is_same(one, other) and not is_same(other, one)


def test_a_short_age_is_told_from_a_duration_by_its_field():
    old, new = (page([film("Up", date=age, duration=age)]) for age in ("2h", "5h"))
    assert list(diff(old, new)[0].fields) == ["duration"]


@pytest.mark.parametrize(
    "rows",
    [
        "a;1;1;Up;1.249;4,6;01.02.2024\na;1;2;Big;24,5;4;29.02.2024",
        "a;1;1;Up;1 249,00;4,60;1/2/2024\na;1;2;Big;24,50;4,00;29/2/2024",
        "a;1;1;Up;1,249.00;4.6;2/1/2024\na;1;2;Big;24.50;4;2/29/2024",
    ],
)
def test_our_table_saved_again_by_a_spreadsheet_has_only_its_real_changes(tmp_path, rows):
    def films(price, date):
        return page([film("Up", price=1249.0, rating=4.6, date=date), film("Big", price=price, rating=4.0, date="2024-02-29")])  # fmt: skip

    resaved = tmp_path / "resaved.csv"
    resaved.write_text(f"source;ranking;position;title;price;rating;date\n{rows}", "utf-8-sig")
    assert diff(saved(tmp_path / "ours.csv", films(24.5, "2024-02-01")), resaved) == []
    assert [dict(each.fields) for each in diff(resaved, films(19.9, "2024-01-02"))] == [
        {"date": ("2024-02-01", "2024-01-02")},
        {"price": (24.5, 19.9)},
    ]
