"""A model: named predictors, what they were trained for, and the file (`.wresmodel`) that holds them."""

import json
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.errors import SetupError, UsageError
from wres.features.registry import FeatureSet
from wres.learning.dataset.table import Attribute
from wres.learning.model.archive import pack_array, read_members, unpack_array, write_members
from wres.learning.model.boosting import BoostedTrees
from wres.learning.model.forest import Forest
from wres.learning.model.network import Network
from wres.learning.model.predictor import Predictor

SUFFIX = ".wresmodel"
FORMAT = "wres-model"
# Version 2 added boosted trees and networks.
VERSION = 2
STORAGES: dict[str, Any] = {"forest": Forest, "boosted": BoostedTrees, "network": Network}
MANIFEST = "model.json"
# The package that pins Weka's version. Java serialisations do not carry over between versions.
WEKA_PACKAGE = "python-weka-wrapper3"
RETRAIN = "Train it again with this version of Wres."


def installed_versions() -> dict[str, str]:
    return {package: version(package) for package in ("wres", WEKA_PACKAGE)}


@dataclass(frozen=True, eq=False)
class Model:
    # What it decides: `ranking` or `relevancy`.
    kind: str
    feature_set: str
    predictors: Mapping[str, Predictor]
    # Raised whenever a feature keeps its name but changes its meaning.
    feature_version: int = 1
    # Any JSON: thresholds, the number of pages learned from.
    notes: Mapping[str, Any] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=installed_versions)
    # For messages: the file that it came from.
    name: str = "the model"
    # A user's features, which `notes` names. They are code, so no file holds them.
    own_features: FeatureSet | None = None

    def given(self, features: FeatureSet | None) -> "Model":
        """With the features that it was trained with. Refuses any others."""
        features, needed = features or self.own_features, self.notes.get("features", [])
        if missing := [name for name in needed if not features or name not in features.names]:
            raise UsageError(
                f"{self.name}: it needs the features {', '.join(missing)}. Name their file with --features."
            )
        if features and not needed:
            raise UsageError(
                f"{self.name} reads no features of yours. Make one with `wres train --features`."
            )
        return replace(self, own_features=features) if features else self

    def expect(self, kind: str, feature_set: str, feature_version: int = 1) -> None:
        """Refuse a model that was trained for another job or on other features."""
        _expect_kind(self, kind)
        if (self.feature_set, self.feature_version) != (feature_set, feature_version):
            raise UsageError(
                f"{self.name}: trained on feature set {self.feature_set} version {self.feature_version}, "
                f"but this Wres computes {feature_set} version {feature_version}. {RETRAIN}"
            )

    def predictor(self, name: str, attributes: Sequence[Attribute | str]) -> Predictor:
        """The named predictor, if it was trained on just these attributes. A string is a numeric one."""
        if name not in self.predictors:
            raise UsageError(f"{self.name}: it has no predictor named {name}. {RETRAIN}")
        predictor = self.predictors[name]
        computed = tuple(Attribute(each) if isinstance(each, str) else each for each in attributes)
        if computed != predictor.attributes:
            difference = _difference(predictor.attributes, computed)
            raise UsageError(f"{self.name}: its predictor {name} {difference}. {RETRAIN}")
        return predictor


def _difference(learned: Sequence[Attribute], computed: Sequence[Attribute]) -> str:
    learned_names, computed_names = ([each.name for each in side] for side in (learned, computed))
    if gone := [name for name in learned_names if name not in computed_names]:
        return f"needs the feature {gone[0]}, which this Wres does not compute"
    if new := [name for name in computed_names if name not in learned_names]:
        return f"does not know the feature {new[0]}"
    if changed := [each.name for each in computed if each not in learned]:
        return f"knows other values of the feature {changed[0]}"
    return "has its features in another order"


def _expect_kind(model: Model, kind: str) -> None:
    if model.kind != kind:
        raise UsageError(f"{model.name}: a {model.kind} model, where a {kind} model is needed. Name one.")


def default_path(kind: str) -> Path:
    return Path(__file__).with_name("defaults") / f"{kind}{SUFFIX}"


