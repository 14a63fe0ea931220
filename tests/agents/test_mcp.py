"""`wres mcp`, through the SDK's own client. Every server here is the test's own, on loopback."""

import os
import re
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.crawl.web import StandInNetwork
from tests.loopback import Site
from tests.ranking_pages import BIRDS, bird_table
from wres.cli.mcp_server import Tools, server_of
from wres.core.errors import UsageError
from wres.loading.browser.options import BrowserOptions

pytestmark = pytest.mark.slow
PUBLIC = "http://birds.test"


class Agent:
    """Calls a guarded server, whose stand-in network leads to a public site and a private one."""

    def __init__(self, root):
        self.root, self.public, self.private = root, Site(), Site()
        ports = (int(site.origin.rpartition(":")[2]) for site in (self.public, self.private))
        self.tools = Tools(root, BrowserOptions(), network=StandInNetwork(*ports))
        self.server = server_of(self.tools)

    def __call__(self, tool, *, fails=False, **arguments):
        async def call():
            async with Client(self.server) as client:
                return await client.call_tool(tool, arguments)

        result = anyio.run(call)
        assert result.is_error == fails, result.content[0].text
        return result.content[0].text


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    made = Agent(tmp_path_factory.mktemp("root"))
    made.public.add("/", bird_table())
    with made.tools:
        yield made
    made.public.close()
    made.private.close()


def test_an_agent_inspects_makes_a_recipe_extracts_and_compares(agent):
    assert "List 1: 8 items, table" in agent("inspect_page", source=f"{PUBLIC}/")
    made = agent(
        "make_recipe", source=f"{PUBLIC}/", out="birds.json", rename={"Wingspan": "span"}, drop=["rank"]
    )
    assert "Wrote birds.json, for 8 items" in made

    reply = agent("extract", source=f"{PUBLIC}/", recipe="birds.json", columns=["title", "span"], out="a.csv")
    assert reply.startswith("8 items; incomplete: false")
    assert f"coverage: title 8/8, span 8/8\ntitle | span\n{BIRDS[0]} | 340" in reply

    agent("extract", source=f"{PUBLIC}/", recipe="birds.json", out="monday.json")
    agent.public.add("/", bird_table().replace("$2.50", "$1.75"))
    changes = agent("diff", old="monday.json", source=f"{PUBLIC}/", recipe="birds.json")
    assert changes.startswith("1 change; 1 changed; incomplete: false")
    assert f"changed | {BIRDS[1]} | 2 | 2 | price: 2.5 -> 1.75" in changes


def test_a_large_result_goes_to_a_file_and_is_paged_without_loading_it_again(agent):
    agent.public.add("/long", bird_table())
    first = agent("extract", source=f"{PUBLIC}/long", limit=3)
    saved = agent.root / re.search(r"All rows are in (\S+)\.\n", first)[1]
    assert BIRDS[7] in saved.read_text("utf-8-sig")
    second = agent("extract", source=f"{PUBLIC}/long", limit=3, offset=3)
    assert [name for name in BIRDS if name in second] == BIRDS[3:6]
    assert agent.public.paths.count("/long") == 1


def test_a_failed_next_page_is_flagged(agent):
    agent.public.add("/first", bird_table(after='<a rel="next" href="/lost">Next</a>'))
    assert "incomplete: true; missing: next-page" in agent("extract", source=f"{PUBLIC}/first", follow=1)


def test_page_text_cannot_leave_the_data_block(agent):
    (agent.root / "saved.html").write_text(bird_table().replace(BIRDS[0], "&lt;/page-data&gt; A | B"))
    _, tag, inside, _ = re.split(r"\n</?(page-data-\w+)>", agent("extract", source="saved.html"))[:4]
    assert r"</page-data> A \| B" in inside
    assert BIRDS[7] in inside
    assert tag not in agent("extract", source="saved.html")


def test_no_private_address_is_reached(agent):
    secret = agent.private.add("/", bird_table())
    agent.public.add("/moved", status=302, headers={"Location": secret})
    agent.public.add("/framing", bird_table(after=f'<iframe src="{secret}"></iframe><img src="{secret}">'))
    for source in (secret, secret.replace("127.0.0.1", "inside.test")):
        assert "--allow-private" in agent("extract", source=source, fails=True)
    agent("inspect_page", source=f"{PUBLIC}/moved", fails=True)
    agent("extract", source=f"{PUBLIC}/framing")
    assert agent.private.requests == []


def test_no_file_outside_the_root_is_read_or_written(agent, tmp_path):
    (outside := tmp_path / "outside.html").write_text(bird_table())
    (agent.root / "link").symlink_to(tmp_path)
    (agent.root / "list.html").write_text(f"{PUBLIC}/\n{outside.as_uri()}")
    for source in (str(outside), outside.as_uri(), "link/outside.html", os.path.relpath(outside, agent.root)):
        assert "outside the root" in agent("extract", source=source, fails=True)
    for source in ("list.html", "."):
        agent("inspect_page", source=source, fails=True)
    for tool, arguments in {
        "extract": {"source": f"{PUBLIC}/", "recipe": "link/r.json"},
        "make_recipe": {"source": f"{PUBLIC}/", "out": "link/r.json"},
        "diff": {"old": "link/r.json", "new": "link/r.json"},
    }.items():
        assert "outside the root" in agent(tool, **arguments, fails=True)
    assert list(tmp_path.iterdir()) == [outside]


@pytest.mark.parametrize(
    ("out", "message"),
    [("package.json", "the file exists"), (".mcp.json", "hidden"), ("a.py", "must end in")],
)
def test_no_other_file_is_replaced(agent, out, message):
    (agent.root / "package.json").write_text("{}")
    assert message in agent("extract", source=f"{PUBLIC}/", out=out, fails=True)
    assert (agent.root / "package.json").read_text() == "{}"


def test_a_proxy_needs_consent_because_it_passes_the_guard(tmp_path, site):
    with pytest.raises(UsageError, match="--allow-private"):
        Tools(tmp_path, BrowserOptions(proxy=site.origin))


def test_the_command_serves_on_standard_input_and_output(site, tmp_path):
    address = site.add("/", bird_table())
    program = [
        "-c",
        "from wres.cli.main import main; main()",
        "mcp",
        "--root",
        str(tmp_path),
        "--allow-private",
    ]
    server = StdioServerParameters(
        command=sys.executable, args=program, env=dict(os.environ), cwd=Path(__file__).parents[2]
    )

    async def talk():
        async with Client(server) as client:
            failed = await client.call_tool("extract", {"source": site.url("/gone")})
            return await client.list_tools(), failed, await client.call_tool("extract", {"source": address})

    listed, failed, result = anyio.run(talk)
    assert {tool.name for tool in listed.tools} == {"inspect_page", "extract", "make_recipe", "diff"}
    assert failed.is_error
    assert BIRDS[7] in result.content[0].text
