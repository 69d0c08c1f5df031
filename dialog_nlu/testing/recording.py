"""Writing what a bot did into scripts: bringing one up to date, and making one from a chat."""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime

from dialog_nlu.dialogue.definition import START
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.errors import FileError
from dialog_nlu.testing.checks import reply_lines
from dialog_nlu.testing.notation import json_text, quoted, shown
from dialog_nlu.testing.runner import Outcome, Played
from dialog_nlu.testing.script import TEXT_CHECKS, Line, Script, entry
from dialog_nlu.testing.stand_ins import written_stand_in
from dialog_nlu.text.files import read_text
from dialog_nlu.text.writing import replace_file

_INDENT = "  "


def updated_text(script: Script, outcomes: list[Outcome]) -> str:
    """The script with what the bot now does in place of the checks that fail. No other line is touched."""
    lines = [[line] for line in script.text.split("\n")]
    for outcome in outcomes:
        # What follows from a missing stand-in or a failed action is nothing to record.
        for played in () if outcome.problem else outcome.played:
            _update_turn(played, lines)
    return "\n".join(line for group in lines for line in group)


def _update_turn(played: Played, lines: list[list[str]]) -> None:
    """`lines` has, for each line of the script, those that will stand in its place."""
    turn, reply, mismatches = played
    lacks_reply = not turn.checks
    for checks, actual, _ in mismatches:
        if actual is None:
            source = lines[checks[0].number - 1][0]
            lines[checks[0].number - 1] = [f"{_margin(source)}# no longer holds: {source.strip()}"]
            lacks_reply |= checks[0].key in TEXT_CHECKS or len(mismatches) == len(turn.checks)
            continue
        for index, check in enumerate(checks):
            values = actual[index:] if check is checks[-1] else actual[index : index + 1]
            lines[check.number - 1] = _rewritten(check, lines[check.number - 1][0], values)
    if lacks_reply and not any(check.key == "bot" for check in turn.checks):
        sent = lines[turn.sent.number - 1]
        added = [entry("bot", line) for line in reply_lines(reply)]
        added += [] if turn.checks else [_INDENT + entry("rule", shown(reply.rule))]
        sent += [_margin(sent[0]) + line for line in added]


def _rewritten(check: Line, source: str, values: list[str]) -> list[str]:
    """With the key as the user spelt it, and the comment after it."""
    if values == [check.written]:
        return [source]
    head = source[: min(at for colon in ":：" if (at := source.find(colon)) >= 0) + 1]
    return [f"{head} {value}".rstrip() + check.comment * (index == 0) for index, value in enumerate(values)]


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def replace_script(script: Script, text: str) -> None:
    """As UTF-8, with the line endings that it had."""
    target = script.path.resolve()
    if read_text(target) != script.text:
        raise FileError(script.path, None, "was edited while the tests ran, and is left as it is: run them again")
    if not os.access(target, os.W_OK):
        raise FileError(script.path, None, "is read-only, and is left as it is")
    newline = "\r\n" if b"\r\n" in target.read_bytes().replace(b"\0", b"") else "\n"
    replace_file(script.path, text.replace("\n", newline).encode())


def transcript_text(exchanges: Iterable[tuple[str, datetime, Reply]], seed: int) -> str:
    """A script of a chat. Each action gets a stand-in that does what it did."""
    lines, state = [entry("seed", str(seed))], START
    settings: dict[tuple[str, str], str] = {}
    for text, now, reply in exchanges:
        wanted = {("now", ""): now.isoformat(" ", "minutes")}
        wanted |= {("action", run.name): written_stand_in(run) for run in reply.actions}
        lines.append("")
        lines += [
            entry(key, value, name) for (key, name), value in wanted.items() if settings.get((key, name)) != value
        ]
        lines += [entry("user", quoted(text)), *(entry("bot", line) for line in reply_lines(reply))]
        lines += [_INDENT + line for line in _details(reply, state)]
        settings, state = settings | wanted, reply.state
    return "\n".join(lines) + "\n"


def _details(reply: Reply, state_before: str) -> Iterator[str]:
    yield entry("rule", shown(reply.rule))
    if reply.state != state_before:
        yield entry("state", shown(reply.state))
    yield from (entry("slot", shown(value), name) for name, value in reply.slots.items())
    if reply.buttons:
        yield entry("buttons", shown([button.title for button in reply.buttons]))
    yield from (entry("custom", json_text(message.custom)) for message in reply.messages if message.custom)
    if reply.error:
        yield entry("error", "failed" if any(run.results is None for run in reply.actions) else quoted(reply.error))
