"""The public surface of whichever Wres is imported, as plain data that two releases can compare."""

import dataclasses
import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

import wres
from wres.api import Settings

EXPERIMENTS = Path(wres.__file__).parents[1] / "experiments"


def described():
    return {
        "python": python_names(),
        "commands": commands(),
        "specKeys": schema_keys("spec"),
        "resultKeys": schema_keys("results"),
        "specs": sorted(path.name for path in EXPERIMENTS.glob("*.json")),
    }


def python_names():
    """Each public name with its parameters in order, and its attributes."""
    features = import_module("wres.features")
    named = {name: getattr(wres, name) for name in wres.__all__} | {"features.feature": features.feature}
    return {
        name: {
            "parameters": _parameters(value),
            "settings": _settings(value),
            "attributes": _attributes(value),
        }
        for name, value in named.items()
    }


def _parameters(value):
    if not (inspect.isfunction(value) or dataclasses.is_dataclass(value)):
        return []
    return [
        {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
        for each in inspect.signature(value).parameters.values()
        if each.kind is not each.VAR_KEYWORD
    ]


def _settings(value):
    """The keywords that a function takes as `**settings`."""
    if not inspect.isfunction(value):
        return []
    last = list(inspect.signature(value).parameters.values())[-1]
    return list(Settings.__annotations__) if last.annotation == "Unpack[Settings]" else []


def _attributes(value):
    if not inspect.isclass(value):
        return []
    fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    return sorted({*fields, *(name for name in dir(value) if not name.startswith("_"))} - set(dir(Exception)))


def commands():
    """Each command with its flags, long and short, and whether each takes a value."""
    from wres.cli import exp, main

    found = dict(_commands("wres-exp", typer.main.get_command(exp.app)))
    for name in main.COMMANDS:
        root = typer.main.get_command(main.build_app([name]))
        found |= _commands(f"wres {name}", root.commands[name])
    return found | {"wres": _flags(root)}


def _commands(name, command):
    yield name, _flags(command)
    for part, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {part}", inner)


def _flags(command):
    return {
        flag: "switch" if each.is_flag else "value"
        for each in command.params
        if each.param_type_name == "option"
        for flag in (*each.opts, *each.secondary_opts)
    }


def key_paths(value, path=""):
    """Every key of a JSON value, as `rankings.items.title`."""
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, path)}
    if not isinstance(value, dict):
        return set()
    return {found for key, each in value.items() for found in (path + key, *key_paths(each, f"{path}{key}."))}


def schema_keys(name):
    """Every key that a published schema allows, in the same form."""
    schema = json.loads((EXPERIMENTS / f"{name}.schema.json").read_text(encoding="utf-8"))

    def keys(node, path):
        if "$ref" in node:
            yield from keys(schema["$defs"][node["$ref"].rpartition("/")[2]], path)
        for key, inner in node.get("properties", {}).items():
            yield path + key
            yield from keys(inner, f"{path}{key}.")
        for inner in (*node.get("anyOf", ()), *node.get("oneOf", ()), node.get("items")):
            if isinstance(inner, dict):
                yield from keys(inner, path)

    return sorted(set(keys(schema, "")))
