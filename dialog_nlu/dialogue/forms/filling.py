"""Deciding which words of an utterance go to which slots of a form."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.open_answers import nobody, text_after_label, without_copula, yes_or_no
from dialog_nlu.dialogue.forms.periods import PERIOD, placed_in
from dialog_nlu.dialogue.forms.revisions import adds, is_bare_time, revised
from dialog_nlu.dialogue.forms.sieve import Sieve
from dialog_nlu.dialogue.patterns import Match, Slot, SlotType, SlotValue, match
from dialog_nlu.dialogue.patterns.person_names import GUESSED, PERSON_NAME
from dialog_nlu.dialogue.patterns.slot_types import CategoryType, ConceptType, WordType
from dialog_nlu.dialogue.phrases import corrects
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.dialogue.understanding import as_type
from dialog_nlu.dialogue.values import each, overlaps
from dialog_nlu.text.normalize import lookup_key

_FILLERS = frozenset("お願い 願い 願う する なる いたす くださる 下さる いい 良い 大丈夫 予定 希望".split())
_CONTENT = ("noun", "pronoun", "number", "verb", "adjective", "adjectival_noun")
_YES_NO = {"はい": "はい", "yes": "はい", "true": "はい", "いいえ": "いいえ", "no": "いいえ", "false": "いいえ"}
_NO_PARTICLE = re.compile("(?:で|です|だ)?")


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
        self.sieve = Sieve(turn, opened, self.correcting)
        for name, value in given.items():
            if name in opened.form.slots:
                self._take_named(opened.form.slots[name], value)
        if not turn.payload:
            self._take_by_pattern()
            for slot in sorted(opened.form.slots.values(), key=self._turn_of):
                if slot.name not in self.values and not takes_anything(slot):
                    self._take_by_type(slot)
                elif slot.type_name == "text" and (labelled := text_after_label(turn, slot)):
                    self.values = {slot.name: labelled}
                    break

    @property
    def found(self) -> list[Slot]:
        """The values, with those of lists one by one."""
        return [slot for value in self.values.values() for slot in each(value)]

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
        return bool(self.values) and all(s.type == PERSON_NAME.name and s.confidence <= GUESSED for s in self.found)

    def leaves_out(self, trigger: object) -> bool:
        """Whether a rule's pattern matched only words that are no value."""
        return isinstance(trigger, Match) and not self._is_taken(trigger.start, trigger.end)

    def leave_to_free_text(self) -> None:
        """Keep only what cannot be the answer itself. 「さとうです」 is a name, although さとう is also a food."""
        is_bare, slots = self.is_whole_utterance, self.opened.form.slots
        self.values = {
            name: value
            for name, value in self.values.items()
            if slots[name].patterns
            or slots[name].type_name == "text"
            or (is_bare and not isinstance(slots[name].type, CategoryType | ConceptType))
        }
        self.sieve.kept, self.sieve.periods, self.sieve.undecided = {}, {}, []

    def take_open_answer(self, slot: FormSlot) -> None:
        """For a slot that anything could fill, once nothing else has claimed the utterance."""
        turn = self.turn
        if slot.type is None:
            if answer := yes_or_no(turn, slot, is_asked=True):
                self.values[slot.name] = answer
        elif not turn.payload and turn.request.text.strip():
            found = self._free_values(slot.type)
            self._take(slot, [without_copula(turn, value) for value in found] if slot.type_name == "text" else found)

    def take_earlier_yes_or_no(self) -> None:
        """「やっぱり初めてです」 answers a question that has been left behind."""
        for name in reversed(self.opened.slots):
            slot = self.opened.form.slots[name]
            if slot.type is None and (answer := yes_or_no(self.turn, slot, is_asked=False)):
                self.values[name] = answer
                return

    def _take_named(self, slot: FormSlot, value: SlotValue) -> None:
        if slot.type is None:
            checked = [replace(v, value=_YES_NO[key]) for v in each(value) if (key := lookup_key(v.text)) in _YES_NO]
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
                    if name in slots and name not in self.values and free and not self._is_for_asked(name, found):
                        self._take_named(slots[name], value)

    def _is_for_asked(self, name: str, found: Match) -> bool:
        """`{to}へ` matches a bare 東京, which after 「どこから？」 is not where to."""
        slots, asked, value = self.opened.form.slots, self.opened.asked, each(found.slots[name])[-1]
        is_alike = asked is not None and slots[asked].competes_with(slots[name])
        is_bare = found.start == value.start and _NO_PARTICLE.fullmatch(self.turn.request.text, value.end, found.end)
        return is_alike and bool(is_bare) and len(found.slots) == 1

    def _turn_of(self, slot: FormSlot) -> tuple[int, ...]:
        """The slot that is named chooses first; then one whose value is denied, the asked, the empty, the latest."""
        old, text = self.opened.slots.get(slot.name), self.turn.request.text
        denied = self.correcting and old is not None and any(one.text in text for one in each(old))
        age = -list(self.opened.slots).index(slot.name) if old else 0
        is_loose = isinstance(slot.type, WordType)  # An order id could pass for the name of a device.
        is_asked = slot.name == self.opened.asked
        return self._label_position(slot) is None, not denied, not is_asked, is_loose, old is not None, age

    def _take_by_type(self, slot: FormSlot) -> None:
        assert slot.type is not None
        asked = slot.name == self.opened.asked
        if slot.patterns and not asked and not (self.correcting and slot.name in self.opened.slots):
            return
        found = self._free_values(slot.type)
        if not found and asked and not slot.is_optional and (zero := nobody(self.turn, slot)):
            self.values[slot.name] = zero
            return
        if not (found := self.sieve.meant(slot, found)):
            return
        if not (asked or self.correcting):  # A number without a counter means nothing by itself.
            found = [value for value in found if isinstance(value.value, str) or value.unit]
        # 「子供は1人、大人は2人」: a value that follows the slot's label is the one meant.
        label_at = self._label_position(slot)
        labelled = [value for value in found if label_at is not None and value.start >= label_at]
        self._take(slot, labelled or (found[-1:] if self.correcting and not slot.is_list else found))

    def _label_position(self, slot: FormSlot) -> int | None:
        text = self.turn.request.text.lower()
        positions = [text.index(label) for label in slot.labels if label in text] if slot.labels else ()
        return min(positions) if positions else None

    def _take(self, slot: FormSlot, found: list[Slot]) -> None:
        if not found:
            return
        name, opened, sieve, utterance = slot.name, self.opened, self.sieve, self.turn.utterance
        old = opened.slots.get(name)
        earlier = sieve.periods.get(name) or old or sieve.refused_dates.get(name) or opened.dropped.get(name)
        if slot.is_list:
            self.values[name] = [*self._staying(slot, found), *found] if old else found
        elif not isinstance(earlier, Slot):
            self.values[name] = found[0]
        elif earlier.type != PERIOD:
            self.values[name] = revised(earlier, found[0], utterance)
        elif is_bare_time(found[0], utterance):  # 「来週の10時」 still lacks its day.
            sieve.undecided.append(name)
        else:
            self.values[name] = placed_in(earlier, found[0], self.turn.fact("today"))

    def _staying(self, slot: FormSlot, found: list[Slot]) -> list[Slot]:
        """A list is added to, unless the user is changing it without saying which member goes."""
        opened, text = self.opened, self.turn.request.text
        is_revising = self.correcting or (opened.asked is None and not opened.confirming) or self.turn.payload
        is_all = text.startswith(("だけ", "のみ"), found[-1].end)
        if is_all or (is_revising and slot.name not in self.sieve.kept and not adds(found[-1], text)):
            return []
        held = self.sieve.kept.get(slot.name, each(opened.slots[slot.name]))
        return [one for one in held if all(one.value != new.value for new in found)]

    def _free_values(self, kind: SlotType) -> list[Slot]:
        return [value for value in kind.find(self.turn.utterance) if not self._is_taken(value.start, value.end)]

    def _is_taken(self, start: int, end: int) -> bool:
        return overlaps(start, end, self.values)


def same_value(new: SlotValue, old: SlotValue | None) -> bool:
    return old is not None and [slot.value for slot in each(new)] == [slot.value for slot in each(old)]
