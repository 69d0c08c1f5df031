"""Finding rules that cannot win where they are meant to."""

import re
from collections.abc import Hashable, Iterator
from datetime import datetime

from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.definition import Definition, Rule
from dialog_nlu.dialogue.explanation import why_not
from dialog_nlu.dialogue.manager import listen
from dialog_nlu.dialogue.patterns import Pattern, match
from dialog_nlu.dialogue.reading.problems import Problems
from dialog_nlu.dialogue.selection import Candidate, candidates, objection, scope_for
from dialog_nlu.dialogue.templates import Template
from dialog_nlu.dialogue.turn import Request, Setup, Turn
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import concept

_SLOT = re.compile(r"[{｛]\s*(\w+)[^{}｛｝]*[}｝]")
_STAND_INS = {"noun": "鉛筆", "number": "3", "money": "500円", "date": "明日", "time": "7時", "duration": "2時間"}


def check_rules(setup: Setup, problems: Problems) -> None:
    _check_patterns_fill_replies(setup.bot, problems)
    _check_shadows(setup, problems)
    _check_samples(setup, problems)


def _check_patterns_fill_replies(bot: Definition, problems: Problems) -> None:
    for rule in bot.rules.values():
        response = rule.response
        for pattern in () if response.action or response.cases else rule.patterns:
            unfilled = rule.slot_types.keys() - rule.typed_slots.keys() - pattern.slots.keys()
            if name := response.always_needs(unfilled):
                fix = "add a variant without it, or move the pattern to a rule of its own"
                problems.warn(rule.place, f"{pattern.source} never applies, as each reply needs {name!r}: {fix}")


def _always_applies(rule: Rule, pattern: Pattern | None) -> bool:
    """Whether the rule is sure to apply once this pattern, or an intent, has triggered it."""
    if rule.condition or rule.exclusions or rule.once or rule.response.cases:
        return False
    filled = pattern.slots.keys() - pattern.optional if pattern else set()
    variants = rule.response.sayings[0].variants if rule.response.sayings else (Template(""),)
    return not variants or any(variant.required_names <= filled for variant in variants)


def _check_shadows(setup: Setup, problems: Problems) -> None:
    bot = setup.bot
    owners: dict[tuple[str | None, Hashable], Rule] = {}
    for rule in sorted(bot.rules.values(), key=lambda rule: -rule.priority):
        triggers = [*((p.signature, p.source, p) for p in rule.patterns), *((i, i, None) for i in rule.intents)]
        for key, source, pattern in triggers:
            other = owners.get((rule.state, key))
            if other is None and pattern:
                other = _overruling(setup, rule, pattern)
            if other and other is not rule:
                where = f"{other.place.path}:{other.place.line}"
                fix = "remove one, give that one an `if`, or give this one a higher priority"
                problems.warn(rule.place, f"{source} is shadowed by the rule {other.id!r} at {where}: {fix}")
            elif _always_applies(rule, pattern):
                owners[rule.state, key] = rule


def _overruling(setup: Setup, rule: Rule, pattern: Pattern) -> Rule | None:
    """A broader rule that wins by its priority, found by putting a typical word into each of the pattern's slots."""
    bot = setup.bot
    top = max(bot.global_rules.top_priority, bot.rules_of(rule.state).top_priority if rule.state else rule.priority)
    if top <= rule.priority or re.search(r"[(\[|（［｜]", pattern.source):
        return None
    words = {name: _stand_in(kind.name) for name, kind in pattern.slots.items()}
    if not all(words.values()):
        return None
    turn = _turn_in(setup, rule, _SLOT.sub(lambda slot: words.get(slot[1], ""), pattern.source).strip("^$"))
    own = match(pattern, turn.utterance)
    for _, other, trigger in candidates(turn) if own else ():
        if other.priority <= rule.priority:
            break
        theirs = getattr(trigger, "pattern", None)
        own_types = {"noun", *(kind.name for kind in pattern.slots.values())}
        is_as_broad = theirs and all(kind.name in own_types for kind in theirs.slots.values())
        if theirs and is_as_broad and not re.search(r"[!！^$?？。]", theirs.source) and _always_applies(other, theirs):
            return other
    return None


def _stand_in(type_name: str) -> str:
    typical = concept(categories()[type_name].concept) if type_name in categories() else None
    return typical.name if typical else _STAND_INS.get(type_name, "")


def _check_samples(setup: Setup, problems: Problems) -> None:
    for rule in setup.bot.rules.values():
        for sample, place in rule.samples:
            try:
                turn = _turn_in(setup, rule, sample)
            except InputError as error:
                problems.error(place, str(error))
                continue
            winner = next(_applicable(turn, rule), None)
            if winner is None or winner.rule is not rule:
                goes = f"the rule {winner.rule.id!r}" if winner else "the fallback"
                problems.error(place, f"the sample {sample!r} goes to {goes}: {why_not(turn, rule, winner)}")


def _applicable(turn: Turn, sampled: Rule) -> Iterator[Candidate]:
    """The sampled rule's condition is tested only on its own slots: it may count on anything said earlier."""
    for candidate in candidates(turn):
        rule, scope = candidate.rule, scope_for(turn, candidate.rule, candidate.trigger, {})
        if rule is not sampled:
            reason = objection(rule, scope)
        else:
            testable = rule.condition is not None and rule.condition.names <= {*rule.slot_types, "question", "text"}
            reason = objection(rule, scope, heed_condition=testable, heed_replies=False)
        if reason is None:
            yield candidate
        else:
            turn.refused.setdefault(rule, reason)


def _turn_in(setup: Setup, rule: Rule, text: str) -> Turn:
    """The first turn of a conversation that starts in the rule's state."""
    bot, conversation = setup.bot, Conversation("")
    if rule.state in bot.forms:
        conversation.open(bot.forms[rule.state])
    elif rule.state:
        conversation.enter(bot.states[rule.state], {})
    return listen(setup, Request(text, "", None, {}, datetime.now(bot.zone)), conversation)
