"""What is slow to import stays out of the way until it is needed."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("wres.cli.commands.extract", {"numpy", "playwright"}),
        # Chromium starts while these load.
        ("wres.loading.browser.browser", {"numpy", "pydantic"}),
        ("wres.extraction.extractor", {"warcio", "PIL", "sklearn", "scipy"}),
    ],
)
def test_a_module_does_not_import(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not unwanted & set(imported.stdout.split())
