"""Small datasets and specs, and `wres-exp` as a user starts it."""

import json
import random
import re
import shutil
import subprocess
import sys
import time

from tests.in_process import run_wres_exp
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.page.snapshot import read_snapshot

WRES_EXP = [sys.executable, "-c", "from wres.cli.exp import main; main()"]


def write_mixed_arff(path, rows=120, seed=0):
    """Numeric and nominal attributes, missing values, and enough noise for folds to matter."""
    chance = random.Random(seed)
    lines = ["@relation mixed", "@attribute width numeric", "@attribute depth numeric"]
    lines += [
        "@attribute tag {a,p,li,td}",
        "@attribute bold {no,yes}",
        "@attribute class {none,item,title}",
        "@data",
    ]
    for _ in range(rows):
        label = chance.choice([0, 0, 1, 1, 2])
        cells = [
            f"{chance.gauss(label, 0.9):.3f}",
            str(chance.randint(0, 3 + 2 * label)),
            chance.choice(["a", "p", "li", "td", *[("p", "li", "a")[label]] * 3]),
            chance.choice(["no", "yes", "yes" if label == 2 else "no"]),
        ]
        cells = ["?" if chance.random() < 0.07 else cell for cell in cells]
        lines.append(",".join([*cells, ("none", "item", "title")[label]]))
    path.write_text("\n".join(lines) + "\n")
    return path


def copy_small_pages(folder, count, skip=0):
    folder.mkdir()
    by_size = sorted(bundled_dataset().glob("*.wres"), key=lambda path: (path.stat().st_size, path.name))
    with_ranking = (path for path in by_size if read_snapshot(path).labels.ranking)
    for path in [next(with_ranking) for _ in range(skip + count)][skip:]:
        shutil.copy(path, folder)
    return folder


def write_spec(folder, **keys):
    path = folder / "spec.json"
    path.write_text(json.dumps(keys))
    return path


def wres_exp(*arguments, env=None, check=False):
    """In this process, unless it needs an environment of its own."""
    if env:
        done = subprocess.run([*WRES_EXP, *map(str, arguments)], capture_output=True, text=True, env=env)
    else:
        done = subprocess.CompletedProcess(arguments, *run_wres_exp(*arguments))
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def results_in(folder):
    return json.loads((folder / "results.json").read_text())


def matrices(folder):
    return {
        row["classifier"]: [run["confusion"] for run in row["runs"]] for row in results_in(folder)["results"]
    }


def weka_command_line(class_path, class_name, *options):
    """The last confusion matrix that Weka prints."""
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", class_path, class_name]
    printed = subprocess.run(
        [*command, *map(str, options)], capture_output=True, text=True, check=True
    ).stdout
    return last_matrix(printed)


def last_matrix(printed):
    rows = re.findall(r"^([\d. ]+)\|", printed.rpartition("=== Confusion Matrix ===")[2], re.MULTILINE)
    return [[float(cell) for cell in row.split()] for row in rows]


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
