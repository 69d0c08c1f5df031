"""A report as one picture. Needs the `plot` extra."""

import io
import warnings
from itertools import islice

import matplotlib
import matplotlib_fontja  # noqa: F401  Importing it selects a font that has Japanese.
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dialog_nlu.evaluation.report import Figures, Report, named

_MOST_ROWS = 20
_MOST_LABELS = 25
_LONGEST_LABEL = 18
_BLUE, _GREY = "#2166ac", "#b8b8b8"


def _short(label: str) -> str:
    label = "".join(letter for letter in label if letter.isprintable())
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _bars(axes: Axes, title: str, table: dict[str, Figures]) -> None:
    rows = dict(islice(table.items(), _MOST_ROWS))
    places = np.arange(len(rows))
    for field, shift, colour in (("baseline", -0.2, _GREY), ("accuracy", 0.2, _BLUE)):
        axes.barh(places + shift, [row[field] for row in rows.values()], 0.4, color=colour, label=field)
    axes.set_yticks(places, [f"{_short(name)} ({row['count']:,})" for name, row in rows.items()])
    axes.set(title=title, xlim=(0, 100), xlabel="right (%)", ylim=(len(rows) - 0.4, -0.6))


def _calibration(axes: Axes, report: Report) -> None:
    bands = report.calibration.values()
    field = "confidence" if report.task == "categories" else "weight"
    axes.plot([band[field] for band in bands], [band["accuracy"] for band in bands], "o-", color=_BLUE, clip_on=False)
    for band in bands:
        point = (band[field], band["accuracy"])
        axes.annotate(f"{band['count']:,}", point, xytext=(2, -13), textcoords="offset points", fontsize=8)
    axes.set(title="Calibration, with the words in each band", ylim=(0, 100), ylabel="right (%)")
    if report.task == "categories":
        axes.plot([0, 100], [0, 100], "--", color=_GREY)
        axes.set(xlim=(0, 100), xlabel="confidence (%)")
    else:
        axes.set(xlabel="weight of the strongest rule")


def _confusion(axes: Axes, confusion: dict[str, dict[str, int]]) -> None:
    golds = list(islice(confusion, _MOST_LABELS))
    answers = list(dict.fromkeys([*golds, *(answer for gold in golds for answer in confusion[gold])]))[:_MOST_LABELS]
    counts = np.array([[confusion[gold].get(answer, 0) for answer in answers] for gold in golds])
    totals = np.array([[sum(confusion[gold].values())] for gold in golds])
    if (rest := totals - counts.sum(axis=1, keepdims=True)).any():
        counts, answers = np.hstack([counts, rest]), [*answers, "(any other)"]
    shares = counts / totals
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, str(counts[row, column]), ha="center", va="center", fontsize=7, color=colour)
    axes.set_xticks(range(len(answers)), [_short(named(answer)) for answer in answers], rotation=90, fontsize=8)
    axes.set_yticks(range(len(golds)), [_short(named(gold)) for gold in golds], fontsize=8)
    axes.set(title="Confusion", xlabel="answer", ylabel="gold")


def render_png(report: Report) -> bytes:
    # A word such as $5$ is no formula, and an emoji that the font lacks is no cause for a warning.
    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((14, 12), dpi=110, layout="constrained")
        (by_type, by_word), (calibration, confusion) = figure.subplots(2, 2)
        _bars(by_type, "By strongest evidence", report.by_type)
        _bars(by_word, "By word, commonest first", report.by_word)
        _calibration(calibration, report)
        _confusion(confusion, report.confusion)
        title = "{accuracy}% of {count:,} right; baseline {baseline}%".format_map(report.groups["all"])
        figure.suptitle(f"{report.task.capitalize()}: {title}", fontsize=15)
        figure.legend(*by_type.get_legend_handles_labels(), loc="outside upper right", ncols=2)
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
    return picture.getvalue()
