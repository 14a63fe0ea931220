"""A report's plots, as SVG text. The same figures give the same bytes."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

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
