"""The course of one turn, from the text to the messages and the next state."""

from dialog_nlu.dialogue import follow_ups, learning, mentions, telling
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.definition import NOT_UNDERSTOOD, Response
from dialog_nlu.dialogue.forms.running import FormTurn
from dialog_nlu.dialogue.patterns import SlotType, SlotValue, Utterance, slots_from_dict
from dialog_nlu.dialogue.payloads import parse_payload
from dialog_nlu.dialogue.responding import can_respond, respond, say
from dialog_nlu.dialogue.selection import Candidate, Choice, choose
from dialog_nlu.dialogue.turn import Request, Scope, Setup, Turn, TurnFailed
from dialog_nlu.model import Analysis
from dialog_nlu.unknown.context import HISTORY_USED

MAX_FORMS_IN_A_TURN = 20
HISTORY_LENGTH = 300
"""Characters kept of each earlier utterance."""


def listen(setup: Setup, request: Request, conversation: Conversation) -> Turn:
    """Read the utterance in the light of the conversation so far."""
    text, now, position = request.text, request.now, conversation.position
    conversation.turn += 1
    if payload := parse_payload(text):
        return Turn(setup, request, conversation, Utterance(Analysis(text, ()), now), payload, position=position)
    analyzer, own = setup.understanding.analyzer, setup.bot.categories
    expected, mentioned = _expected(setup, conversation), mentions.recall(conversation, analyzer, text, now)

    def read() -> Utterance:
        analysis = learning.analyze_in(conversation, analyzer, text, own)
        return Utterance(analysis, now, expected=expected, mentioned=mentioned)

    utterance = read()
    taught = telling.learn_definition(conversation, utterance, own)
    return Turn(setup, request, conversation, read() if taught else utterance, None, taught, position)


def _expected(setup: Setup, conversation: Conversation) -> SlotType | None:
    if running := conversation.running_form:
        return running.form.slots[running.asked].type if running.asked else None
    return setup.bot.states[conversation.state].expected


class Manager:
    """Answers one turn."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.bot, self.conversation = turn, turn.bot, turn.conversation
        self.form: FormTurn | None = None
        """The form that this turn last dealt with."""

    def run(self) -> None:
        turn, conversation = self.turn, self.conversation
        if conversation.running_form:
            self._in_form()
        else:
            self._in_state()
        self._go_on_with_forms()
        if not turn.payload:
            learning.note_slots(conversation, turn.utterance.analysis, turn.slots, self.bot.categories)
            mentions.remember(conversation, turn.utterance, turn.slots)
        said = "\n".join(message.text for message in turn.messages if message.text)
        latest = ["" if turn.payload else turn.request.text[-HISTORY_LENGTH:], said[-HISTORY_LENGTH:]]
        conversation.history = [*conversation.history, *latest][-HISTORY_USED:]

    def _in_state(self) -> None:
        turn, conversation = self.turn, self.conversation
        state, turns_left, stored = self.bot.states[conversation.state], conversation.turns_left, conversation.carried
        carried, asked = slots_from_dict(stored), conversation.question
        conversation.count_down()
        choice = choose(turn, carried)
        if conversation.forms and not (choice and choice.rule.state):
            # The question that interrupted the form was passed over.
            conversation.lapse()
            turn.position = conversation.position
            self._in_form()
        elif choice:
            is_aside = not self._apply(choice).goto and not choice.rule.state
            if is_aside and (question := follow_ups.interrupted_question(turn, asked)):
                conversation.state, conversation.turns_left, conversation.carried = state.name, turns_left, stored
                conversation.question = asked
                turn.messages.append(question)
        else:
            scope = Scope(turn, carried)
            for fallback, seen in ((state.fallback, scope), (self.bot.fallback, Scope(turn)), (NOT_UNDERSTOOD, scope)):
                if fallback and can_respond(fallback, seen):
                    self._carry_out(fallback, seen, "fallback")
                    break

    def _in_form(self) -> None:
        turn, opened = self.turn, self.conversation.forms[-1]
        form = self.form = FormTurn(turn, opened)
        choice = choose(turn, opened.slots)
        outcome = form.hear(choice)
        if choice and outcome is False:
            self._apply(choice)
            return
        turn.slots = opened.slots
        if isinstance(outcome, Response):
            self._carry_out(outcome, form.scope, opened.form.name)

    def _apply(self, choice: Choice) -> Response:
        turn, rule = self.turn, choice.rule
        turn.rule, turn.slots = rule.id, choice.scope.slots
        turn.winner = Candidate(choice.rank, rule, choice.trigger)  # Its scope would tie the turn into a cycle.
        if rule.once:
            self.conversation.spent = [*self.conversation.spent, rule.id]
        chosen = self._carry_out(rule.response, choice.scope, rule.id)
        if chosen.goto in self.bot.forms and self.form:
            self.form.begin(choice)
            turn.slots = self.form.opened.slots
        return chosen

    def _carry_out(self, response: Response, scope: Scope, owner: str) -> Response:
        chosen = respond(response, scope, owner)
        if chosen.goto in self.bot.forms:
            self.form = FormTurn(self.turn, self.conversation.open(self.bot.forms[chosen.goto]))
        elif chosen.goto:
            state = self.bot.states[chosen.goto]
            slots: dict[str, SlotValue] = dict(scope.slots) if state.is_follow_up else {}
            self.conversation.enter(state, slots)
            if state.greeting:
                say(state.greeting, Scope(self.turn, slots))
            if state.is_follow_up:
                follow_ups.keep_question(self.turn)
        return chosen

    def _go_on_with_forms(self) -> None:
        """Ask the running form's next question. One that is complete gives way to the form that it interrupted."""
        for _ in range(MAX_FORMS_IN_A_TURN):
            opened = self.conversation.running_form
            if opened is None:
                return
            form = self.form if self.form and self.form.opened is opened else FormTurn(self.turn, opened)
            if form.ask():
                return
            self.conversation.close(opened)
            if again := self._carry_out(opened.form.completion, form.scope, opened.form.name).ask_again:
                form.forget(again)
                self.conversation.forms = [*self.conversation.forms, opened]
        raise TurnFailed(f"{MAX_FORMS_IN_A_TURN} forms were completed without a question: their gotos form a loop")
