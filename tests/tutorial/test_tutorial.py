"""The tutorial's own commands, against its shop, give the tutorial's own table."""

import os
import re
import subprocess
import sys
from pathlib import Path

from openpyxl import load_workbook

from tests.tutorial.shop import MONDAY, TUESDAY, stock

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


def test_a_shop_becomes_a_sheet_of_changes(site, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    *first_day, every_day = re.findall(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL)
    for products, script in ((MONDAY, "".join(first_day)), (TUESDAY, every_day)):
        script = script.replace("https://shop.example/kitchen", stock(site, products))
        subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)

    table = (line.strip("|").split("|") for line in TUTORIAL.splitlines() if line.startswith("| "))
    names, *promised = ([cell.strip() for cell in row] for row in table)
    header, *rows = load_workbook(tmp_path / "changes.xlsx").active.values
    assert [[str(row[header.index(name)] or "") for name in names] for row in rows] == promised
