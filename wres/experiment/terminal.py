"""Rows of the results as the terminal shows them. Names and reasons stay plain text."""

from rich.text import Text

from wres.experiment.results import Result


def result_line(result: Result) -> Text:
    line = Text(printable(f"{result.classifier:<21} "))
    if result.status in ("failed", "timeout"):
        return line.append(printable(f"{result.status} ({subject(result)}): {result.reason}"), style="red")
    figures = f"{result.percent_correct:6.2f}% correct  macro F1 {result.macro_f1:.3f}"
    return line.append(figures).append(printable(f"  {subject(result)}"), style="dim")


def subject(result: Result) -> str:
    parts = [result.feature_set, result.validation]
    if result.training_share < 1:
        parts.append(f"{result.training_share:.0%} of the training pages")
    if result.ranking_type:
        parts.append(f"{result.ranking_type} by {'its own' if result.own_type_only else 'the common'} model")
    return ", ".join(parts)


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
