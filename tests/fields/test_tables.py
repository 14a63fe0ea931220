"""A table is read as its grid: no shown cell is lost, or lands in another column."""

import pytest

import wres
from tests.ranking_pages import BIRDS, page

NAMES = BIRDS[:6]


@pytest.fixture(scope="module")
def by_label(render):
    def read(head, rows, by_name=False):
        body = "".join(
            f"<tr>{row.format(f'<td>{name}</td>')}</tr>" for name, row in zip(NAMES, rows, strict=True)
        )
        items = wres.extract(render(page(f"<h1>Birds</h1><table><thead>{head}</thead>{body}</table>"))).items
        assert [item.title for item in items] == NAMES
        rows = [
            {name if by_name else field.label: field.value for name, field in item.fields.items()}
            for item in items
        ]
        return {label: [row.get(label) for row in rows] for row in rows for label in row}

    return read


def heads(*names):
    return f"<tr>{''.join(f'<th>{name}</th>' for name in names)}</tr>"


def test_a_cell_across_two_columns_shifts_nothing(by_label):
    rows = [f"{{}}<td>{n}1</td><td>{n}2</td><td>{n}3</td>" for n in range(1, 7)]
    rows[1] = '{}<td colspan="2">–</td><td>23</td>'
    found = by_label(heads("Bird", "Eggs", "Chicks", "Nests"), rows)
    assert found["Nests"] == [13, 23, 33, 43, 53, 63]
    assert found["Chicks"][2:] == [32, 42, 52, 62]


def test_a_cell_down_several_rows_is_in_each(by_label):
    coasts = {0: '<td rowspan="4">East</td>', 4: '<td rowspan="2">West</td>'}
    found = by_label(
        heads("Bird", "Coast", "Nests"), [f"{{}}{coasts.get(n, '')}<td>{n}7</td>" for n in range(6)]
    )
    assert found["Coast"] == ["East"] * 4 + ["West"] * 2


def test_stacked_headers_join(by_label):
    head = '<tr><th rowspan="2">Bird</th><th colspan="2">Nests</th></tr>' + heads("May", "June")
    found = by_label(head, [f"{{}}<td>{n}4</td><td>{n}9</td>" for n in (5, 1, 7, 3, 8, 2)])
    assert {label: values[0] for label, values in found.items()} == {"Nests May": 54, "Nests June": 59}


def test_a_time_under_its_own_header_is_no_duration(by_label):
    rows = ["{}<td>6:40</td><td></td>", "{}<td></td><td>9:05</td>"] * 3
    found = by_label(heads("Bird", "Sat", "Sun"), rows)
    assert found == {"Sat": ["6:40", None] * 3, "Sun": [None, "9:05"] * 3}


def test_the_days_of_a_timetable_keep_their_names(render):
    days = ["Mon", "Tue", "Wed", "Thu"]
    times = ("".join(f"<td>{f'{n + 7}:35' * (at == n % 4)}" for at in range(4)) for n in range(6))
    rows = "".join(f"<tr><td>{name}{cells}" for name, cells in zip(NAMES, times, strict=True))
    items = wres.extract(render(page(f"<h1>Feeding</h1><table>{heads('Bird', *days)}{rows}</table>"))).items
    assert [list(item.fields) for item in items] == [[days[n % 4].lower()] for n in range(6)]


@pytest.mark.parametrize(
    ("header", "cell", "first"),
    [
        ("Staff", "1{}", 10),
        ("Params", "7{}B", 70 * 10**9),
        ("Share", "{}.5 %", 0.5),
        ("Nests", "2{}6<sup>1</sup>", 206),
        ("Nests", "2{}6<sup>a</sup>", 206),
        ("Mass", "1.{} × 10<sup>3</sup>", "1.0 × 10^3"),
        ("Ringed", "<input type=checkbox disabled checked id=c{}>", "Yes"),
    ],
)
def test_a_plain_value_keeps_its_header_as_its_name(render, header, cell, first):
    rows = "".join(f"<tr><td>{name}<td>{cell.format(n)}<td>{n * 7 % 4}" for n, name in enumerate(NAMES))
    table = f"<h1>Birds</h1><table>{heads('Bird', header, 'Eggs')}{rows}</table>"
    assert wres.extract(render(page(table))).items[0].fields[header.lower()].value == first


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("<div>{}</div>", '<div style="display:grid;grid-template-columns:repeat(3,150px)">{}</div>'),
        ('<div style="display:grid;grid-template-columns:1fr 1fr 1fr">{}</div>', "{}"),
    ],
)
def test_a_table_of_boxes_has_headers_too(render, table, row):
    rows = ["<b>Bird</b><b>Nests</b><b>Eggs</b>"]
    rows += [
        f"<span>{name}</span><span>{n * 37 % 11}</span><span>{n * 7 % 4}</span>"
        for n, name in enumerate(NAMES)
    ]
    items = wres.extract(render(page(f"<h1>Birds</h1>{table.format(''.join(map(row.format, rows)))}"))).items
    assert [item.title for item in items] == NAMES
    assert {key: field.value for key, field in items[1].fields.items()} == {"nests": 4, "eggs": 3}


