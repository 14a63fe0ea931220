"""`wres-exp new`, `validate`, `list`, `schema`, `folds` and `freeze`: specs, and what follows from one."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.workbench.running import SpecName


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder to write. It is created if needed.")
    ] = Path("my_experiment"),
) -> None:
    """Write a working spec and a feature file to start from."""
    from wres.workbench.experiment.spec_files import write_starter

    spec, features = write_starter(folder)
    print(f"Put your features in {features}, then run: wres-exp run {shlex.quote(str(spec))}")


def validate(spec: SpecName) -> None:
    """Check a spec, its data, its features and its options, without training anything."""
    from wres.workbench.experiment.spec_files import load_spec

    loaded = load_spec(spec)
    print(f"{spec} is valid. {loaded.task.check(loaded.spec, loaded.folder)}".strip())


def list_all() -> None:
    """Show the bundled specs, the feature sets and the classifiers."""
    import textwrap

    from wres.core.documents import read_json
    from wres.features.sets import BUNDLED, feature_set
    from wres.learning.weka.classifiers import THESIS_CLASSIFIERS, known_classifiers
    from wres.workbench.experiment.spec_files import bundled_specs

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
    entry(
        "scikit-learn's", "any, by its import path, such as sklearn.ensemble.HistGradientBoostingClassifier"
    )


def schema(
    results: Annotated[
        bool, typer.Option("--results", help="Print the schema of results.json instead.")
    ] = False,
) -> None:
    """Print the JSON Schema of a spec."""
    from wres.workbench.experiment.spec_files import results_schema, spec_schema

    print(json.dumps(results_schema() if results else spec_schema(), indent=1))


def folds(
    spec: SpecName,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="The file to write, as gzipped JSON.")
    ],
    validation: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Which of the spec's validations to save.", show_default="the first"
        ),
    ] = None,
) -> None:
    """Save the folds of a spec, for the validation kind `saved` and for other tools."""
    from wres.workbench.experiment.commands import save_folds

    save_folds(spec, validation, out)
    print(f'Use them with "validation": {json.dumps({"kind": "saved", "file": out.name})}')


def freeze(
    spec: SpecName,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A new folder for the tables.")],
) -> None:
    """Write the table of each draw as ARFF, and print the command that runs Weka on it."""
    from wres.workbench.experiment.commands import freeze_tables

    print(freeze_tables(spec, out))