@cache
def default_model(kind: str) -> Model:
    if not (path := default_path(kind)).is_file():
        raise SetupError(f"the default {kind} model is missing from {path.parent}. Install Wres again.")
    return load_model(path, kind)


def save_model(model: Model, path: Path) -> None:
    members: dict[str, bytes] = {}
    described = {}
    for name, predictor in model.predictors.items():
        if not isinstance(predictor.learned, bytes):
            for part, array in predictor.learned.to_arrays().items():
                members |= pack_array(f"{name}/{part}", array)
        else:
            members[f"{name}/classifier.ser"] = predictor.learned
        described[name] = {
            "classifier": predictor.classifier,
            "storage": next(
                (key for key, kind in STORAGES.items() if type(predictor.learned) is kind), "java"
            ),
            "attributes": [[each.name, each.values] for each in predictor.attributes],
            "classes": predictor.classes,
        }
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "kind": model.kind,
        "featureSet": model.feature_set,
        "featureVersion": model.feature_version,
        "versions": dict(model.versions),
        "notes": dict(model.notes),
        "predictors": described,
    }
    write_members({MANIFEST: json.dumps(manifest).encode(), **members}, path)


def load_model(path: Path | str, kind: str | None = None) -> Model:
    """Read a model file. This starts no JVM and runs nothing that is in the file."""
    try:
        members = read_members(Path(path))
        model = _model(json.loads(members[MANIFEST]), members, str(path))
    except FileNotFoundError:
        raise UsageError(f"{path}: no such model file. Make one with `wres train`.") from None
    except (
        *(OSError, EOFError, RuntimeError, MemoryError, zipfile.BadZipFile, zlib.error),
        *(ValueError, KeyError, IndexError, TypeError, AttributeError),
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise UsageError(f"{path}: not a whole Wres model ({cause}). Make one with `wres train`.") from None
    if kind is not None:
        _expect_kind(model, kind)
    return model


def _model(manifest: Any, members: Mapping[str, bytes], name: str) -> Model:
    if manifest["format"] != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    if manifest["version"] not in range(1, VERSION + 1):
        raise UsageError(
            f"{name}: model version {manifest['version']} is unknown to this Wres, "
            f"which reads versions up to {VERSION}. {RETRAIN}"
        )
    predictors = {key: _predictor(key, entry, members) for key, entry in manifest["predictors"].items()}
    trained_with = manifest["versions"][WEKA_PACKAGE]
    needs_java = any(isinstance(each.learned, bytes) for each in predictors.values())
    if needs_java and trained_with != version(WEKA_PACKAGE):
        raise UsageError(
            f"{name}: trained with {WEKA_PACKAGE} {trained_with}, "
            f"but {version(WEKA_PACKAGE)} is installed. {RETRAIN}"
        )
    return Model(
        kind=manifest["kind"],
        feature_set=manifest["featureSet"],
        predictors=predictors,
        feature_version=manifest["featureVersion"],
        notes=dict(manifest["notes"]),
        versions=dict(manifest["versions"]),
        name=name,
    )


def _predictor(name: str, entry: Any, members: Mapping[str, bytes]) -> Predictor:
    attributes = tuple(Attribute(key, values and tuple(values)) for key, values in entry["attributes"])
    classes = tuple(entry["classes"])
    if entry["storage"] == "java":
        return Predictor(attributes, classes, entry["classifier"], members[f"{name}/classifier.ser"])
    parts = (re.fullmatch(rf"{re.escape(name)}/(\w+)\.codes\.npy", member) for member in members)
    arrays = {part[1]: unpack_array(f"{name}/{part[1]}", members) for part in parts if part}
    learned = STORAGES[entry["storage"]].from_arrays(arrays)
    predictor = Predictor(attributes, classes, entry["classifier"], learned)
    value_counts = arrays.get("value_counts", np.zeros(learned.shape[0]))
    if learned.shape[1] != len(classes) or not np.array_equal(value_counts, predictor.value_counts):
        raise ValueError(f"the {entry['storage']} of {name} does not fit its attributes and classes")
    return predictor
