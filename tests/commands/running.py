"""`wres` as a process of its own."""

import json
import subprocess
import sys

WRES = [sys.executable, "-c", "from wres.cli.main import main; main()"]


def run_wres(*arguments, **how):
    return subprocess.run([*WRES, *map(str, arguments)], capture_output=True, text=True, check=False, **how)


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


def titles_in(line):
    return [item["title"] for item in line["rankings"][0]["items"]]
