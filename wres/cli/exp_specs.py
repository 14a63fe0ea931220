"""`wres-exp new`, `validate`, `list`, `schema`, `folds` and `freeze`: specs, and what follows from one."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.exp_run import SpecName
from wres.core.errors import UsageError


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is not there.")] = Path(
        "my_experiment"
    ),
) -> None:
    """Write a working spec and a feature file to start from."""
    from wres.experiment.starter import write_starter

    spec, features = write_starter(folder)
    print(f"Put your features in {features}, then run: wres-exp run {shlex.quote(str(spec))}")


def validate(spec: SpecName) -> None:
    """Check a spec, its data, its features and its options, without training anything."""
    from wres.experiment.spec_file import load_spec

    loaded = load_spec(spec)
    found = loaded.task.check(loaded.spec, loaded.path.parent) if hasattr(loaded.task, "check") else ""
    print(f"{spec} is valid. {found}".strip())


def list_all() -> None:
    """Show the bundled specs, the feature sets and the classifiers."""
    import textwrap

    from wres.experiment.json_text import read_json
    from wres.experiment.spec_file import bundled_specs
    from wres.features.sets import BUNDLED, feature_set
    from wres.weka.classifiers import THESIS_CLASSIFIERS, known_classifiers

    def entry(name: str, text: str) -> None:
        print(textwrap.fill(text, 100, initial_indent=f"  {name:<22}", subsequent_indent=" " * 24))

    print("Specs")
    for path in bundled_specs():
        entry(path.name, read_json(path).get("description", "-"))
    print("\nFeature sets")
    for features in map(feature_set, BUNDLED):
        entry(features.name, f"{len(features)} features: {', '.join(features.families)}")
    print("\nClassifiers")
    entry("the thesis's", ", ".join(THESIS_CLASSIFIERS))
    entry("Weka's others", ", ".join(name for name in known_classifiers() if name not in THESIS_CLASSIFIERS))


def schema(
    results: Annotated[bool, typer.Option("--results", help="That of results.json instead.")] = False,
) -> None:
    """Print the JSON Schema of a spec."""
    from wres.experiment.schemas import results_schema, spec_schema

    print(json.dumps(results_schema() if results else spec_schema(), indent=1))


def folds(
    spec: SpecName,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="Gzipped JSON.")],
    validation: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which of the spec's.", show_default="the first")
    ] = None,
) -> None:
    """Save the folds of a spec, for the validation kind `saved` and for other tools."""
    from wres.experiment.inputs import load_inputs
    from wres.experiment.plan import cut_folds
    from wres.experiment.saved_folds import write_folds
    from wres.experiment.spec_file import load_classification_spec, suggestion

    loaded = load_classification_spec(spec)
    named = {each.label: each for each in loaded.spec.validation}
    if (chosen := named.get(validation or next(iter(named)))) is None:
        raise UsageError(f"{spec} has no validation {validation!r}. {suggestion(str(validation), named)}")
    if chosen.test:
        raise UsageError("a separate test set has no folds to save. Share its file.")
    columns = load_inputs(loaded.spec, loaded.path.parent).columns[0]
    write_folds(out, columns.draws, cut_folds(chosen, columns, loaded.path.parent))
    print(f'Use them with "validation": {json.dumps({"kind": "saved", "file": out.name})}')


def freeze(
    spec: SpecName, out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A new folder.")]
) -> None:
    """Write the table of each draw as ARFF, for a spec's `frozen` and for Weka itself."""
    from wres.experiment.frozen import Manifest, write_frozen
    from wres.experiment.inputs import load_inputs
    from wres.experiment.spec_file import load_classification_spec

    loaded = load_classification_spec(spec)
    inputs = load_inputs(loaded.spec, loaded.path.parent)
    if len(inputs.columns) > 1 or inputs.summary.balanced_training_only:
        raise UsageError(
            f"{spec}: frozen tables have one feature set and no 'trainingOnly'. Change the spec."
        )
    [columns] = inputs.columns
    max_items = loaded.spec.dataset.max_items_per_page
    write_frozen(
        out,
        Manifest(feature_set=columns.name, max_items_per_page=max_items, dataset=inputs.summary),
        columns.draws,
    )
    print(f"{len(columns.draws)} tables of {len(columns.draws[0]):,} rows are in {out}.")
