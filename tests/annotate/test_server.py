import http.client
import json
import signal
import subprocess

import psutil
import pytest

from tests.commands.running import WRES
from tests.film_pages import document, films, titles
from wres.workbench.annotate.http_server import MAX_BODY_BYTES, serving
from wres.workbench.annotate.store import Queue, Store, Waiting

ORIGIN = "chrome-extension://test"


@pytest.mark.parametrize(
    ("changed", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": None}, 403),
        ({"Host": "rebound.example"}, 403),
        ({"Authorization": "Bearer guess"}, 401),
        ({"Authorization": None}, 401),
        ({"Content-Length": str(MAX_BODY_BYTES + 1)}, 413),
    ],
)
def test_only_the_extension_is_heard(changed, status):
    heard = []
    with serving({"/save": heard.append}, ORIGIN) as server:
        assert server.server_address[0] == "127.0.0.1"
        headers = {"Origin": ORIGIN, "Authorization": f"Bearer {server.token}"} | changed
        connection = http.client.HTTPConnection(*server.server_address)
        connection.request("POST", "/save", b"{}", {name: value for name, value in headers.items() if value})
        reply = connection.getresponse()
        assert (reply.status, reply.getheader("Access-Control-Allow-Origin")) == (status, None)
        json.load(reply)
    assert heard == [b"{}"] * (status == 200)


def test_the_least_confident_page_is_first(tmp_path):
    pages = [Waiting(f"https://a.example/{sure}", "", sure) for sure in (0.9, None, 0.2)]
    assert [each.confidence for each in Queue(pages, Store(tmp_path)).waiting()] == [0.2, 0.9, None]


@pytest.mark.parametrize("flag", ["--serve", "--headless"])
def test_ctrl_c_ends_the_command_and_its_browser(tmp_path, site, flag):
    url = site.add("/", document(films(titles(5))))
    command = [*WRES, "annotate", url, "--out", tmp_path / "labels", flag]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith(("Once:", "Label pages"))
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        try:
            out, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, "")
    assert "Saved 0 pages" in out
    assert [each for each in psutil.wait_procs(family, 20)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
