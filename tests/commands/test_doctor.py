import os

import pytest

from tests.commands.running import run_wres

pytestmark = pytest.mark.slow


def test_all_is_well():
    done = run_wres("doctor")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("\nok ") == 6


def test_a_missing_browser_is_named_with_its_cure():
    done = run_wres("doctor", env=os.environ | {"WRES_BROWSER": "/nowhere/chrome"})
    [failed] = [line for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert done.returncode == 1
    assert "/nowhere/chrome" in failed
    assert "apt install chromium" in failed
