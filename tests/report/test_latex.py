import re
import shutil
import subprocess

import pytest

from wres.workbench.experiment.report.document import ColumnGroup, ReportTable, number
from wres.workbench.experiment.report.latex import as_latex

ADDRESS = "https://example.org/" + "a_b%20c&d=~e#" * 12
TABLES = [
    ReportTable(
        "Wide, at 100% & more.",
        ["Classifier", *(ColumnGroup(f"Figure {n}", ("Published", "Measured")) for n in range(9))],
        [["[weka] J48 -C 0.1", *[number(0.5, spread=0.1)] * 18]] * 20,
        "wide",
        "Table 4.4",
        ["† A note."],
    ),
    ReportTable(
        "Long.", ["Title", "URL"], [[f"Łódź {n} 東京 \\end{{table}} $", ADDRESS] for n in range(150)], "long"
    ),
]


def test_a_table_has_a_label_and_no_number_of_its_own():
    assert "\\caption{Wide, at 100\\% \\& more.}\n\\label{tab:wide}" in as_latex(TABLES[0])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_wide_and_long_tables_compile_and_fit_the_page(tmp_path):
    body = "".join(map(as_latex, TABLES))
    (tmp_path / "paper.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout
    assert not re.findall(rb"Overfull.*|Float too large.*", done.stdout)
    assert re.findall(r"newlabel\{(.*?)\}\{\{(\d+)", (tmp_path / "paper.aux").read_text()) == [
        ("tab:wide", "1"),
        ("tab:long", "2"),
    ]
