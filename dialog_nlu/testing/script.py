"""Reading a script into dialogues, turns and the lines that set them up or check them."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from typing import Any, NamedTuple

from dialog_nlu.dialogue.requests import checked_time
from dialog_nlu.dialogue.values import ATTRIBUTES
from dialog_nlu.errors import FileError, InputError, LimitError
from dialog_nlu.testing.notation import folded, json_value, split_comment, unquoted
from dialog_nlu.testing.stand_ins import read_stand_in
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import check_text, lookup_key
from dialog_nlu.text.regexes import compile_regex
from dialog_nlu.text.suggestions import suggest

MAX_SCRIPT_BYTES = 10 * 2**20
MAX_LINE_LENGTH = 100_000

_SENT = ("user", "press")
_SETTINGS = ("now", "seed", "metadata", "action")
TEXT_CHECKS = ("bot", "contains", "lacks", "matches")
_CHECKS = (*TEXT_CHECKS, *"rule state intent slot variable category sense buttons custom called error".split())
_KEYS = (*_SENT, *_SETTINGS, *_CHECKS)
_ALIASES = {"ユーザー": "user", "ユーザ": "user", "ボット": "bot"}
# Each key that takes a name, with an example.
_NAMED = {
    "action": 'action reserve: {"number": 7}',
    "slot": "slot people: 4",
    "variable": "variable meals: 2",
    "category": "category マリトッツォ: food",
    "sense": "sense マウス: 02330245-n",
}
_PROSE = (*_SENT, *TEXT_CHECKS, "error")
"""Their values run to the end of the line, a # included."""
_HEADING = re.compile("[=＝]{3,}")
_ENTRY = re.compile(r"([^\s:：]++)([^:：]*+)[:：](.*)", re.DOTALL)
_LOOSE_TIME = re.compile(r"(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?(?:[ T]*(\d\d?):(\d\d)(.*))?")


class Line(NamedTuple):
    """`key name: written`"""

    number: int
    key: str
    name: str
    written: str
    value: Any = None
    """What `written` stands for."""
    comment: str = ""


@dataclass
class ScriptTurn:
    settings: list[Line]
    """Those that take effect with this turn."""
    sent: Line
    checks: list[Line] = field(default_factory=list)


@dataclass
class Dialogue:
    name: str
    line: int
    turns: list[ScriptTurn] = field(default_factory=list)


class Script(NamedTuple):
    path: Path
    text: str
    shared: list[Line]
    """The settings above the first dialogue, with which each one begins."""
    dialogues: list[Dialogue]


def entry(key: str, written: str, name: str = "") -> str:
    """A line as it is written."""
    return f"{f'{key} {name}'.rstrip()}: {written}".rstrip()


def read_script(path: Path) -> Script:
    return parse_script(read_text(path, MAX_SCRIPT_BYTES), path)


def parse_script(text: str, path: Path) -> Script:
    reader = _Reader(path)
    for number, written in enumerate(text.split("\n"), 1):
        try:
            reader.take(number, written.strip())
        except InputError as error:
            raise FileError(path, number, str(error)) from error
    reader.end_dialogue()
    if not reader.dialogues:
        raise FileError(path, None, "has no dialogue: write a line such as `user: こんにちは`")
    return Script(path, text, reader.shared, reader.dialogues)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.shared: list[Line] = []
        self.dialogues: list[Dialogue] = []
        self.pending: list[Line] = []

    def take(self, number: int, written: str) -> None:
        if len(written) > MAX_LINE_LENGTH:
            raise LimitError(f"the line is past the limit of {MAX_LINE_LENGTH:,} characters")
        if not written or written[0] in "#＃":
            return
        if _HEADING.match(written):
            self.end_dialogue()
            self.dialogues.append(Dialogue(written.strip("=＝").strip() or f"line {number}", number))
            return
        line = _read_line(number, written)
        turns = self.dialogues[-1].turns if self.dialogues else []
        if line.key == "seed" and turns:
            raise InputError("the seed cannot change in mid-dialogue: put it above the first `user:`")
        if line.key in _SETTINGS:
            (self.pending if self.dialogues else self.shared).append(line)
        elif line.key in _SENT:
            if not self.dialogues:
                self.dialogues.append(Dialogue(self.path.stem, number))
            self.dialogues[-1].turns.append(ScriptTurn(self.pending, line))
            self.pending = []
        elif not turns:
            raise InputError(f"`{line.key}:` checks a reply, so put it under a `user:` line")
        elif self.pending:
            raise _stray(self.path, self.pending[0])
        else:
            turns[-1].checks.append(line)

    def end_dialogue(self) -> None:
        if self.dialogues and not self.dialogues[-1].turns:
            raise FileError(self.path, self.dialogues[-1].line, "this dialogue is empty: add a `user:` line under it")
        if self.pending:
            raise _stray(self.path, self.pending[0])


def _stray(path: Path, setting: Line) -> FileError:
    return FileError(path, setting.number, f"`{setting.key}` holds from the next turn on: put it above a `user:` line")


def _read_line(number: int, text: str) -> Line:
    found = _ENTRY.fullmatch(text)
    if text.startswith(("you>", "bot>")):
        raise InputError("write `user:` for you> and `bot:` for bot>, or let /save in the chat write the script")
    if found is None:
        raise InputError(
            "a line is `key: value`, as in `user: こんにちは`; start a comment with # and a dialogue with ==="
        )
    key, name, written, comment = lookup_key(found[1]), found[2].strip(), found[3], ""
    key = _ALIASES.get(key, key)
    if key not in _KEYS:
        raise InputError(f"there is no key {found[1][:40]!r}: {suggest(key, _KEYS)}")
    if bool(name) != (key in _NAMED):
        raise InputError(f"write it as `{_NAMED.get(key, f'{key}: …')}`")
    if key not in _PROSE:
        written, comment = split_comment(written)
    written = written.strip()
    if not written and key not in ("user", "bot"):
        raise InputError(f"`{key}` needs a value after the colon")
    if key in ("slot", "action", "variable"):
        name = unicodedata.normalize("NFKC", name)
    if key == "slot" and "." in name and (attribute := name.partition(".")[2]) not in ATTRIBUTES:
        raise InputError(f"a slot has no {attribute!r}: {suggest(attribute, ATTRIBUTES)}")
    return Line(number, key, name, written, _value(key, written), comment)


def _value(key: str, written: str) -> Any:
    match key:
        case "user":
            return check_text(unquoted(written), "the utterance")
        case "now":
            return _moment(unicodedata.normalize("NFKC", unquoted(written)))
        case "seed":
            if not re.fullmatch(r"-?\d{1,100}", written):
                raise InputError("the seed must be a whole number")
            return int(written)
        case "metadata":
            if not isinstance(metadata := json_value(written, '{"channel": "line"}'), dict):
                raise InputError('metadata must be an object, as in {"channel": "line"}')
            return metadata
        case "action":
            return read_stand_in(written)
        case "custom" if written[0] not in "(（":
            return json_value(written, '{"handoff": true}')
        case "matches":
            return compile_regex(folded(unquoted(written)), "after `matches:`", case_sensitive=True)
    return unquoted(written)


def _moment(written: str) -> str:
    if found := _LOOSE_TIME.fullmatch(written):
        year, month, day, hour, minute, rest = found.groups()
        written = f"{year}-{month:0>2}-{day:0>2}T{hour or 12:0>2}:{minute or '00'}{rest or ''}"
    checked_time(written, UTC)
    return written
