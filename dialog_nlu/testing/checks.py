"""Comparing a turn's checks with what the bot did."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.values import attribute
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import builtin_category
from dialog_nlu.model import Word
from dialog_nlu.testing.notation import NONE, folded, is_none, json_text, quoted, same_value, shown
from dialog_nlu.testing.script import TEXT_CHECKS, Line
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest

_COMMA = re.compile("[,，、] *")


class Mismatch(NamedTuple):
    lines: list[Line]
    """The checks that do not hold: one, or all the `bot:` lines of a turn."""
    actual: list[str] | None
    """The values that would hold in their place. None if no value would."""
    note: str = ""


def reply_lines(reply: Reply) -> list[str]:
    """The values of the `bot:` lines that match a reply."""
    return [quoted(line) for line in reply.text.split("\n")]


def mismatches(checks: list[Line], bot: Bot, reply: Reply) -> Iterator[Mismatch]:
    """`bot` has the turn's conversation as its default one."""
    exact = [line for line in checks if line.key == "bot"]
    text = folded(reply.text)
    if exact and folded("\n".join(line.value for line in exact)) != text:
        yield Mismatch(exact, reply_lines(reply))
    for line in checks:
        if line.key in TEXT_CHECKS:
            if line.key != "bot" and not _text_holds(line, text):
                yield Mismatch([line], None, f"the reply is {json_text(reply.text)}")
        elif mismatch := _compare(line, bot, reply):
            yield mismatch


def refuse_unknown_name(line: Line, bot: Bot, reply: Reply) -> None:
    """A misspelt slot or variable is never filled, so that a check for (none) could not fail."""
    name = line.name.partition(".")[0]
    is_unfilled = line.key in ("slot", "variable") and _observed(line.key, name, bot, reply) is None
    if is_unfilled and name not in (known := bot.names_of(line.key)):
        declare = "; declare one that only actions set under `variables:`" if line.key == "variable" else ""
        raise InputError(f"the bot has no {line.key} {name!r}: {suggest(name, known)}{declare}")


def _text_holds(line: Line, text: str) -> bool:
    if line.key == "matches":
        return line.value.search(text.encode(errors="replace").decode()) is not None
    return (folded(line.value) in text) == (line.key == "contains")


def _compare(line: Line, bot: Bot, reply: Reply) -> Mismatch | None:
    written = line.written
    match line.key:
        case "error":
            holds = reply.error is not None and line.value in reply.error
            return None if holds else Mismatch([line], None, reply.error or "no action failed")
        case "custom":
            payloads = [message.custom for message in reply.messages if message.custom]
            holds = not payloads if is_none(written) else any(_has(payload, line.value) for payload in payloads)
            return None if holds else Mismatch([line], [json_text(payload) for payload in payloads] or [NONE])
        case "category" | "sense":
            word = _word(line.name, reply)
            if word is None:
                words = " | ".join(word.text for word in reply.analysis.words)
                return Mismatch([line], None, f"there is no such word in {words}")
            actual = getattr(word, line.key)
        case _:
            actual = _observed(line.key, line.name, bot, reply)
    if line.key == "category" or line.name.endswith(".category"):
        written = builtin_category(line.value) or written
    readings = (written, _COMMA.sub("、", written)) if isinstance(actual, list) else (written,)
    return None if any(same_value(it, shown(actual)) for it in readings) else Mismatch([line], [shown(actual)])


def _observed(key: str, name: str, bot: Bot, reply: Reply) -> Any:
    match key:
        case "slot":
            slot, _, part = name.partition(".")
            return attribute(reply.slots.get(slot), part or "value")
        case "variable":
            return (bot.conversation() or {}).get("variables", {}).get(name)
        case "intent":
            return bot.parse(reply.analysis.text)["intent"]["name"]
        case "buttons":
            return [button.title for button in reply.buttons]
        case "called":
            return list(dict.fromkeys(run.name for run in reply.actions))
    return getattr(reply, key)


def _word(text: str, reply: Reply) -> Word | None:
    key = lookup_key(text)
    return next((word for word in reply.analysis.words if key in (lookup_key(word.text), lookup_key(word.lemma))), None)


def _has(actual: Any, expected: Any) -> bool:
    """An object may have more keys than the script names."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return all(key in actual and _has(actual[key], value) for key, value in expected.items())
    return isinstance(actual, bool) == isinstance(expected, bool) and bool(actual == expected)
