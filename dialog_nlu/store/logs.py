"""Reading dialogue logs: text, CSV or JSONL, each of which may be gzipped."""

import gzip
import json
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dialog_nlu.errors import FileError
from dialog_nlu.store.tables import cell_of, read_table
from dialog_nlu.text.files import MAX_FILE_BYTES, read_text
from dialog_nlu.text.normalize import lookup_key

_NAMES = {
    "text": ("text", "utterance", "message", "content", "発話", "発言", "テキスト", "本文", "メッセージ", "内容"),
    "conversation": (
        *("conversation", "conversationid", "dialogue", "dialogueid", "dialog", "dialogid", "session", "sessionid"),
        *("senderid", "会話", "会話id", "対話", "対話id", "セッション", "セッションid"),
    ),
}  # fmt: skip
_LISTS = ("utterances", "turns", "messages")
_SPEAKER = re.compile(r"([^\s:：\d\[][^\s:：\[]{0,15})(?:[:：](?!//)|\t)\s*")
_SPEAKER_TURNS = 2


class Logged(NamedTuple):
    line: int
    text: str
    earlier: str
    """The utterance before it in the same dialogue, if there is one."""


def read_log(path: Path) -> list[Logged]:
    """The whole file is read first, so that a mistake in it is found before anything is stored."""
    is_zipped = path.suffix.lower() == ".gz"
    text = read_unzipped(path)
    suffix = Path(path.stem if is_zipped else path).suffix.lower()
    if suffix in (".csv", ".tsv"):
        return list(_in_order(_csv(path, text)))
    if suffix in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith('{"'):
        return list(_in_order(_jsonl(path, text)))
    return list(_in_order(_plain(text)))


def read_unzipped(path: Path) -> str:
    """The text of a file, which is gzipped if its name ends in .gz."""
    if path.suffix.lower() != ".gz":
        return read_text(path)
    try:
        with gzip.open(path) as zipped, tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "log")
            copy.write_bytes(zipped.read(MAX_FILE_BYTES + 1))
            return read_text(copy)
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, None, f"cannot be unzipped: {getattr(error, 'strerror', None) or error}") from error
    except FileError as error:
        raise FileError(path, None, error.problem) from error


def _in_order(utterances: Iterable[tuple[int, object, str]]) -> Iterator[Logged]:
    """From each utterance's line, dialogue and text. Dialogues may be interleaved."""
    latest: dict[object, str] = {}
    for line, dialogue, text in utterances:
        if text := text.strip():
            yield Logged(line, text, latest.get(dialogue, ""))
            latest[dialogue] = text


def _plain(text: str) -> Iterator[tuple[int, object, str]]:
    """A blank line ends a dialogue. A label that starts several lines, as in `A: `, is a speaker's."""
    lines = [line.strip() for line in text.split("\n")]
    labels = Counter(label[1] for line in lines if (label := _SPEAKER.match(line)))
    are_all_labelled = labels.total() == sum(bool(line) and line[0] not in "#＃" for line in lines)
    dialogue = 0
    for number, line in enumerate(lines, 1):
        dialogue += not line
        label = _SPEAKER.match(line)
        if not line.startswith(("#", "＃")):
            is_speaker = label and (are_all_labelled or labels[label[1]] >= _SPEAKER_TURNS)
            yield number, dialogue, line[label.end() :] if label and is_speaker else line


def _csv(path: Path, text: str) -> Iterator[tuple[int, object, str]]:
    columns, rows = read_table(path, text, _NAMES, ("text",))
    for line, cells in rows:
        if any(cells[1:]) and not columns:
            raise FileError(path, line, "has several columns and no header: head the utterances' column `text`")
        columns_used = columns or {"text": 0}
        yield line, lookup_key(cell_of(cells, columns_used, "conversation")), cell_of(cells, columns_used, "text")


def _jsonl(path: Path, text: str) -> Iterator[tuple[int, object, str]]:
    shapes = 'write one a line, as in {"text": "…", "conversation": "…"} or {"utterances": ["…", "…"]}'
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.strip().removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise FileError(path, number, f"is not a JSON object: {shapes}") from error
        turns = record if isinstance(record, list) else _field(record, _LISTS)
        dialogue = number if isinstance(turns, list) else str(_field(record, _NAMES["conversation"]))
        for turn in turns if isinstance(turns, list) else [record]:
            utterance = turn if isinstance(turn, str) else _field(turn, _NAMES["text"])
            if not isinstance(utterance, str):
                raise FileError(path, number, f"has no utterance as text: {shapes}")
            yield number, dialogue, utterance


def _field(record: object, names: Iterable[str]) -> Any:
    if not isinstance(record, dict):
        return None
    fields = {key.lower().replace("_", ""): "" if value is None else value for key, value in record.items()}
    return next((fields[name] for name in names if name in fields), None)
