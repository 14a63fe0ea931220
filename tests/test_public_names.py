import pkgutil
import re
from pathlib import Path

import wres


def test_no_module_hides_a_public_name():
    assert {module.name for module in pkgutil.iter_modules(wres.__path__)} & set(wres.__all__) == set()


def test_each_public_name_exists_and_is_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    for name in wres.__all__:
        assert getattr(wres, name).__name__ == name
        assert re.search(rf"`(await )?{name}\b", manual), name
