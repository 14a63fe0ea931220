"""The spec and the feature file that `wres-exp new` writes."""

import json
import re
from pathlib import Path

from wres.core.errors import UsageError
from wres.core.files import write_atomically

FEATURE_FILE = "my_features.py"
_FEATURES = '''"""Your own features. Each returns one value for every element of a page, in document order."""

import numpy as np

from wres.features import Column
from wres.features import feature
from wres.page.page import Page


@feature("mine")
def sibling_count(page: Page) -> Column:
    """How many children the element's parent has."""
    return np.bincount(page.parent + 1)[page.parent + 1]


@feature("mine")
def share_of_parent_width(page: Page) -> Column:
    """The element's width over its parent's."""
    return page.boxes.width / np.maximum(page.boxes.width[page.parent], 1)


@feature("mine", values=["no", "yes"])
def inside_link(page: Page) -> Column:
    """A nominal feature returns the words that it lists."""
    return np.where(page.ancestor_count(page.tags == "a") > 0, "yes", "no")
'''


def write_starter(target: Path) -> tuple[Path, Path]:
    """`target` is a folder, or the spec's own name. Nothing that exists is replaced."""
    spec_path = target if target.suffix.lower() == ".json" else target / "spec.json"
    features_path = spec_path.with_name(FEATURE_FILE)
    for path in (spec_path, features_path):
        if path.exists():
            raise UsageError(f"{path} exists already. Choose another folder.")
    spec = {
        "name": re.sub(r"\.json$", "", target.resolve().name, flags=re.IGNORECASE),
        "description": "Do my features beat the thesis's on unseen sites?",
        "dataset": {"pages": "bundled", "maxItemsPerPage": 12},
        "features": [FEATURE_FILE],
        "featureSets": ["thesis", f"thesis+{features_path.stem}"],
        "balance": {"draws": 1, "seed": 1},
        "validation": {"kind": "by-site", "folds": 10, "seed": 1},
        "classifiers": ["J48", "RandomForest"],
    }
    members = (f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in spec.items())
    write_atomically(features_path, _FEATURES)
    write_atomically(spec_path, "{\n" + ",\n".join(members) + "\n}\n")
    return spec_path, features_path
