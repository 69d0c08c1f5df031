"""Sentences with marked words: `好きな遊びは？ >> [ガチャ](game)を回すこと`."""

import re
from collections.abc import Iterator
from os import PathLike
from typing import NamedTuple

from dialog_nlu.errors import FileError, InputError
from dialog_nlu.text.files import read_text
from dialog_nlu.text.normalize import check_text

_MARK = re.compile(r"[\[［]([^\[\]［］]*)[\]］] ?[(（]([^()（）]*)[)）]")
_TURN = re.compile(r"\s(?:>>|＞＞)\s")


class Mark(NamedTuple):
    start: int
    end: int
    label: str


class MarkedSentence(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    history: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = self.text
        for start, end, label in reversed(self.marks):
            text = f"{text[:start]}[{text[start:end]}]({label}){text[end:]}"
        return " >> ".join((*self.history, text))


def parse_marked(line: str) -> MarkedSentence:
    """Read one sentence with at least one `[word](label)`, after any earlier utterances that end in ` >> `."""
    *history, marked = (turn.strip() for turn in _TURN.split(check_text(line)))
    text, marks, position = "", [], 0
    for mark in _MARK.finditer(marked):
        word, label = mark[1].strip(), mark[2].strip()
        if not word or not label:
            raise InputError(f"{mark[0]} needs both a word and a label, as in [ガチャ](game)")
        text += marked[position : mark.start()]
        marks.append(Mark(len(text), len(text) + len(word), label))
        text += word
        position = mark.end()
    if not marks:
        raise InputError("no word is marked: write it as in [ガチャ](game)を回した")
    return MarkedSentence(text + marked[position:], tuple(marks), tuple(_MARK.sub(r"\1", turn) for turn in history))


def read_marked(path: str | PathLike[str]) -> Iterator[tuple[int, MarkedSentence]]:
    """Each sentence of a file with its line number. Blank lines and lines that start with # are skipped."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith(("#", "＃")):
            try:
                yield number, parse_marked(line)
            except InputError as error:
                raise FileError(path, number, str(error)) from error
