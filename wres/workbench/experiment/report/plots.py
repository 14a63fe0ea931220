"""A report's plots, as SVG text. The same figures give the same bytes."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from wres.core.escaping import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _ORANGE, _GREY = "#1558b0", "#d9730d", "#aab2bf"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wres",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ee",
    "legend.frameon": False,
}
_WIDTH, _ROW = 6.0, 0.22


def _svg(draw: Callable[..., None], axes: Sequence[str], height: float) -> str:
    """`draw` gets a panel for each name of an x axis."""
    # Here, so that a report without a plot does not wait for it.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    text = io.StringIO()
    with rc_context(_STYLE):
        figure = Figure(figsize=(_WIDTH + 1.5 * (len(axes) - 1), height))
        room = {"left": 0, "right": 1, "bottom": 0, "top": 1, "wspace": 0.08}
        [panels] = figure.subplots(1, len(axes), sharey=True, squeeze=False, gridspec_kw=room)
        for panel, axis in zip(panels, axes, strict=True):
            panel.set_xlabel(axis)
            panel.grid(True)
        draw(*panels)
        figure.savefig(text, format="svg", bbox_inches="tight", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _name_rows(axes: "Axes", names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), list(map(printable, names)))
    axes.set_ylim(len(names) - 0.4, -0.6)


def published_against_measured(
    names: Sequence[str], panels: Mapping[str, tuple[list[float], list[float]]]
) -> str:
    """A line for each name. A scatter plot would pile the names on each other."""

    def draw(*all_axes: "Axes") -> None:
        places = range(len(names))
        for axes, (published, measured) in zip(all_axes, panels.values(), strict=True):
            axes.hlines(places, published, measured, color=_GREY)
            axes.plot(
                published, places, "o", color=_ORANGE, fillstyle="none", markersize=8, label="published"
            )
            axes.plot(measured, places, "o", color=_BLUE, markersize=5, label="measured")
        all_axes[0].legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
        _name_rows(all_axes[0], names)

    return _svg(draw, list(panels), _ROW * (len(names) + 1))


def intervals(rows: Sequence[tuple[str, float, float, float]], axis: str) -> str:
    """A line for each (name, value, low, high), and one at zero."""
    names, values, lows, highs = zip(*rows, strict=True)

    def draw(axes: "Axes") -> None:
        axes.axvline(0, color="black", linewidth=0.8)
        axes.hlines(range(len(rows)), lows, highs, color=_BLUE)
        axes.plot(values, range(len(rows)), "o", color=_BLUE, markersize=5)
        _name_rows(axes, names)

    return _svg(draw, [axis], _ROW * (len(rows) + 1))


def ranges(rows: Sequence[tuple[str, Sequence[float], float | None]], axis: str) -> str:
    """A line for each (name, measured values, published value)."""

    def draw(axes: "Axes") -> None:
        for at, (_, values, published) in enumerate(rows):
            axes.hlines(at, min(values), max(values), color=_GREY)
            measured = axes.plot(values, [at] * len(values), "|", color=_BLUE)
            circle = axes.plot(np.array([published], float), [at], "o", color=_ORANGE, fillstyle="none")
        names = ["one set of pages", "published"][: 1 + any(row[2] is not None for row in rows)]
        axes.legend(
            (measured + circle)[: len(names)], names, loc="lower left", bbox_to_anchor=(0, 1), ncols=2
        )
        _name_rows(axes, [name for name, *_ in rows])

    return _svg(draw, [axis], _ROW * (len(rows) + 1))


def critical_difference(names: Sequence[str], ranks: Sequence[float], difference: float, differ: bool) -> str:
    """Demšar's diagram, of ranks in ascending order. Unless they `differ`, one bar joins them all."""
    last = [sum(rank - low < difference or not differ for rank in ranks) - 1 for low in ranks]
    bars = [(at, end) for at, end in enumerate(last) if end > at and end not in last[:at]]
    half, first_name = (len(names) + 1) // 2, 1 + len(bars) / 2

    def draw(axes: "Axes") -> None:
        for at, (name, rank) in enumerate(zip(names, ranks, strict=True)):
            is_left = at < half
            y, edge = first_name + (at if is_left else len(names) - 1 - at), 1 if is_left else len(names)
            axes.plot([rank, rank, edge], [0, y, y], color="black", linewidth=0.7, clip_on=False)
            axes.text(
                edge,
                y,
                f"\xa0{printable(name)} ({rank:.2f})\xa0",
                ha="right" if is_left else "left",
                va="center",
            )
        for level, (start, end) in enumerate(bars, 1):
            axes.hlines(level / 2, ranks[start], ranks[end], color=_BLUE, linewidth=3, capstyle="projecting")
        axes.plot([1, 1 + difference], [-2.6, -2.6], "|-", color=_ORANGE, clip_on=False)
        axes.text(1, -3, f"critical difference: {difference:.2f}")
        axes.set(xlim=(1, len(names)), ylim=(first_name + half, 0), yticks=[])
        axes.set_xticks(range(1, len(names) + 1, 1 + len(names) // 25))
        axes.xaxis.set(ticks_position="top", label_position="top")
        axes.spines[["left", "bottom"]].set_visible(False)
        axes.spines["top"].set_visible(True)
        axes.grid(False)

    return _svg(draw, ["mean rank"], _ROW * (first_name + half))


def curves(
    lines: Mapping[str, Sequence[tuple[float, float]]], x_axis: str, y_axis: str, style: str = "o-"
) -> str:
    """`style` is matplotlib's: points, lines or both."""

    def draw(axes: "Axes") -> None:
        drawn = [
            axes.plot(*zip(*points, strict=True), style, markersize=3, linewidth=1)[0]
            for points in lines.values()
        ]
        axes.legend(drawn, list(map(printable, lines)), loc="upper left", bbox_to_anchor=(1, 1))
        axes.set_ylabel(y_axis)

    return _svg(draw, [x_axis], 3)
