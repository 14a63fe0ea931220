"""A result says what it is known to lack, and only a failure changes the exit status."""

import json
import os
import pty
import re
import subprocess

import pytest

import wres as api
from tests.commands.running import WRES, titles_in
from tests.ranking_pages import BIRDS, bird_table, page
from wres.extraction import extractor

CLOSED = page("<h1>Back soon</h1><p>We are doing some maintenance.</p>")


def numbered(number):
    start = 4 * (number - 1)
    return bird_table(
        BIRDS[start : start + 4], start + 1, f'<a rel="next" href="/{number + 1}">Next</a>' * (number < 3)
    )


@pytest.fixture
def first(site):
    for number in (1, 2, 3):
        site.add(f"/{number}", numbered(number))
    return site.url("/1")


def test_a_whole_list_is_not_marked(wres, first):
    status, printed, _ = wres("extract", first, "--follow", 5)
    line = json.loads(printed)
    assert (status, titles_in(line), "incomplete" in line) == (0, BIRDS[:12], False)


@pytest.mark.parametrize(
    "answer",
    [{"status": 404}, {"body": CLOSED}, {"status": 302, "headers": {"Location": "/1"}}],
    ids=["failed", "maintenance", "sent back"],
)
def test_a_next_page_without_the_list_is_a_failure(wres, site, first, answer):
    site.add("/2", **answer)
    status, printed, errors = wres("extract", first, "--follow", 5)
    line = json.loads(printed)
    assert (status, titles_in(line), line["incomplete"], line["missing"]) == (
        1,
        BIRDS[:4],
        True,
        ["next-page"],
    )
    assert "page 2" in errors


def test_an_error_page_s_own_list_does_not_continue_the_list(site):
    birds = "".join(
        f'<li class="bird"><h3><a href="/b/{n}">{name}</a></h3><p>A large bird of the open sea.</p><span>${n}0.50</span>'
        for n, name in enumerate(BIRDS[:6], 1)
    )
    tips = "".join(
        f'<li><a href="/blog/{n}">How to feed a bird in winter, part {n}</a> <time>2024-01-0{n}</time>'
        for n in range(1, 6)
    )
    site.add("/2", page(f"<h1>Sorry</h1><p>Something went wrong.</p><ul>{tips}</ul>"))
    start = site.add("/1", page(f'<h1>Birds</h1><ul>{birds}</ul><a rel="next" href="/2">Next</a>'))
    found = api.extract(start, follow=5)
    assert ([item.title for item in found.items], found.missing) == (BIRDS[:6], ("next-page",))


def test_a_page_whose_request_for_the_list_failed_is_no_page_without_a_list(wres, site):
    site.add("/api", status=503)
    status, printed, _ = wres("extract", site.add("/", page("<h1>Birds</h1><script>fetch('/api')</script>")))
    assert (status, json.loads(printed)["missing"]) == (1, ["next-page"])


def test_so_it_is_with_a_recipe(site, first):
    site.add("/3", CLOSED)
    found = api.extract(first, follow=5, recipe=api.make_recipe(first))
    assert (len(found.items), found.incomplete, found.missing) == (8, True, ("next-page",))


@pytest.mark.parametrize(("limit", "count"), [(["--follow", 1], 8), (["--limit", 3], 3)])
def test_a_limit_that_the_user_set_is_no_failure(wres, first, limit, count):
    status, printed, _ = wres("extract", first, *limit)
    line = json.loads(printed)
    assert (status, titles_in(line), line["missing"]) == (0, BIRDS[:count], ["more-items"])


def test_without_follow_a_note_names_the_next_page(first):
    found = api.extract(first, limit=4)
    assert not found.incomplete and "--follow" in found.notes[0]


def test_watch_does_not_take_an_item_on_the_next_page_for_removed(wres, site, first, tmp_path):
    wres(*(command := ("watch", first, "--state", tmp_path / "state.json", "--format", "json")))
    site.add("/1", bird_table([*BIRDS[:3], BIRDS[4]], 1, '<a rel="next" href="/2">Next</a>'))
    status, printed, _ = wres(*command)
    changes = [(each["change"], each["title"]) for each in json.loads(printed)]
    assert (status, changes) == (0, [("into-view", BIRDS[4]), ("out-of-view", BIRDS[3])])


def test_the_cap_on_lists_is_not_silent(first, monkeypatch):
    monkeypatch.setattr(extractor, "MAX_RANKINGS", 1)
    assert api.extract(first).missing == ("more-rankings",)


def test_the_progress_bar_stays_out_of_the_table(wres, first, tmp_path):
    wres("capture", first, "-o", snapshot := tmp_path / "birds.wres")
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*WRES, "extract", *[snapshot] * 3],
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    ):
        os.close(terminal)
        lines = _shown(screen)
    assert sum(BIRDS[0] in line for line in lines) == 3
    assert not any("Extracting" in line for line in lines)


def _shown(screen):
    """The lines that a terminal is left with."""
    written = b""
    with open(screen, "rb", buffering=0) as stream, pytest.raises(OSError):
        while True:
            written += stream.read(1 << 16)
    assert b"Extracting" in written
    lines, row = [""], 0
    for piece in re.split(r"(\n|\x1b\[[\d;?]*[A-Za-z])", written.decode()):
        row += (piece == "\n") - (piece == "\x1b[1A")
        lines += [""] * (row == len(lines))
        if piece == "\x1b[2K":
            lines[row] = ""
        elif not piece.startswith(("\x1b", "\n")):
            lines[row] += piece
    return lines
