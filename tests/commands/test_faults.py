"""Whatever a page, the browser or the machine does, a command ends soon and leaves nothing behind."""

import resource
import signal
import subprocess
import time

import psutil
import pytest

import wres as api
from tests.commands.running import WRES, lines_of, run_wres, titles_in
from tests.film_pages import document, films, titles
from tests.loopback import reply
from wres.loading.browser.browser import Browser

NAMES = titles(8)
PAGE = document(films(NAMES))


def _until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _waiting_for_a_page(site, *more):
    def answer(handler):
        """Only the first request hangs, so that a page which is tried again fails at once."""
        site.closed.wait(300 * (site.paths.count("/slow") == 1))
        reply(handler, "<h1>Gone</h1>", status=404)

    slow = site.handle("/slow", answer)
    command = subprocess.Popen(
        [*WRES, "extract", slow, *map(str, more)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    _until(lambda: "/slow" in site.paths)
    return command, psutil.Process(command.pid).children(recursive=True)


def test_a_script_that_loops_for_ever_costs_one_line(wres, site):
    endless = site.add("/endless", document(films(NAMES), after="<script>for (;;);</script>"))
    status, printed, _ = wres("extract", endless, site.add("/top", PAGE), "--timeout", 4, "--tabs", 1)
    first, second = lines_of(printed)
    assert (status, first["error"]["kind"], titles_in(second)) == (1, "timeout", NAMES)


@pytest.mark.parametrize("part", ["--type=renderer", "--remote-debugging-pipe", "run-driver"])
def test_a_batch_goes_on_after_a_crash(site, part):
    command, children = _waiting_for_a_page(site, site.add("/top", PAGE), "--tabs", 1, "--timeout", 20)
    for child in [child for child in children if _is_running(child) and part in " ".join(child.cmdline())]:
        child.kill()
    first, second = lines_of(command.communicate(timeout=120)[0])
    assert "error" in first
    assert titles_in(second) == NAMES


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_browser_outlives_the_command(site, tmp_path, stop):
    command, children = _waiting_for_a_page(site, "-o", tmp_path / "out.jsonl")
    command.send_signal(stop)
    assert "Traceback" not in command.communicate(timeout=120)[1]
    assert children
    _until(lambda: not any(map(_is_running, children)))
    assert not (tmp_path / "out.jsonl").exists()
    assert stop == signal.SIGKILL or not list(tmp_path.iterdir())


def test_a_full_disk_keeps_the_old_output(wres, site, tmp_path):
    wres("capture", site.add("/top", PAGE), "-o", tmp_path / "top.wres")
    (tmp_path / "out.json").write_text("old")
    done = run_wres(
        "extract", tmp_path / "top.wres", "-o", tmp_path / "out.json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )  # fmt: skip
    assert done.returncode == 1
    assert done.stderr.startswith(f"error: {tmp_path / 'out.json'}")
    assert (tmp_path / "out.json").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.json", "top.wres"]


def test_a_closed_pipe_ends_it_quietly(site):
    command = subprocess.Popen(
        [*WRES, "extract", site.add("/top", PAGE)], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    command.stdout.close()
    assert command.stderr.read() == b""
    assert command.wait() == 1


def test_refusals_are_reported_as_such(site):
    challenge = "<title>Just a moment...</title><h1>Verify you are human</h1><p>Checking your browser before you go on.</p>"
    pages = [
        site.add("/forbidden", "<h1>No</h1>", status=403),
        site.url("/gone"),
        site.add("/challenge", challenge),
    ]
    forbidden, gone, challenged = (each.error for each in api.extract_many(pages))
    assert "403" in forbidden.message
    assert "404" in gone.message
    assert challenged.kind == "challenge"


UNRULY = {
    "built-ins": "JSON.stringify = JSON.parse = () => 1; Array.prototype.map = Array.prototype.push = null; Object.keys = Array.from = getComputedStyle = 0",
    "dialogs": "alert(1); confirm(2); prompt(3); onbeforeunload = () => 'stay'",
    "pop-up": "open('/other')",
    "download": "Object.assign(document.createElement('a'), { href: '/other', download: 'x' }).click()",
}


@pytest.mark.parametrize("way", UNRULY)
def test_an_unruly_page_gives_its_rows(site, online_browser, way):
    site.add("/other", "<p>Other")
    page = online_browser.render(
        site.add("/top", document(films(NAMES), after=f"<script>{UNRULY[way]}</script>"))
    ).page
    assert [item.title for item in api.extract(page).rankings[0].items] == NAMES


def test_what_the_user_sets_reaches_the_page(wres, site, tmp_path):
    state = tmp_path / "state.json"
    state.write_text(
        '{"cookies": [{"name": "member", "value": "7", "domain": "127.0.0.1", "path": "/", "expires": -1,'
        ' "httpOnly": false, "secure": false, "sameSite": "Lax"}], "origins": []}'
    )
    narrow = "<style>@media (max-width: 900px) { .film:nth-child(n+7) { display: none } }</style>"
    address = site.add(
        "/top", document(narrow + films(NAMES), after="<script>document.body.remove()</script>")
    )
    flags = [
        "--viewport",
        "880x700",
        "--locale",
        "de-AT",
        "--header",
        "X-Team: red",
        "--login-state",
        state,
        "--no-scripts",
    ]
    [line] = lines_of(wres("extract", address, *flags)[1])
    headers = site.requests[0].headers
    assert titles_in(line) == NAMES[:6]
    assert (headers["Accept-Language"][:5], headers["X-Team"], headers["Cookie"]) == (
        "de-AT",
        "red",
        "member=7",
    )


@pytest.mark.parametrize("header", ["Host: x", "Content-Length: 5", "Proxy-Connection: close"])
def test_a_header_that_no_browser_sends_is_refused(online_browser, site, header):
    name, value = header.split(": ")
    with pytest.raises(api.UsageError, match=f"{name}.*--header"):
        online_browser.render(site.add("/top", PAGE), api.BrowserOptions(headers={name: value}))


def test_a_proxy_carries_the_page(wres, site):
    site.add("http://films.example/top", PAGE)
    [line] = lines_of(wres("extract", "http://films.example/top", "--proxy", site.origin)[1])
    assert titles_in(line) == NAMES


def test_a_saved_page_fetches_nothing_unless_online(wres, site, tmp_path):
    (tmp_path / "top.html").write_text(document(films(NAMES), after=f'<img src="{site.url("/seen")}">'))
    assert wres("extract", tmp_path / "top.html")[0] == 0
    assert site.paths == []
    wres("extract", tmp_path / "top.html", "--online")
    assert site.paths == ["/seen"]


@pytest.mark.slow
def test_the_deepest_nesting_that_chromium_builds(wres, tmp_path):
    (tmp_path / "deep.html").write_text(document(films(NAMES) + "<div>" * 3000 + "bottom"))
    for name in ("deep.wres", "deep.json"):
        assert wres("capture", tmp_path / "deep.html", "-o", tmp_path / name)[0] == 0
        assert titles_in(lines_of(wres("extract", tmp_path / name)[1])[0]) == NAMES


def test_a_page_past_a_limit_is_refused(site, tmp_path):
    (tmp_path / "many.html").write_text(document("<p>x" * 500))
    with (
        Browser(api.BrowserOptions(max_elements=300)) as browser,
        pytest.raises(api.InputError, match="300") as refused,
    ):
        browser.render(site.add("/many", document("<p>x" * 500)))
    assert refused.value.kind == "too-large"
    with pytest.raises(api.InputError) as refused:
        api.extract(tmp_path / "many.html", options=api.BrowserOptions(max_bytes=1000))
    assert refused.value.kind == "too-large"
