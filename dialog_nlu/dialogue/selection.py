"""Which rule wins."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from dialog_nlu.collector import paused_if_long
from dialog_nlu.dialogue.definition import BUILTIN_INTENTS, Rule, RuleSet
from dialog_nlu.dialogue.forms.stances import preferred
from dialog_nlu.dialogue.patterns import Match, SlotValue, match
from dialog_nlu.dialogue.responding import can_respond
from dialog_nlu.dialogue.turn import Scope, Turn
from dialog_nlu.dialogue.understanding import Intent, as_type
from dialog_nlu.dialogue.values import overlaps


class Rank(NamedTuple):
    """Compared in this order; the higher wins."""

    priority: float
    is_local: bool
    elements: int
    """Of the pattern. An intent counts as 0, and a bare condition as -1."""
    fit: float
    earliness: int


class Candidate(NamedTuple):
    rank: Rank
    rule: Rule
    trigger: Match | Intent | None


class Choice(NamedTuple):
    rank: Rank
    rule: Rule
    trigger: Match | Intent | None
    scope: Scope


def choose(turn: Turn, inherited: Mapping[str, SlotValue]) -> Choice | None:
    """The best rule that applies in the turn's state. `inherited` holds slots that the state's own rules can see."""
    with paused_if_long(turn.request.text):
        for rank, rule, trigger in candidates(turn):
            scope = scope_for(turn, rule, trigger, inherited if rule.state else {})
            if reason := objection(rule, scope):
                turn.refused.setdefault(rule, reason)
            else:
                return Choice(rank, rule, trigger, scope)
    return None


def candidates(turn: Turn) -> Iterator[Candidate]:
    """The rules that the utterance triggers, best first. The intent is worked out only once it could matter."""
    local, everywhere = turn.bot.rules_of(turn.position), turn.bot.global_rules
    rule_sets = (local, everywhere) if local.rules else (everywhere,)
    found = []
    for rules in rule_sets:
        if not turn.payload:
            found += [_ranked(rule, m, m.elements, m.fit) for rule, m in rules.by_pattern.matches(turn.utterance)]
        found += map(_untriggered, rules.untriggered)
    found.sort(key=_rank)
    best_by_intent = max((local.top_intent_priority, True, 0), (everywhere.top_intent_priority, False, 0))
    while found and found[-1].rank[:3] > best_by_intent:
        yield found.pop()
    for rules in rule_sets:
        found += _by_intent(turn, rules)
    yield from sorted(found, key=_rank, reverse=True)


def _rank(candidate: Candidate) -> Rank:
    return candidate.rank


def _ranked(rule: Rule, trigger: Match | Intent | None, elements: int, fit: float) -> Candidate:
    return Candidate(Rank(rule.priority, rule.state is not None, elements, fit, -rule.order), rule, trigger)


@lru_cache(maxsize=1_000)
def _untriggered(rule: Rule) -> Candidate:
    return _ranked(rule, None, -1, 0)


def _by_intent(turn: Turn, rules: RuleSet) -> list[Candidate]:
    if not rules.by_intent:
        return []
    intents = []
    if not turn.payload and not rules.by_intent.keys().isdisjoint(BUILTIN_INTENTS):
        intents += [Intent(name, 1.0, {}) for name in turn.answers]
    if turn.intent and turn.intent.confidence >= turn.setup.understanding.threshold:
        intents.append(turn.intent)
    return [_ranked(rule, it, 0, it.confidence) for it in intents for rule in rules.by_intent.get(it.name, ())]


def scope_for(turn: Turn, rule: Rule, trigger: Match | Intent | None, inherited: Mapping[str, SlotValue]) -> Scope:
    slots: dict[str, SlotValue] = {}
    declared: Collection[str] = rule.slot_types
    if rule.intents:
        declared = {*declared, *(name for it in rule.intents for name in turn.setup.understanding.entities_of(it))}
    confidence = 1.0
    if isinstance(trigger, Intent):
        confidence = trigger.confidence
        for name, values in trigger.slots.items():
            if name in rule.slot_types:
                values = as_type(values, rule.slot_types[name], turn.bot.types, turn.request.now)
            if values and name in declared:
                slots[name] = values if name in rule.list_slots else values[0]
    elif trigger:
        slots, confidence = dict(trigger.slots), trigger.fit
    if rule.typed_slots and not turn.payload:
        _add_typed_slots(turn, rule, slots)
    if inherited:
        slots = {name: value for name, value in inherited.items() if name not in declared} | slots
    return Scope(turn, slots, declared, confidence)


def _add_typed_slots(turn: Turn, rule: Rule, slots: dict[str, SlotValue]) -> None:
    for name, slot_type in rule.typed_slots.items():
        found = [] if name in slots else slot_type.find(turn.utterance)
        if free := [slot for slot in found if not overlaps(slot.start, slot.end, slots)]:
            slots[name] = free if name in rule.list_slots else preferred(free, slot_type, turn.utterance)


def objection(rule: Rule, scope: Scope, *, heed_condition: bool = True, heed_replies: bool = True) -> str | None:
    """Why a rule that was triggered does not apply."""
    turn = scope.turn
    if rule.once and rule.id in turn.conversation.spent:
        return "it applies once, and already has"
    for pattern in rule.exclusions:
        if match(pattern, turn.utterance):
            return f"`unless: {pattern.source}` matches"
    if heed_condition and rule.condition and not rule.condition.holds(scope):
        return f"`if: {rule.condition.source}` does not hold"
    if heed_replies and not can_respond(rule.response, scope):
        return "none of its cases holds, or each of its replies needs a value that is not filled"
    return None
