"""Of the values of a slot's type in an utterance, which are meant for it, and which are taken back."""

import re

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.definition import FormSlot
from dialog_nlu.dialogue.forms.periods import asks_to_move, chosen_period, is_over, same_day_in
from dialog_nlu.dialogue.forms.revisions import is_countable, is_undecided, party_total, shifted, whole_values
from dialog_nlu.dialogue.forms.stances import Stance, stances_on
from dialog_nlu.dialogue.patterns import Slot, Utterance
from dialog_nlu.dialogue.patterns.person_names import PERSON_NAME
from dialog_nlu.dialogue.patterns.phrases import is_denied
from dialog_nlu.dialogue.patterns.slot_types import WordType
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.dialogue.values import each
from dialog_nlu.model import Word

_ASKS_WHAT_IS_UNWANTED = re.compile(
    "苦手|嫌い|アレルギ|[れけめ]ない|不在|留守|休|欠席|悪い|避け|除|抜|キャンセル|取り?消"
)
_NO_ONE_THING = frozenset("食べ物 食事 お食事 料理 お料理 飲み物 お飲み物 ドリンク 場所".split())


def _denied_nouns(utterance: Utterance) -> list[Word]:
    phrases = utterance.view().phrases
    nouns = ((index, phrase) for index, phrase in enumerate(phrases) if phrase.head == "noun" and not phrase.question)
    return [phrase.word for index, phrase in nouns if is_denied(phrases, index)]


class Sieve:
    def __init__(self, turn: Turn, opened: OpenForm, correcting: bool) -> None:
        self.turn, self.opened, self.correcting = turn, opened, correcting
        self.undecided: list[str] = []
        """Slots that take one value and were offered several, or a period."""
        self.periods: dict[str, Slot] = {}
        """Where the value of a slot is to lie, after 「来週にして」."""
        self.incidental: list[str] = []
        """Slots whose value was not offered as an answer, so that refusing it needs no word."""
        self.refused_dates: dict[str, Slot] = {}
        """In 「来週の火曜は無理なので水曜で」, the first date tells the week of the second."""
        self.kept: dict[str, list[Slot]] = {}
        """Each slot that loses a value, as to 「サラダはいらない」, with those that it keeps."""
        self.denied = _denied_nouns(turn.utterance)
        for word in self.denied:
            for name in opened.slots:
                self._withdraw(name, word.text)

    def meant(self, slot: FormSlot, found: list[Slot]) -> list[Slot]:
        if found and isinstance(slot.type, WordType):
            found = [value for value in found if self._names_a_thing(slot, value)]
        if found and slot.type is not PERSON_NAME:
            found = self._with_the_best_claim(slot, list(filter(is_countable, found)))
        if slot.name in self.opened.form.sole_slots:
            found = self._for_the_only_slot(slot, found)
        period = None if slot.is_list else chosen_period(slot, self.turn.utterance)
        return self._in_period(slot, period, found) if period else found

    def _in_period(self, slot: FormSlot, period: Slot, found: list[Slot]) -> list[Slot]:
        text, is_asked = self.turn.request.text, slot.name == self.opened.asked
        held = None if slot.name in self.kept else self.opened.slots.get(slot.name)
        if period in self.periods.values() or (is_over(period, self.turn.fact("today")) and not is_asked):
            return found
        if isinstance(held, Slot) and not found:
            if moved := same_day_in(period, held, text):
                found = [moved]
            elif not asks_to_move(held, period, text):
                return []
        self.periods[slot.name] = period
        if not found:
            self.undecided.append(slot.name)
        return found

    def _names_a_thing(self, slot: FormSlot, value: Slot) -> bool:
        if value.text in slot.labels or value.text in _NO_ONE_THING:
            return False
        if slot.name == self.opened.asked:
            return True
        # The それ of 「それでお願いします」 is the summary, and no word of it.
        if "affirm" in self.turn.answers and self.turn.request.text[value.start : value.end] != value.text:
            return False
        # The 朝食 of 「朝食付きで」 belongs to 「朝食はお付けしますか？」.
        stem = value.text.removesuffix("付き")
        return not any(other.type is None and stem in other.wording for other in self.opened.form.slots.values())

    def _with_the_best_claim(self, slot: FormSlot, found: list[Slot]) -> list[Slot]:
        """A value that is only spoken of may fill a slot, but never changes one."""
        assert slot.type is not None
        stances = stances_on(found, slot.type, self.turn.utterance)
        if not found or min(stances) is Stance.CHOSEN:
            return found
        refused = [value for value, stance in zip(found, stances, strict=True) if stance is Stance.REFUSED]
        if refused and _ASKS_WHAT_IS_UNWANTED.search(slot.wording):
            return refused
        for value in refused:
            if value.type in ("date", "datetime"):
                self.refused_dates[slot.name] = value
            if slot.name in self.opened.slots:
                self._withdraw(slot.name, value.text, value.value)
        best, is_asked = max(stances), slot.name == self.opened.asked
        found = [value for value, stance in zip(found, stances, strict=True) if stance is best]
        is_bygone = found[0].type == "date" and str(found[0].value) < self.turn.fact("today")
        if slot.name in self.opened.slots and slot.name not in self.kept:
            needed = Stance.MENTIONED if self.correcting else Stance.CHOSEN
        elif found[0].category == "time" and not (is_asked or is_bygone):
            needed = Stance.MENTIONED
        else:
            needed = Stance.PAST
        if is_bygone and best is not Stance.CHOSEN and not is_asked:
            self.incidental.append(slot.name)
        return found if best >= needed else []

    def _withdraw(self, name: str, *named: object) -> None:
        held = self.kept.get(name, each(self.opened.slots[name]))
        rest = [one for one in held if one.text not in named and one.value not in named]
        if len(rest) < len(held):
            self.kept[name] = rest

    def _for_the_only_slot(self, slot: FormSlot, found: list[Slot]) -> list[Slot]:
        """With no other slot of its type, all these values are about this one."""
        text, old = self.turn.request.text, self.opened.slots.get(slot.name)
        if isinstance(old, Slot) and (moved := shifted(old, self.turn.utterance)):
            return [moved]
        if not found:
            return []
        if total := party_total(found, text):
            return total
        found = whole_values(found, text, is_filled=old is not None)
        if found and is_undecided(found[0], found[1:], text):
            self.undecided.append(slot.name)
            return []
        return found
