"""Running a form: taking answers and corrections, and deciding what to ask next."""

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.definition import FormSlot, Response
from dialog_nlu.dialogue.denials import denies_purpose, withdrawn
from dialog_nlu.dialogue.filling import Filling, same_value, takes_anything
from dialog_nlu.dialogue.patterns import Match, SlotValue, match
from dialog_nlu.dialogue.phrases import leaves_unchanged, only_cancels
from dialog_nlu.dialogue.responding import respond, run_action, say
from dialog_nlu.dialogue.revisions import afternoon_reading
from dialog_nlu.dialogue.selection import Choice
from dialog_nlu.dialogue.turn import Scope, Turn
from dialog_nlu.dialogue.understanding import Intent
from dialog_nlu.dialogue.values import each, spoken
from dialog_nlu.text.normalize import lookup_key

_LONGEST_REVISION = 20


class FormTurn:
    def __init__(self, turn: Turn, opened: OpenForm) -> None:
        self.turn, self.opened, self.form = turn, opened, opened.form
        self.confirmed = False
        self.awaits_correction = False

    @property
    def scope(self) -> Scope:
        return Scope(self.turn, self.opened.slots, self.form.slots)

    def begin(self, choice: Choice) -> None:
        """Take what the utterance that starts the form already says."""
        self.opened.asked, self.opened.confirming = None, False
        self._accept(Filling(self.turn, self.opened, self._named_by(choice)))

    def hear(self, choice: Choice | None) -> Response | bool:
        """Take the utterance, unless `choice` has the better claim. Gives a response to carry out, if one is due."""
        turn, opened = self.turn, self.opened
        restarts = choice is not None and choice.rule.response.goto == self.form.name
        rival = None if restarts else choice
        if rival and rival.rule.state and isinstance(rival.trigger, Match):
            return False
        asked = self.form.slots.get(opened.asked or "")
        filling = Filling(turn, opened, self._named_by(choice if restarts else None))
        cancels = self._cancels(asked)
        agrees = opened.confirming and "affirm" in turn.answers
        if cancels and not agrees:
            turn.conversation.close(opened)
            self._took("it was cancelled")
            return self.form.cancelled
        if rival and rival.rule.priority > 0 and not turn.payload:
            return False
        if asked and asked.type_name == "text" and not filling.correcting:
            filling.leave_to_free_text()
        if rival and not self._outweighs(filling, rival, asked):
            return False
        if asked and takes_anything(asked) and asked.name not in filling.values and not self._revises(filling):
            filling.take_open_answer(asked)
        if filling.changes:
            self._took(f"it took {', '.join(filling.values)}")
            self._accept(filling)
        elif kept := withdrawn(turn, opened):
            self._took(f"a value of {', '.join(kept)} was taken back")
            self.forget(tuple(kept))
            opened.slots.update({name: rest for name, rest in kept.items() if rest})
        elif agrees and not cancels and not filling.invalid:
            self.confirmed = self._took("it was confirmed")
        elif named := self._slots_to_change(filling):
            self._took(f"{', '.join(named)} is to be changed")
            self.forget(named)
        elif opened.confirming and ("deny" in turn.answers or filling.correcting):
            opened.confirming = False  # A yes is no answer to the next question.
            self.awaits_correction = self._took("the confirmation was refused")
            return self.form.denied
        elif (filling.values or restarts) and not filling.invalid:
            self._took("it was told nothing new")
        else:
            turn.winner = f"the form {self.form.name!r} found no answer to its question, and no rule applies"
            return self.form.fallback
        return True

    def ask(self) -> bool:
        """Ask for the first slot that is missing, or for the confirmation. False if nothing is left to ask."""
        opened = self.opened
        if self.awaits_correction:
            return True
        self._drop_unneeded()
        for slot in self.form.slots.values():
            if slot.question and slot.name not in opened.slots and self._is_needed(slot):
                opened.asked, opened.confirming = slot.name, False
                respond(slot.question, self.scope, f"{self.form.name}.{slot.name}")
                return True
        if self.form.confirmation and not self.confirmed:
            opened.asked, opened.confirming = None, True
            respond(self.form.confirmation, self.scope, f"{self.form.name}.confirm")
            return True
        return False

    def forget(self, names: tuple[str, ...]) -> None:
        self.confirmed = False
        for name in names:
            self.opened.drop(name)

    def _took(self, what: str) -> bool:
        self.turn.rule, self.turn.winner = self.form.name, f"the form {self.form.name!r} is running, and {what}"
        return True

    def _named_by(self, choice: Choice | None) -> dict[str, SlotValue]:
        by_intent = self.turn.payload or (choice and isinstance(choice.trigger, Intent))
        entities = self.turn.intent.slots if by_intent and self.turn.intent else {}
        return {**entities, **(choice.scope.slots if choice else {})}

    def _cancels(self, asked: FormSlot | None) -> bool:
        turn, patterns = self.turn, self.form.cancel_patterns
        if patterns is not None and not turn.payload:
            return any(match(pattern, turn.utterance) for pattern in patterns)
        is_free_text = asked is not None and asked.type_name == "text" and not turn.payload
        if "cancel" in turn.answers:
            return not is_free_text or only_cancels(turn.request.text)
        return not is_free_text and denies_purpose(turn, self.opened)

    def _outweighs(self, filling: Filling, rival: Choice, asked: FormSlot | None) -> bool:
        """Whether the utterance is meant for the form although a rule would take it."""
        turn = self.turn
        says_yes_or_no = "affirm" in turn.answers or "deny" in turn.answers
        if says_yes_or_no and (self.opened.confirming or (asked and asked.type is None)):
            return True
        if turn.payload:
            return bool(filling.values) and rival.trigger is None
        asks_aside = turn.utterance.is_question and not filling.correcting and self.opened.asked not in filling.values
        if (filling.is_guess or asks_aside) and isinstance(rival.trigger, Match):
            return False
        if filling.is_whole_utterance and not filling.leaves_out(rival.trigger):
            return True
        if turn.utterance.is_question:
            return rival.trigger is None and bool(filling.values)
        if filling.correcting and (filling.values or self._slots_to_change(filling)):
            return True
        if asked and takes_anything(asked) and asked.type:
            found = rival.trigger
            return not (isinstance(found, Match) and 2 * (found.end - found.start) >= len(turn.request.text))
        return any(name not in self.opened.slots for name in filling.values)

    def _revises(self, filling: Filling) -> bool:
        """「日にちを変えたい」 and 「やっぱり4人で」 are no answer, even where any text is one."""
        is_short = len(self.turn.request.text) <= _LONGEST_REVISION
        return filling.correcting and is_short and bool(filling.values or self._slots_to_change(filling))

    def _slots_to_change(self, filling: Filling) -> tuple[str, ...]:
        """Those that the user names without a new value: 「時間を変更したい」."""
        if not (filling.correcting or self.opened.asked is None) or filling.values or self.turn.utterance.is_question:
            return ()
        text, slots = lookup_key(self.turn.request.text), self.form.slots
        return tuple(
            name
            for name in self.opened.slots
            if any(label in text and not leaves_unchanged(text.partition(label)[2]) for label in slots[name].labels)
        )

    def _accept(self, filling: Filling) -> None:
        slots = self.opened.slots
        new = {name: value for name, value in filling.values.items() if not same_value(value, slots.get(name))}
        corrected = [name for name in self.form.slots if name in new and name in slots]
        self.forget(tuple(new))
        slots.update(new)
        for slot in self.form.slots.values():
            if slot.name in new:
                self._try_afternoon(slot)
            if slot.name in slots and self._is_rejected(slot, set(new)):
                self.opened.drop(slot.name)
        said = [f"{spoken(v, self.scope)}{v.unit or ''}" for n in corrected if n in slots for v in each(slots[n])]
        if said:
            say(self.form.corrected, self.scope._replace(results={"value": "、".join(said)}))

    def _try_afternoon(self, slot: FormSlot) -> None:
        """7時 is 19:00 where 07:00 would be refused and 19:00 would not."""
        value = self.opened.slots[slot.name]
        if later := None if isinstance(value, list) else afternoon_reading(value):
            conditions = [condition for condition, response in slot.rejections if not response.action]
            scope_later = self.scope._replace(results={slot.name: later})
            if any(c.holds(self.scope) for c in conditions) and not any(c.holds(scope_later) for c in conditions):
                self.opened.slots[slot.name] = later

    def _is_rejected(self, slot: FormSlot, changed: set[str]) -> bool:
        """A check runs when its slot is filled, and again when a slot that its condition names is."""
        for condition, response in slot.rejections:
            if slot.name in changed or condition.names & changed:
                scope = run_action(response.action, self.scope) if response.action else self.scope
                if condition.holds(scope):
                    say(response, scope)
                    return True
        return False

    def _is_needed(self, slot: FormSlot) -> bool:
        return slot.condition is None or slot.condition.holds(self.scope)

    def _drop_unneeded(self) -> None:
        """An address given for a delivery must not outlive the change to a pick-up."""
        slots = self.opened.slots
        for slot in self.form.slots.values():
            undecided = slot.condition and (slot.condition.names & self.form.slots.keys()) - slots.keys()
            if slot.name in slots and not undecided and not self._is_needed(slot):
                del slots[slot.name]