def test_a_cell_across_the_table_is_no_item(render):
    rows = [f"<tr><td>{name}<td>{n * 37 % 11}<td>{n * 7 % 4}" for n, name in enumerate(NAMES)]
    rows.insert(3, "<tr><td colspan=3>Inland Waters")
    table = f"<h1>Birds</h1><table>{heads('Bird', 'Nests', 'Eggs')}{''.join(rows)}</table>"
    assert [item.title for item in wres.extract(render(page(table))).items] == NAMES


def test_a_highlighted_row_is_an_item(render):
    lit = '<tr class=ours style="background:gold;font-size:22px"><td><b>{}.</b><th><i>{}</i><td><b>{}</b>'
    usual = "<tr class=row><td>{0}.<td><a href=/{0}>{1}</a><td>{2}"
    rows = "".join((lit if n == 2 else usual).format(n, name, 50 - n) for n, name in enumerate(BIRDS[:12], 1))
    items = wres.extract(render(page(f"<table>{heads('#', 'Bird', 'Nests')}{rows}</table>"))).items
    assert [item.title for item in items] == list(BIRDS[:12])


def test_a_sign_in_a_cell_of_its_own_joins_its_amount(by_label):
    head = '<tr><th>Bird</th><th colspan="2">Upkeep</th></tr>'
    found = by_label(head, [f"{{}}<td>$</td><td>{n},250</td>" for n in (5, 1, 7, 3, 8, 2)])
    assert found == {"Upkeep": [5250, 1250, 7250, 3250, 8250, 2250]}


def test_like_links_in_neighbouring_cells_stay_apart(by_label):
    places = ["Northern Europe", "Western Asia", "Southern Africa"] * 2
    rows = [
        f"{{}}<td><a href=/r/{n}>{place}</a></td><td><a href=/c/{n}>{place.split()[1]}</a></td><td>{n}7</td>"
        for n, place in enumerate(places)
    ]
    found = by_label(heads("Bird", "Subregion", "Region", "Nests"), rows)
    assert (found["Subregion"], found["Region"]) == (places, ["Europe", "Asia", "Africa"] * 2)


def test_a_bold_row_under_a_heading_is_the_header_and_no_item(by_label):
    head = "<tr><th colspan=3>2024</th></tr></thead><tr><td><b>Bird</b><td><b>Coast</b><td><b>Nests</b></tr>"
    assert by_label(head, [f"{{}}<td>Bay {n}</td><td>{n}7</td>" for n in range(1, 7)])["Nests"][0] == 17


def test_a_cell_without_a_header_is_kept_if_it_leads_somewhere(by_label):
    rows = [
        f"{{}}<td>{n}7</td><td><a href=/song/{n}.ogg>Listen</a></td><td><button>Hide</button></td>"
        for n in range(6)
    ]
    found = by_label(heads("Bird", "Nests", "", ""), rows)[None]
    assert found == [f"file:///song/{n}.ogg" for n in range(6)]


def section(names, *headers):
    values = {"Coast": lambda name: "Bay", "Eggs": lambda name: f"{len(name)}1"}
    cells = ("".join(f"<td>{values.get(h, lambda n: f'{len(n)}7')(name)}" for h in headers) for name in names)
    rows = "".join(f"<tr><td>{name}{rest}" for name, rest in zip(names, cells, strict=True))
    return f"<div><table>{heads('Bird', *headers)}{rows}</table></div>"


@pytest.mark.parametrize(
    ("first", "second"),
    [(["Nests"], ["Coast", "Nests"]), (["Eggs", "Nests"], ["Nests"]), (["Eggs", "Nests"], ["Nests", "Eggs"])],
)
def test_sections_with_a_column_more_or_in_another_order_align_by_header(render, first, second):
    tables = section(BIRDS[:8], *first) + section(BIRDS[8:12], *second)
    found = wres.extract(render(page(f"<h1>Birds</h1>{tables}")))
    assert [(item.title, item.fields["nests"].value) for item in found.items] == [
        (name, 10 * len(name) + 7) for name in BIRDS[:12]
    ]


def test_tables_with_other_columns_are_other_lists(render):
    tables = section(BIRDS[:8], "Nests") + section(BIRDS[8:12], "Coast", "Eggs")
    assert [item.title for item in wres.extract(render(page(f"<h1>Birds</h1>{tables}"))).items] == BIRDS[:8]


def test_a_struck_price_in_a_cell_is_not_the_price(by_label):
    rows = [f"{{}}<td>$1{n}.50</td>" for n in range(6)]
    rows[2], rows[4] = "{}<td><del>$27.50</del> $9.50</td>", "{}<td><s>$31.00</s></td>"
    items = by_label(heads("Bird", "Price"), rows, by_name=True)
    assert items["price"] == [10.5, 11.5, 9.5, 13.5, None, 15.5]


def test_a_table_wider_than_the_model_scores_loses_no_column(by_label, monkeypatch):
    monkeypatch.setattr("wres.extraction.roles.features.MAX_COLUMNS", 4)
    days = [f"Day {letter}" for letter in "ABCDEFGH"]
    rows = ["{}" + "".join(f"<td>{n * at % 7}5</td>" for at in range(8)) for n in range(1, 7)]
    assert list(by_label(heads("Bird", *days), rows)) == days
