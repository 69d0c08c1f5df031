"""Reading all the files of a bot's folder."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from os import PathLike
from os.path import lexists
from pathlib import Path

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.collector import collector_paused
from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import NOT_UNDERSTOOD, START, Definition, Place, State, fixed
from dialog_nlu.dialogue.patterns import SlotTypes
from dialog_nlu.dialogue.reading.forms import read_form
from dialog_nlu.dialogue.reading.problems import Problems, TooManyErrors, entries, items, name_in, place_of
from dialog_nlu.dialogue.reading.references import Names, References
from dialog_nlu.dialogue.reading.responses import ResponseReader, check_name
from dialog_nlu.dialogue.reading.rules import RuleReader
from dialog_nlu.dialogue.reading.vocabulary import VocabularyReader
from dialog_nlu.errors import FileError
from dialog_nlu.model import Inference, Tagging
from dialog_nlu.store.base import DEFAULT_TTL
from dialog_nlu.text.files import checked_path
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest
from dialog_nlu.text.yaml_files import Node, read_yaml

FORMAT = "1"
BOT_FILES, INTENT_FILES = ("bot.yaml", "bot.yml"), ("nlu.yml", "nlu.yaml")
WORDS_FILE, EXAMPLES_FILE = "words.csv", "examples.txt"

# Japan has no daylight saving time, so the default needs no time zone database.
_TOKYO = timezone(timedelta(hours=9), "Asia/Tokyo")
_SECONDS = {"s": 1, "秒": 1, "m": 60, "分": 60, "h": 3600, "時間": 3600, "d": 86400, "日": 86400}


def bot_file(path: str | PathLike[str]) -> Path:
    """The bot.yaml of a folder, which may also be named directly."""
    given = checked_path(path)
    try:
        for candidate in (*(given / name for name in BOT_FILES), given):
            if candidate.is_file():
                return candidate
        if misnamed := next(given.glob("[Bb]ot.y*ml*"), None):  # Notepad adds .txt, and Windows hides it.
            raise FileError(misnamed, None, "is not read: make it a file named bot.yaml")
    except OSError as error:
        raise FileError(given, None, f"cannot be read: {error.strerror}") from error
    raise FileError(given, None, "is not a folder with a bot.yaml in it: `dialog-nlu init FOLDER` makes one")


def analyzer_for(path: str | PathLike[str], tagging: Tagging = "vote", inference: Inference = "combined") -> Analyzer:
    """A new analyser with the sense rules and tokeniser corrections of a bot's folder, if it has any."""
    files = (bot_file(path).with_name(name) for name in ("senses.json", "corrections.json"))
    senses, corrections = (file if lexists(file) else None for file in files)
    return Analyzer(tagging=tagging, inference=inference, senses=senses, corrections=corrections)


