"""Running a form: taking answers and corrections, and deciding what to ask next."""

from dialog_nlu.dialogue.conversation import OpenForm
from dialog_nlu.dialogue.definition import FormSlot, Response
from dialog_nlu.dialogue.forms.accepting import accept
from dialog_nlu.dialogue.forms.declining import calls_off, passes_over
from dialog_nlu.dialogue.forms.filling import Filling, takes_anything
from dialog_nlu.dialogue.forms.open_answers import yes_or_no
from dialog_nlu.dialogue.forms.remarks import adds_something, only_revises, slots_named
from dialog_nlu.dialogue.forms.steering import steering
from dialog_nlu.dialogue.patterns import Match, SlotValue
from dialog_nlu.dialogue.responding import respond
from dialog_nlu.dialogue.selection import Choice
from dialog_nlu.dialogue.turn import Scope, Turn
from dialog_nlu.dialogue.understanding import Intent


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
        filling = Filling(self.turn, self.opened, self._named_by(choice))
        accept(filling, self.scope)
        self._keep_periods(filling)

    def hear(self, choice: Choice | None) -> Response | bool:
        """Take the utterance, unless `choice` has the better claim. Gives a response to carry out, if one is due."""
        turn, opened = self.turn, self.opened
        restarts = choice is not None and choice.rule.response.goto == self.form.name
        rival = None if restarts else choice
        if rival and rival.rule.state and isinstance(rival.trigger, Match):
            return False
        asked = self.form.slots.get(opened.asked or "")
        is_claimed = rival is not None and (isinstance(rival.trigger, Match) or rival.rule.priority > 0)
        if not is_claimed and (steered := self._steer(asked)):
            return steered
        filling = Filling(turn, opened, self._named_by(choice if restarts else None))
        passes = asked is not None and asked.is_optional and passes_over(asked, filling)
        cancels = not passes and calls_off(asked, filling)
        says_yes = opened.confirming and "affirm" in turn.answers
        if cancels and not says_yes:
            turn.conversation.close(opened)
            self._took("it was cancelled")
            return self.form.cancelled
        if rival and rival.rule.priority > 0 and not turn.payload:
            return False
        if asked and passes:
            opened.declined += (asked.name,)
            return self._took(f"{asked.name} was declined")
        if asked and asked.type_name == "text" and not only_revises(filling):
            filling.leave_to_free_text()
        agrees = (
            says_yes and not cancels and not adds_something(filling, choice.trigger if choice and restarts else None)
        )
        if rival and not agrees and not self._outweighs(filling, rival, asked):
            return False
        is_open = asked is not None and takes_anything(asked) and asked.name not in filling.values
        if asked and is_open and (asked.type is None or not only_revises(filling)):
            filling.take_open_answer(asked)
        if not (filling.values or agrees):
            filling.take_earlier_yes_or_no()
        outcome = self._act_on(filling, agrees, restarts)
        self._keep_periods(filling)
        return outcome

    def _keep_periods(self, filling: Filling) -> None:
        for name, period in filling.sieve.periods.items():
            if period.value and name not in self.opened.slots:
                self.opened.dropped[name] = period

    def _act_on(self, filling: Filling, agrees: bool, restarts: bool) -> Response | bool:
        turn, opened = self.turn, self.opened
        if kept := {name: rest for name, rest in filling.sieve.kept.items() if name not in filling.values}:
            self._took(f"a value of {', '.join(kept)} was taken back")
            self.forget(tuple(kept))
            opened.slots.update({name: rest for name, rest in kept.items() if rest})
        if filling.changes:
            self.forget(tuple(filling.sieve.undecided))
            self._took(f"it took {', '.join(filling.values)}")
            accept(filling, self.scope)
        elif kept:
            pass
        elif undecided := tuple(
            name for name in filling.sieve.undecided if name == opened.asked or name in opened.slots
        ):
            self._took(f"it was offered no one value for {', '.join(undecided)}")
            self.forget(undecided)
            if opened.asked in undecided or not filling.sieve.periods:  # To 「来週にして」, the question says enough.
                return self.form.undecided
        elif agrees and not filling.invalid:
            self.confirmed = self._took("it was confirmed")
        elif named := slots_named(filling):
            self._took(f"{', '.join(named)} is to be changed")
            self.forget(named)
        elif opened.confirming and ("deny" in turn.answers or (filling.correcting and "affirm" not in turn.answers)):
            opened.confirming = False  # A yes is no answer to the next question.
            self.awaits_correction = self._took("the confirmation was refused")
            return self.form.denied
        elif (filling.values or filling.sieve.undecided or restarts) and not filling.invalid:
            self._took("it was told nothing new")
        else:
            turn.winner = f"the form {self.form.name!r} found no answer to its question, and no rule applies"
            return self.form.fallback
        return True

    def _steer(self, asked: FormSlot | None) -> Response | bool:
        """Go back, start again or repeat the question, if that is all that the utterance asks."""
        turn, opened = self.turn, self.opened
        wish = None if turn.payload else steering(turn.request.text)
        if wish is None or (wish == "slip" and asked is None):
            return False
        if wish == "back" and asked and asked.type is None and yes_or_no(turn, asked, is_asked=False):
            return False  # 「会社に戻りますか？」「戻ります」
        if wish == "restart":
            opened.slots, opened.dropped, opened.declined = {}, {}, ()
            self._took("it was started again")
            return self.form.restarted
        if wish == "repeat":
            return self._took("its question is repeated")
        names = [name for name, slot in self.form.slots.items() if slot.question]
        before = names[: names.index(asked.name)] if asked and asked.name in names else names
        answered = [name for name in before if name in opened.slots or name in opened.declined]
        if answered and answered[-1] in opened.slots:  # A later slot may have been given unasked, at the start.
            answered = [name for name in opened.slots if name in answered]
        self.forget(tuple(answered[-1:]))
        return self._took(f"it went back to {answered[-1]}" if answered else "there is no earlier question")

    def ask(self) -> bool:
        """Ask for the first slot that is missing, or for the confirmation. False if nothing is left to ask."""
        opened = self.opened
        if self.awaits_correction:
            return True
        self._drop_unneeded()
        for slot in self.form.slots.values():
            is_answered = slot.name in opened.slots or slot.name in opened.declined
            if slot.question and not is_answered and self._is_needed(slot):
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

    def _outweighs(self, filling: Filling, rival: Choice, asked: FormSlot | None) -> bool:
        """Whether the utterance is meant for the form although a rule would take it."""
        turn = self.turn
        if "deny" in turn.answers and self.opened.confirming:
            return True
        if asked and asked.type is None and yes_or_no(turn, asked, is_asked=True):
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
        if filling.sieve.kept or (
            filling.correcting and (filling.values or filling.sieve.periods or slots_named(filling))
        ):
            return True
        if asked and takes_anything(asked) and asked.type:
            found = rival.trigger
            return not (isinstance(found, Match) and 2 * (found.end - found.start) >= len(turn.request.text))
        return any(name not in self.opened.slots for name in filling.values)

    def _is_needed(self, slot: FormSlot) -> bool:
        return slot.condition is None or slot.condition.holds(self.scope)

    def _drop_unneeded(self) -> None:
        """An address given for a delivery must not outlive the change to a pick-up."""
        slots = self.opened.slots
        for slot in self.form.slots.values():
            undecided = slot.condition and (slot.condition.names & self.form.slots.keys()) - slots.keys()
            if slot.name in slots and not undecided and not self._is_needed(slot):
                del slots[slot.name]
