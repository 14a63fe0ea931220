"""Installed outside the checkout, Wres brings its jar, models, dataset and specs along."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ranking_pages import BIRDS, bird_table

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def test_the_wheel_works_from_any_folder(tmp_path):
    def run(*command, **how):
        done = subprocess.run(
            list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, check=False, **how
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        tmp_path / "site",
        wheel,
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert str(tmp_path) in run(sys.executable, "-c", "import wres; print(wres.__file__)", env=env)
    (tmp_path / "birds.html").write_text(bird_table())
    line = json.loads(run("site/bin/wres", "extract", "birds.html", env=env))
    assert line["rankings"][0]["items"][0]["title"] == BIRDS[0]
    run("site/bin/wres-exp", "validate", "all_classifiers.json", env=env)
    run("site/bin/wres-exp", "verify", "--classifier", "OneR", "--draw", 1, "--fold", 1, env=env)
    assert "LibSVM learns" in run("site/bin/wres", "doctor", env=env)
