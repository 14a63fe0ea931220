"""The build hook: compiles java/, and puts it, the dataset and the specs inside the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = ("datasets", "experiments", "java/src", "java/build.py")


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        jar = self._compiled()
        if version == "editable":
            # A checkout finds these beside the package; copies would go stale.
            return
        paths = [Path(self.root, name) for name in BUNDLED] + ([jar] if jar else [])
        for path in paths:
            build_data["force_include"][str(path)] = f"wres/bundled/{path.relative_to(self.root).as_posix()}"

    def _compiled(self) -> Path | None:
        java = Path(self.root, "java")
        build = runpy.run_path(str(java / "build.py"))
        try:
            return build["build_jar"](java / "build")
        except build["NoCompiler"] as error:
            # Extracting needs no Java. The first command that does compiles the bundled sources.
            self.app.display_warning(str(error))
            return None
