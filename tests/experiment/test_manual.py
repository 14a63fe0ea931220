"""The examples of docs/experiments.md, pasted into an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

from tests.experiment_runs import copy_small_pages
from tests.in_process import run_wres, run_wres_exp
from wres.workbench.experiment import spec

MANUAL = Path(__file__).parents[2] / "docs/experiments.md"
# A block is a file if the text before it ends with the file's name.
BLOCK = re.compile(r"(?:`([\w/.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


@pytest.mark.slow
def test_the_examples_run(tmp_path, monkeypatch):
    few_pages = copy_small_pages(tmp_path / "pages", 8)
    monkeypatch.setattr(spec, "bundled_dataset", lambda: few_pages)
    monkeypatch.chdir(tmp_path)
    # The `sh` blocks need files of the reader's own.
    for name, language, text in BLOCK.findall(MANUAL.read_text(encoding="utf-8")):
        if name:
            Path(name).write_text(text)
        elif language == "python":
            exec(text, {})
        for command in re.findall(r"^\$ (.*)", text, re.MULTILINE):
            program, *arguments = shlex.split(command)
            status, _, errors = {"wres": run_wres, "wres-exp": run_wres_exp}[program](*arguments)
            assert status == 0, f"{command}: {errors}"
    assert "thesis+mine" in Path("results/my/verdict.csv").read_text()
    assert Path("frozen/draw-1.arff.gz").is_file()
