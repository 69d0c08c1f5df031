"""The slot types that take a stretch of characters: numbers, dates, times, durations, regexes and free text."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dialog_nlu.dialogue.patterns.passages import Span
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.slot_types import SlotType
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.word_edges import stands_alone
from dialog_nlu.errors import InputError
from dialog_nlu.model import Word
from dialog_nlu.text.dates import find_dates
from dialog_nlu.text.numbers import find_quantities
from dialog_nlu.text.regexes import UserRegex
from dialog_nlu.text.times import find_durations, find_times

_BETWEEN_DATE_AND_TIME = re.compile("[のはT、, ]{0,2}")
_SPACE_IN_A_NUMBER = re.compile("(?<=[0-9]) (?=[0-9])")
_BRACKETS = {"「": "」", "『": "』", '"': '"', "“": "”"}


class Value(NamedTuple):
    """Offsets are into the normalised text."""

    start: int
    end: int
    value: str | int | float
    unit: str | None = None


class ValueType(SlotType):
    category: str | None = None

    @abstractmethod
    def candidates(self, text: str, utterance: Utterance) -> Iterable[Value]:
        """What looks like a value in the normalised text. They may overlap, or be parts of other words."""

    def is_whole(self, value: Value, utterance: Utterance) -> bool:
        return stands_alone(value.start, value.end, utterance)

    def values(self, utterance: Utterance) -> dict[Span, Slot]:
        found: dict[Span, Slot] | None = utterance.found.get(self)
        if found is None:
            found = utterance.found[self] = {}
            text, origins = utterance.normalized
            reached = 0
            candidates = list(self.candidates(text, utterance))
            if len(candidates) > 1:
                candidates.sort(key=lambda value: (value.start, -value.end))
            for value in candidates:
                if value.start >= reached and self.is_whole(value, utterance):
                    reached = value.end
                    start, end = value[:2] if origins is None else (origins[value.start], origins[value.end])
                    written = utterance.analysis.text[start:end]
                    found[start, end] = Slot(
                        written, value.value, self.name, start, end, self.category, unit=value.unit
                    )
        return found

    def spans(self, utterance: Utterance) -> tuple[Span, ...]:
        return tuple(self.values(utterance))

    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        return self.values(utterance).get((word.start, word.end))

    def _bare_answers(self, text: str, utterance: Utterance) -> list[Value]:
        """The number in 「7で」, if it is all that answers a question about this type."""
        numbers = list(find_quantities(text)) if utterance.expected is self else []
        return [Value(*numbers[0])] if len(numbers) == 1 and numbers[0].unit is None else []


class NumberType(ValueType):
    """A number. With `units`, it must have one of those counters, or none if `bare`."""

    def __init__(self, name: str = "number", units: frozenset[str] = frozenset(), bare: bool = True) -> None:
        self.name, self.units, self._bare = name, units, bare
        self.specificity = 1.0 if units else 0.98

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        if "quantities" not in utterance.found:
            utterance.found["quantities"] = list(find_quantities(text))
        for quantity in utterance.found["quantities"]:
            is_bare = quantity.unit is None and (self._bare or utterance.expected is self)
            if not self.units or quantity.unit in self.units or is_bare:
                yield Value(*quantity)

    def find(self, utterance: Utterance) -> list[Slot]:
        """In a form, the 7 of 7時 is never the number of guests."""
        slots = super().find(utterance)
        if self.units or not slots:
            return slots
        timed = {offset for kind in (DATE, TIME) for span in kind.spans(utterance) for offset in range(*span)}
        return [slot for slot in slots if slot.start not in timed or (slot.unit == "日" and utterance.expected is self)]


class DateType(ValueType):
    name, category = "date", "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        today = utterance.now.date()
        for start, end, day in find_dates(text, today):
            yield Value(start, end, day.isoformat())
        for start, end, number, _ in self._bare_answers(text, utterance):
            yield from (
                Value(start, end, found.day.isoformat())
                for found in find_dates(f"{number}日", today)
                if not found.start
            )


def _moment(day: date, since_midnight: timedelta) -> datetime:
    return datetime.combine(day, time()) + since_midnight


class TimeType(ValueType):
    name, category = "time", "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        for start, end, since_midnight in find_times(text, utterance.now):
            yield Value(start, end, f"{_moment(utterance.now.date(), since_midnight):%H:%M}")
        for start, end, number, _ in self._bare_answers(text, utterance):
            hour, minute = divmod(float(number), 100) if end - start > 2 and text[start].isascii() else (number, 0)
            if hour in range(24) and minute in range(60) and text[start:end].isalnum():  # 7, 930, 1930
                yield Value(start, end, f"{hour:02.0f}:{minute:02.0f}")


class DateTimeType(ValueType):
    """A time with the date before it. Without a date it is the next such time."""

    name, category = "datetime", "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        now = utterance.now.replace(tzinfo=None, second=0, microsecond=0)
        dates = {found.end: found for found in find_dates(text, now.date()) if found.day.year < date.max.year - 5}
        for start, end, since_midnight in find_times(text, now):
            gaps = (
                at for at in range(max(0, start - 2), start + 1) if _BETWEEN_DATE_AND_TIME.fullmatch(text, at, start)
            )
            day = next((dates[at] for at in gaps if at in dates), None)
            moment = _moment(day.day if day else now.date(), since_midnight)
            if day is None and moment < now and text[end - 1] != "前":
                moment += timedelta(1)
            yield Value(day.start if day else start, end, moment.isoformat(timespec="minutes"))


class DurationType(ValueType):
    name, category = "duration", "time"

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        for start, end, iso, _ in find_durations(text):
            if not text.startswith(("後", "前", "目", "月", "坊主"), end) or text.startswith("前後", end):
                yield Value(start, end, iso)


class RegexType(ValueType):
    """A bot's named regex."""

    def __init__(self, name: str, regex: str) -> None:
        self.name, self._regex = name, UserRegex(regex, name)
        if self._regex.matches_nothing():
            raise InputError(f"the regex {name} matches the empty string: use + where it has * or ?")

    def candidates(self, text: str, utterance: Utterance) -> Iterator[Value]:
        spellings = dict.fromkeys((text, _SPACE_IN_A_NUMBER.sub("-", text)))  # 090 1234 5678
        return (Value(*found) for spelling in spellings for found in self._regex.find(spelling))

    def is_whole(self, value: Value, utterance: Utterance) -> bool:
        """Not a part of a longer run of letters and digits."""
        text = utterance.normalized.text
        edges = (text[max(0, offset - 1) : offset + 1] for offset in value[:2])
        return not any(len(edge) == 2 and edge.isascii() and edge.isalnum() for edge in edges)


class TextType(SlotType):
    """Any words at all."""

    name, specificity = "text", 0.005

    def take(self, word: Word, utterance: Utterance) -> Slot | None:
        return self.between(word.start, word.end, utterance)

    def find(self, utterance: Utterance) -> list[Slot]:
        slot = self.between(0, len(utterance.analysis.text), utterance)
        return [slot] if slot else []

    def between(self, start: int, end: int, utterance: Utterance) -> Slot | None:
        """The text between two offsets, less the spaces, punctuation and quotation marks around it."""
        stretch = utterance.analysis.text[start:end]
        text = stretch.lstrip(" \u3000\t\n、,，:：。")
        start += len(stretch) - len(text)
        text = text.rstrip(" \u3000\t\n、,，。")
        if len(text) > 2 and text[0] in _BRACKETS and text.find(_BRACKETS[text[0]], 1) == len(text) - 1:
            start, text = start + 1, text[1:-1]
        return Slot(text, unicodedata.normalize("NFKC", text), self.name, start, start + len(text)) if text else None


NUMBER, DATE, TIME, DURATION, TEXT = NumberType(), DateType(), TimeType(), DurationType(), TextType()
