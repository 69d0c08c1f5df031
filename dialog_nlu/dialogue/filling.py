"""Deciding which words of an utterance go to which slots of a form."""

import re
from collections.abc import Mapping

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.patterns import Match, Slot, SlotValue, match
from dialog_nlu.dialogue.patterns.person_names import GUESSED, PERSON_NAME
from dialog_nlu.dialogue.patterns.slot_types import CategoryType, ConceptType
from dialog_nlu.dialogue.phrases import corrects, echoed_answer, may_decline
from dialog_nlu.dialogue.revisions import adds, is_a_value, is_undecided, near_date, party_total, relative_to, shifted
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.dialogue.understanding import as_type
from dialog_nlu.dialogue.values import each, overlaps
from dialog_nlu.text.normalize import lookup_key

_FILLERS = frozenset("お願い 願い 願う する なる いたす くださる 下さる いい 良い 大丈夫 予定 希望".split())
_CONTENT = ("noun", "pronoun", "number", "verb", "adjective", "adjectival_noun")
_YES_NO = {"はい": "はい", "yes": "はい", "true": "はい", "いいえ": "いいえ", "no": "いいえ", "false": "いいえ"}
_NAME_ENDING = re.compile(r"(?:です|で(?:お願い|おねがい)します|と(?:申|もう|言|い)[しい]ます)[。.!！\s]*$")


def takes_anything(slot: FormSlot) -> bool:
    return slot.type_name in ("text", "noun", "yes_no")


