"""The tutorial's own commands, against its shop, report every real change exactly once."""

import re
import shlex
from pathlib import Path

from openpyxl import load_workbook

from tests.tutorial.shop import MAINTENANCE, MONDAY, TUESDAY, changed, stock

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")
COMMANDS = re.findall(r"```sh\nwres (.*?)\n```", TUTORIAL, re.DOTALL)


def sheet():
    header, *rows = load_workbook("changes.xlsx").active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_a_shop_becomes_a_sheet_of_changes_and_no_failure_falsifies_or_loses_one(
    wres, site, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    url = stock(site, MONDAY)
    *first_day, daily = (
        shlex.split(each.replace("https://shop.example/kitchen", url).replace("\\\n", ""))
        for each in COMMANDS
    )
    for command in first_day:
        status, _, errors = wres(*command)
        assert status == 0, errors

    def day(products, faults=None, on_a_page=6):
        """The exit status, and each change with its new price or availability."""
        stock(site, products, on_a_page)
        for path, reply in (faults or {}).items():
            site.add(path, **reply)
        status = wres(*daily, "--delay", 0)[0]
        return status, {
            row["title"]: row.get("price_new") or row.get("availability_new")
            if row["change"] == "changed"
            else row["change"]
            for row in sheet()
        }

    assert day(MONDAY) == (0, {})
    shop = TUESDAY
    assert day(shop)[0] == 0
    table = (line.strip("|").split("|") for line in TUTORIAL.splitlines() if line.startswith("| "))
    names, *promised = ([cell.strip() for cell in row] for row in table)
    assert [[str(row[name] or "") for name in names] for row in sheet()] == promised

    # On each day one price changes on page 1, which is seen, and something on page 2, which is not.
    shop = changed(shop, Copper_Kettle=44.0, Bamboo_Whisk=11.0)
    assert day(shop, {"/kitchen?page=2": {"status": 500}}) == (1, {"Copper Kettle": 44})
    shop = changed(shop, Copper_Kettle=43.0, Travel_Flask=None)
    assert day(shop, {"/api/page/2": {"status": 503}}) == (1, {"Copper Kettle": 43})
    shop = changed(shop, Copper_Kettle=42.0, French_Press=True)
    assert day(shop, {"/kitchen?page=2": {"status": 429, "headers": {"Retry-After": 1}}}) == (
        1,
        {"Copper Kettle": 42},
    )
    shop = changed(shop, Copper_Kettle=41.0)
    assert day(shop, {"/kitchen?page=2": {"body": MAINTENANCE}}) == (1, {"Copper Kettle": 41})
    shop = changed(shop, Copper_Kettle=40.0)
    assert day(shop, {"/kitchen": {"body": MAINTENANCE}}) == (1, {})

    # The list is back, and two products' own pages fail.
    shop = changed(shop, Glass_Teapot=False)
    faults = {"/product/glass-teapot": {"status": 404}, "/product/burr-grinder": {"body": MAINTENANCE}}
    assert day(shop, faults) == (
        1,
        {"Copper Kettle": 40, "Bamboo Whisk": 11, "French Press": "InStock", "Travel Flask": "removed"},
    )

    # The kettle moves to a fourth page, past --follow 2. A limit is no failure.
    shop = changed(shop, Copper_Kettle=39.0)
    assert day([*shop[1:], shop[0]], on_a_page=3) == (0, {"Glass Teapot": "OutOfStock"})
    assert day(shop) == (0, {"Copper Kettle": 39})
