"""Showing an analysis, and the evidence behind it, in a terminal."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dialog_nlu.cli.output import printable
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import describe
from dialog_nlu.model import Analysis, Evidence, Word
from dialog_nlu.senses.definitions import in_words

UNKNOWN_STYLE = "bold yellow"
_WIDTH_WHEN_PIPED = 200
_UNCONDITIONAL_RULES = {"default": "its default sense", "chat": "its usual sense in conversation"}


def plain_console() -> Console:
    """A console that reads no markup or emoji codes in what it prints."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_WHEN_PIPED
    return console


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def category_name(category: str) -> str:
    return f"{category} {categories()[category].japanese}" if category in categories() else category


def _sense(word: Word) -> str:
    if word.sense:
        return in_words(word.sense)
    return f"a kind of {describe(word.concept)}" if word.concept else ""


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{chance:.0%}"


def word_table(analysis: Analysis) -> Table:
    table = Table(
        "word", "lemma", "pos", "category", "conf.", "sense", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False
    )
    for column in table.columns:
        column.overflow = "fold"
    for word in analysis.words:
        style = UNKNOWN_STYLE if word.unknown else "" if word.sense or word.category else "dim"
        pos = f"unknown {word.pos}" if word.unknown else word.pos
        cells = (
            word.text,
            word.lemma,
            pos,
            category_name(word.category or ""),
            _percent(word.confidence),
            _sense(word),
        )
        table.add_row(*(plain(cell) for cell in cells), style=style)
    return table


def _cues(details: Mapping[str, Any]) -> str:
    return ", ".join(f"{cue.replace(':', ' ', 1).strip()} {weight:+.1f}" for cue, weight in details["cues"].items())


def _example(details: Mapping[str, Any]) -> str:
    votes = f", {details['vote']:.0%} of the votes" if "vote" in details else ""
    return "{example}\n{word} is {category}; similarity {similarity:.2f}".format_map(details) + votes


def _rule(details: Mapping[str, Any]) -> str:
    shared = f", shared by {describe(details['shared_by']).partition(' < ')[0]}" if "shared_by" in details else ""
    return _UNCONDITIONAL_RULES.get(details["type"]) or f"{details['rule']} ({details['type']}{shared})"


def _any_details(details: Mapping[str, Any]) -> str:
    shown = {
        name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
        for name, value in details.items()
    }
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items() if value is not None)


_DESCRIBERS: dict[str, Callable[[Mapping[str, Any]], str]] = {"cues": _cues, "example": _example, "rule": _rule}


def _describe(reason: Evidence) -> Text:
    describer = next((describer for field, describer in _DESCRIBERS.items() if field in reason.details), _any_details)
    return Text(printable(describer(reason.details), keep="\n"))


def _explained_word(word: Word) -> Iterator[RenderableType]:
    title = plain(word.text if word.category else word.lemma, UNKNOWN_STYLE if word.unknown else "bold")
    if word.category:
        title.append(plain(f"  {category_name(word.category)} {_percent(word.confidence)}", "not bold default"))
    if word.unknown:
        title.append(f"  unknown {word.pos}", "not bold")
    if word.alternatives:
        others = ", ".join(f"{name} {_percent(chance)}" for name, chance in word.alternatives[:3])
        title.append(plain(f"  (or {others})", "not bold dim default"))
    yield title
    grid = Table.grid(padding=(0, 2))
    grid.add_column(justify="right", style="cyan", no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for reason in word.evidence:
        if round(reason.weight, 2) or "cues" not in reason.details:  # Cues that moved nothing explain nothing.
            grid.add_row(f"{reason.weight:+.2f}", reason.kind, _describe(reason))
    if sense := _sense(word):
        grid.add_row("", "sense" if word.sense else "concept", plain(sense))
    if grid.rows:
        yield Padding(grid, (0, 0, 0, 2), expand=False)


def evidence_report(analysis: Analysis) -> Group:
    """Why each word got its category and sense, the unknown words first."""
    decided = sorted(
        (word for word in analysis.words if word.evidence or word.unknown), key=lambda word: not word.unknown
    )
    return Group(*(part for word in decided for part in _explained_word(word)))