class Filling:
    """The values that one utterance offers to a form. No word goes to two slots."""

    def __init__(self, turn: Turn, opened: OpenForm, given: Mapping[str, SlotValue]) -> None:
        """`given` holds values that are already named, by a rule or a payload."""
        self.turn, self.opened = turn, opened
        self.values: dict[str, SlotValue] = {}
        self.invalid = False
        """A named value was not of its slot's type."""
        self.correcting = corrects(turn.request.text)
        for name, value in given.items():
            if name in opened.form.slots:
                self._take_named(opened.form.slots[name], value)
        if not turn.payload:
            self._take_by_pattern()
            for slot in sorted(opened.form.slots.values(), key=self._turn_of):
                if slot.name not in self.values and not takes_anything(slot):
                    self._take_by_type(slot)

    @property
    def changes(self) -> bool:
        return any(not same_value(value, self.opened.slots.get(name)) for name, value in self.values.items())

    @property
    def is_whole_utterance(self) -> bool:
        """Nothing is said besides the values, as in 「4人でお願いします」."""
        return bool(self.values) and all(
            word.pos not in _CONTENT or word.lemma in _FILLERS or self._is_taken(word.start, word.end)
            for word in self.turn.utterance.analysis.words
        )

    @property
    def is_guess(self) -> bool:
        """All that it has is a word taken for a name because one was asked for."""
        found = [slot for value in self.values.values() for slot in each(value)]
        return bool(found) and all(slot.type == PERSON_NAME.name and slot.confidence <= GUESSED for slot in found)

    def leaves_out(self, trigger: object) -> bool:
        """Whether a rule's pattern matched only words that are no value."""
        return isinstance(trigger, Match) and not self._is_taken(trigger.start, trigger.end)

    def leave_to_free_text(self) -> None:
        """Keep only what cannot be the answer itself. 「さとうです」 is a name, although さとう is also a food."""
        is_bare, slots = self.is_whole_utterance, self.opened.form.slots
        self.values = {
            name: value
            for name, value in self.values.items()
            if slots[name].patterns or (is_bare and not isinstance(slots[name].type, CategoryType | ConceptType))
        }

    def take_open_answer(self, slot: FormSlot) -> None:
        """For a slot that anything could fill, once nothing else has claimed the utterance."""
        turn, text = self.turn, self.turn.request.text
        if slot.type is None:
            said = next((answer for answer in turn.answers if answer in ("affirm", "deny")), None)
            if not said and not turn.utterance.is_question and turn.conversation.history:
                said = echoed_answer(turn.utterance.analysis, turn.conversation.history[-1].rpartition("\n")[2])
            if said and not may_decline(text):
                value = "はい" if said == "affirm" else "いいえ"
                self._take(slot, [Slot(text, value, slot.type_name, 0, len(text))])
        elif not turn.payload and text.strip():
            found = [value for value in slot.type.find(turn.utterance) if not self._is_taken(value.start, value.end)]
            self._take(slot, [self._without_copula(value) for value in found] if slot.type_name == "text" else found)

    def _without_copula(self, value: Slot) -> Slot:
        """「山田です」 gives 山田. A sentence is kept whole."""
        ending = _NAME_ENDING.search(value.text)
        if not ending or not ending.start():
            return value
        end = value.start + ending.start()
        before = [word for word in self.turn.utterance.analysis.words if word.start < end]
        if any(word.pos not in ("noun", "affix", "number") for word in before):
            return value
        return value._replace(text=value.text[: ending.start()], value=_NAME_ENDING.sub("", str(value.value)), end=end)

    def _take_named(self, slot: FormSlot, value: SlotValue) -> None:
        if slot.type is None:
            checked = [v._replace(value=_YES_NO[key]) for v in each(value) if (key := lookup_key(v.text)) in _YES_NO]
        else:
            checked = as_type(value, slot.type, self.turn.bot.types, self.turn.request.now)
        self.invalid |= not checked
        self._take(slot, checked)

    def _take_by_pattern(self) -> None:
        slots = self.opened.form.slots
        for pattern in (pattern for slot in slots.values() for pattern in slot.patterns):
            if found := match(pattern, self.turn.utterance):
                for name, value in found.slots.items():
                    free = not any(self._is_taken(one.start, one.end) for one in each(value))
                    if name in slots and name not in self.values and free:
                        self._take_named(slots[name], value)

    def _turn_of(self, slot: FormSlot) -> tuple[bool, bool, bool, bool, int]:
        """The slot that is named chooses first; then one whose value is denied, the asked, the empty, the latest."""
        old = self.opened.slots.get(slot.name)
        text = self.turn.request.text
        denied = self.correcting and old is not None and any(one.text in text for one in each(old))
        age = -list(self.opened.slots).index(slot.name) if old else 0
        return self._label_position(slot) is None, not denied, slot.name != self.opened.asked, old is not None, age

    def _take_by_type(self, slot: FormSlot) -> None:
        assert slot.type is not None
        asked = slot.name == self.opened.asked
        if slot.patterns and not asked and not (self.correcting and slot.name in self.opened.slots):
            return
        text, agrees = self.turn.request.text, not asked and "affirm" in self.turn.answers
        found = [
            value
            for value in slot.type.find(self.turn.utterance)
            if not self._is_taken(value.start, value.end)
            # The それ of 「それでお願いします」 is the summary, and no word of it.
            and not (agrees and text[value.start : value.end] != value.text)
        ]
        kinds = [other.type_name for other in self.opened.form.slots.values()]
        if not slot.is_list and kinds.count(slot.type_name) == 1:
            found = self._for_the_only_slot(slot, found)
        if not (asked or self.correcting):  # A number without a counter means nothing by itself.
            found = [value for value in found if isinstance(value.value, str) or value.unit]
        # 「子供は1人、大人は2人」: a value that follows the slot's label is the one meant.
        label_at = self._label_position(slot)
        labelled = [value for value in found if label_at is not None and value.start >= label_at]
        self._take(slot, labelled or (found[-1:] if self.correcting and not slot.is_list else found))

    def _for_the_only_slot(self, slot: FormSlot, found: list[Slot]) -> list[Slot]:
        """With no other slot of its type, all these values are about this one."""
        text, old = self.turn.request.text, self.opened.slots.get(slot.name)
        if isinstance(old, Slot):
            if moved := shifted(old, self.turn.utterance):
                return [moved]
            found = [value for value in found if is_a_value(value, text)]
        return [] if found and is_undecided(found[0], found[1:], text) else party_total(found, text) or found

    def _label_position(self, slot: FormSlot) -> int | None:
        text = self.turn.request.text.lower()
        return min((text.index(label) for label in slot.labels if label in text), default=None)

    def _take(self, slot: FormSlot, found: list[Slot]) -> None:
        old, text = self.opened.slots.get(slot.name), self.turn.request.text
        if found and slot.is_list:
            self.values[slot.name] = [*each(old), *found] if old and adds(found[-1], text) else found
        elif found and isinstance(earlier := old or self.opened.dropped.get(slot.name), Slot):
            self.values[slot.name] = near_date(earlier, found[0], text) or relative_to(earlier, found[0], text)
        elif found:
            self.values[slot.name] = found[0]

    def _is_taken(self, start: int, end: int) -> bool:
        return overlaps(start, end, self.values)


def same_value(new: SlotValue, old: SlotValue | None) -> bool:
    return old is not None and [slot.value for slot in each(new)] == [slot.value for slot in each(old)]
