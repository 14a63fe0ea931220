import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def promised(release):
    return json.loads((release / "surface.json").read_text())


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    """Work in a copy of what the release stored."""
    monkeypatch.chdir(shutil.copytree(release, tmp_path / "stored"))