class FolderReader:
    """Reads on creation. A mistake that hides the rest is raised, and every other one is noted in `problems`."""

    def __init__(self, path: str | PathLike[str], analyzer: Analyzer) -> None:
        self.file = bot_file(path)
        self.intents_file = next((p for n in INTENT_FILES if lexists(p := self.file.with_name(n))), None)
        self.included: list[Path] = []
        self.problems, self.references = Problems(), References()
        self.bot = Definition(
            self.file.parent,
            SlotTypes(analyzer),
            _TOKYO,
            DEFAULT_TTL,
            NOT_UNDERSTOOD,
            fixed("すみません、エラーが発生しました。もう一度お試しください。"),
        )
        self.vocabulary = VocabularyReader(self.bot, analyzer, self.problems)
        self._rules = RuleReader(ResponseReader(self.bot, self.problems, self.references))
        with suppress(TooManyErrors), collector_paused():
            self._read()

    def check_references(self, entities: Collection[str] | None) -> None:
        """`entities` are those of nlu.yml, or None to let any name pass for one."""
        with suppress(TooManyErrors):
            self.references.check(self.bot, entities, self.problems)

    def _read(self) -> None:
        root = read_yaml(self.file)
        if self.file.name not in BOT_FILES and not (isinstance(root.value, dict) and "format" in root.value):
            raise FileError(self.file, None, "is no bot.yaml: name the bot's folder")
        main = self._keys(root, "bot.yaml", schema.BOT)
        if "format" not in main:
            raise root.error(f"bot.yaml must have the line `format: {FORMAT}`")
        self.included = self._included(main)
        parts = [main, *(self._keys(read_yaml(path), "an included file", schema.PART) for path in self.included)]
        for key in main:
            with self.problems.noted():
                self._setting(main, key)
        # Words come first, as they change how the patterns are read.
        for part in parts:
            with self.problems.noted():
                self.vocabulary.declarations(part)
        for name, read in ((WORDS_FILE, self.vocabulary.words), (EXAMPLES_FILE, self.vocabulary.examples)):
            if lexists(path := self.bot.folder / name):
                with self.problems.noted():
                    read(path)
        for part in parts:
            for key in part:
                with self.problems.noted():
                    self._section(part, key)
        start = self.bot.states.setdefault(START, State(START, Place(str(self.file), None)))
        if start.turns or START in self.bot.forms:
            self.problems.error(start.place, f"conversations begin in {START!r}: it cannot lapse, or be a form")

    def _keys(self, root: Node, what: str, allowed: dict[str, dict[str, object]]) -> dict[str, Node]:
        version = root.mapping(what).get("format")
        if version is not None and lookup_key(version.text("format")) != FORMAT:
            raise version.error(f"this version of dialog-nlu reads format {FORMAT} only: correct it, or upgrade")
        return self.problems.keys(root, what, allowed)

    def _included(self, main: dict[str, Node]) -> list[Path]:
        folder = self.bot.folder
        files: dict[Path, Path] = {}
        for node in items(main, "include"):
            pattern = name_in(node, "include").replace("\\", "/")
            if Path(pattern).anchor or ".." in Path(pattern).parts:
                raise node.error("an included file must be inside the bot's folder")
            try:
                found = sorted(path for path in folder.glob(pattern) if path.is_file() and path.name[0] != ".")
            except (ValueError, IndexError, OSError):
                found = []
            if not found:
                raise node.error(f"no file matches {pattern!r}: name files from the bot's folder, as in rules/*.yaml")
            files.update((path.resolve(), path) for path in found)
        not_parts = {self.file.resolve(), (self.intents_file or self.file).resolve()}
        return [path for resolved, path in files.items() if resolved not in not_parts]

    def _setting(self, main: dict[str, Node], key: str) -> None:
        bot, node, responses = self.bot, main[key], self._rules.responses
        if key == "fallback":
            bot.fallback = responses.short(node, key, ":fallback", Names(), schema.RESPONSE)
        elif key == "error":
            bot.error = responses.short(node, key, ":error", Names(), schema.MESSAGES)
        elif key == "timezone":
            bot.zone = _zone(node)
        elif key == "expires":
            bot.ttl = _seconds(node)
        elif key == "intent_threshold":
            bot.intent_threshold = node.number(key)
            if not 0 <= bot.intent_threshold <= 1:
                raise node.error("intent_threshold must be between 0 and 1")

    def _section(self, part: dict[str, Node], key: str) -> None:
        if key == "rules":
            self._rules.rules(part, self.bot.global_rules, None, Names())
        elif key in ("variables", "states", "forms"):
            for name, node in entries(part, key).items():
                with self.problems.noted():
                    self._define(key, name, node)

    def _define(self, kind: str, name: str, node: Node) -> None:
        bot = self.bot
        if kind == "variables":
            check_name(name, node)
            if name in bot.variables:
                raise node.error(f"another file already declares the variable {name!r}: remove one")
            bot.variables[name] = None if node.is_blank else node.data()
        elif other := bot.states.get(name) or bot.forms.get(name):
            raise node.error(f"{name!r} is already a state or form, at {other.place.path}:{other.place.line}")
        elif kind == "states":
            self._rules.state(name, node)
        else:
            # It stands in if the form is faulty, so that each goto does not report that again.
            bot.states[name] = State(name, place_of(node))
            bot.forms[name] = read_form(self._rules, name, node)
            del bot.states[name]


def _zone(node: Node) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    name = name_in(node, "timezone")
    try:
        return _TOKYO if name == "Asia/Tokyo" else ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        zones = available_timezones()
        of_that_city = {zone for zone in zones if zone.lower().endswith(f"/{name.lower()}")}
        hint = suggest(name, of_that_city or zones)
        fix = hint if of_that_city or hint.endswith("?") else "name a region and a city, as in Asia/Tokyo"
        raise node.error(f"there is no time zone {name!r}: {fix}") from error


def _seconds(node: Node) -> float:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?(\D+)", lookup_key(node.text("expires")))
    if not found or found[2] not in _SECONDS or not float(found[1]):
        raise node.error("expires must be a length of time, as in 30m, 24h or 7d")
    return float(found[1]) * _SECONDS[found[2]]
