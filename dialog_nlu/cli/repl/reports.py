"""What /why and /help show."""

from collections.abc import Iterator, Mapping
from os.path import relpath

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dialog_nlu.cli.explain import category_name, evidence_report, plain
from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.explanation import Verdict
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.values import each


def why_report(bot: Bot, reply: Reply) -> Group:
    """The rules first, and then the evidence for each word."""
    words = evidence_report(reply.analysis)
    return Group(*_rules(bot, reply), *((Text(), words) if words.renderables else ()))


def _rules(bot: Bot, reply: Reply) -> Iterator[RenderableType]:
    summary, winner, others = bot.explain(reply)
    if winner:
        yield _heading(bot, "✓", winner, "bold green")
        yield _indented(winner.reason + (f"; then {reply.error}" if reply.error else ""))
    else:
        yield plain(f"{summary[:1].upper()}{summary[1:]}.", "bold")
    for name, value in reply.slots.items():
        for slot in each(value):
            kind = f"{category_name(slot.type)} {slot.confidence:.0%}"
            yield _indented(f"{name} = {slot.value}{slot.unit or ''}  ({kind})", "cyan")
    if reply.state != "start":
        yield _indented(f"the state is now {reply.state}")
    for other in others:
        yield _heading(bot, "✗", other, "red")
        yield _indented(other.reason)


def _heading(bot: Bot, mark: str, verdict: Verdict, style: str) -> Text:
    place = f"{relpath(verdict.path, bot.folder)}:{verdict.line}"
    return Text.assemble(plain(f"{mark} {verdict.rule}", style), "  ", plain(place, "dim"))


def _indented(text: str, style: str = "") -> Padding:
    return Padding(plain(text, style), (0, 0, 0, 2), expand=False)


def help_report(summaries: Mapping[str, str]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", overflow="fold")
    grid.add_column(overflow="fold")
    for usage, summary in summaries.items():
        grid.add_row(plain(usage), plain(summary))
    return grid
