"""Playing a script's dialogues to a bot."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.testing.checks import Mismatch, mismatches, refuse_unknown_name
from dialog_nlu.testing.notation import same_value, shown
from dialog_nlu.testing.script import Dialogue, Line, Script, ScriptTurn
from dialog_nlu.testing.stand_ins import Switchboard

DEFAULT_NOW = "2025-01-15T12:00"
DEFAULT_SEED = 0


class Played(NamedTuple):
    turn: ScriptTurn
    reply: Reply
    mismatches: list[Mismatch]


@dataclass
class Outcome:
    script: Script
    dialogue: Dialogue
    played: list[Played] = field(default_factory=list)
    problem: FileError | None = None
    """What kept the dialogue from being played to its end."""
    why: list[str] = field(default_factory=list)
    """The bot's explanation of the first turn that differs."""
    seconds: float = 0.0

    @property
    def checks_nothing(self) -> bool:
        return not any(turn.checks for turn in self.dialogue.turns)

    @property
    def passed(self) -> bool:
        return not (self.problem or self.checks_nothing or any(turn.mismatches for turn in self.played))


def run_script(bot: Bot, script: Script) -> list[Outcome]:
    return [run_dialogue(bot, script, dialogue) for dialogue in script.dialogues]


def run_dialogue(bot: Bot, script: Script, dialogue: Dialogue) -> Outcome:
    """In a conversation and a store of its own."""
    outcome, began = Outcome(script, dialogue), perf_counter()
    try:
        with _unlogged():
            _Player(bot, outcome).play()
    except FileError as problem:
        outcome.problem = problem
    outcome.seconds = perf_counter() - began
    return outcome


def unreached_rules(bot: Bot, outcomes: list[Outcome]) -> list[str]:
    reached = {played.reply.rule for outcome in outcomes for played in outcome.played}
    return [rule for rule in bot.rule_ids if rule not in reached]


class _Player:
    def __init__(self, bot: Bot, outcome: Outcome) -> None:
        self.outcome, self.switchboard = outcome, Switchboard(bot.actions)
        self.options: dict[str, Any] = {"now": DEFAULT_NOW}
        opening = (*outcome.script.shared, *outcome.dialogue.turns[0].settings)
        seed = next((line.value for line in reversed(opening) if line.key == "seed"), DEFAULT_SEED)
        self.bot = bot.copy(seed=seed, actions=self.switchboard.actions)

    def play(self) -> None:
        outcome = self.outcome
        self._set(outcome.script.shared)
        for turn in outcome.dialogue.turns:
            self._set(turn.settings)
            with self._at(turn.sent):
                reply = self._send(turn)
            for line in turn.checks:
                with self._at(line):
                    refuse_unknown_name(line, self.bot, reply)
            found = list(mismatches(turn.checks, self.bot, reply))
            outcome.played.append(Played(turn, reply, found))
            if found and not outcome.why:
                outcome.why = self._explained(turn, reply)

    def _set(self, settings: list[Line]) -> None:
        for line in settings:
            if line.key == "action":
                with self._at(line):
                    self.switchboard.choose(line.name, line.value)
            elif line.key != "seed":
                self.options[line.key] = line.value

    def _send(self, turn: ScriptTurn) -> Reply:
        reply = self.bot.reply(
            self._pressed(turn.sent) if turn.sent.key == "press" else turn.sent.value, **self.options
        )
        if name := self.switchboard.unanswered:
            raise InputError(
                f"this turn calls the action {name!r}, which has no stand-in: above it, write `action {name}: {{}}` "
                f"with what it should return, or `action {name}: real` to run it"
            )
        if reply.error and not any(line.key == "error" for line in turn.checks):
            raise InputError(f"{reply.error} (if that is meant, add `error: failed`)")
        return reply

    def _pressed(self, line: Line) -> str:
        buttons = self.outcome.played[-1].reply.buttons if self.outcome.played else []
        for button in buttons:
            if same_value(line.written, shown(button.title)):
                return button.payload
        raise InputError(f"the last reply has no such button: it has {shown([button.title for button in buttons])}")

    def _explained(self, turn: ScriptTurn, reply: Reply) -> list[str]:
        summary, _, others = self.bot.explain(reply, len(self.bot.rule_ids))
        wanted = {line.value for line in turn.checks if line.key == "rule"}
        near = [other for other in others if other.rule in wanted] or others[: reply.rule is None]
        return [summary, *(f"not {other.rule!r}: {other.reason}" for other in near)]

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise FileError(self.outcome.script.path, line.number, str(error)) from error


@contextmanager
def _unlogged() -> Iterator[None]:
    """The outcome reports a failed action, and one that the script expects is no news."""

    def drop(_: logging.LogRecord) -> bool:
        return False

    logger = logging.getLogger("dialog_nlu")
    logger.addFilter(drop)
    try:
        yield
    finally:
        logger.removeFilter(drop)
