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
        "Long.",
        ["Title", "URL"],
        [[f"Łódź ą ≠ ж ♯ {n} 東京 \\end{{table}} $", ADDRESS] for n in range(150)],
        "long",
    ),
]


def test_a_table_has_a_label_and_no_number_of_its_own():
    assert re.search(
        r"caption.Wide, at 100\\% \\& more. Columns: Figure 0.*\n.label.tab:wide}", as_latex(TABLES[0])
    )


def test_each_table_has_one_tabular_and_its_own_caption():
    text = "".join(map(as_latex, TABLES))
    captions = re.findall(r"\\caption.*", text)
    assert len(set(captions)) == len(captions) == text.count(r"\begin{tabular}") == text.count(r"\toprule")


def test_letters_and_signs_keep_their_meaning():
    text = as_latex(TABLES[1])
    assert all(each in text for each in (r"{\L}\'od\'z", r"\neq", "U+6771"))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_wide_and_long_tables_compile_and_fit_the_page(tmp_path):
    body = "".join(map(as_latex, TABLES))
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout
    assert not re.findall(rb"Overfull.*|Float too large.*", done.stdout)
    labels = re.findall(r"newlabel\{(.*?)\}", (tmp_path / "paper.aux").read_text())
    assert {"tab:wide", "tab:wide-2", "tab:long"} < set(labels)
    assert len(labels) == len(set(labels))
