"""`wres mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import FeatureFile, KnowledgeFiles, ModelFile
from wres.cli.browser_options import with_browser_options
from wres.core.errors import SetupError
from wres.loading.browser.options import BrowserOptions


# A header would go to whichever site the agent names.
@with_browser_options(omit=("follow", "header"))
def mcp(
    options: BrowserOptions,
    root: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The tools read and write files only under this folder.")
    ] = Path(),
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Let the tools reach localhost and private networks.")
    ] = False,
    model: ModelFile = None,
    features: FeatureFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Serve Wres to a coding agent over the Model Context Protocol, on standard input and output."""
    if not find_spec("mcp"):
        raise SetupError("`wres mcp` needs the MCP SDK. Run `pip install mcp`.")
    from wres.cli.mcp_server import Tools, server_of

    with Tools(root, options, allow_private=allow_private, model=model, features=features, kb=kb) as tools:
        server_of(tools).run("stdio")
