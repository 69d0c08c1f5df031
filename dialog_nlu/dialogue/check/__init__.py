"""Finding the mistakes in a bot: those that stop it loading, and those that it would run with."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from datetime import datetime
from os import PathLike

from dialog_nlu.dialogue.check.conditions import check_conditions
from dialog_nlu.dialogue.check.forms import check_forms
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.definition import BUILTIN_INTENTS, Definition, Rule
from dialog_nlu.dialogue.explanation import why_not
from dialog_nlu.dialogue.graph import reachable
from dialog_nlu.dialogue.loading import Progress, load_setup
from dialog_nlu.dialogue.manager import listen
from dialog_nlu.dialogue.patterns import Pattern, match
from dialog_nlu.dialogue.reading.folder import FolderReader, analyzer_for
from dialog_nlu.dialogue.reading.problems import Problem, Problems, TooManyErrors
from dialog_nlu.dialogue.selection import Candidate, candidates, objection, scope_for
from dialog_nlu.dialogue.templates import Template
from dialog_nlu.dialogue.turn import Request, Setup, Turn
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import concept
from dialog_nlu.text.files import read_text
from dialog_nlu.text.suggestions import suggest

_SLOT = re.compile(r"[{｛]\s*(\w+)[^{}｛｝]*[}｝]")
_STAND_INS = {"noun": "鉛筆", "number": "3", "money": "500円", "date": "明日", "time": "7時", "duration": "2時間"}


def check_bot(path: str | PathLike[str], progress: Progress | None = None) -> list[Problem]:
    """Every problem found, by file and line. No action is run."""
    try:
        setup, reader = load_setup(path, analyzer_for(path), {}, progress)
    except FileError as error:
        return [Problem(error.path, error.line, "error", error.problem)]
    problems = reader.problems
    # With a rule missing because of an error, these would mostly report that error's echoes.
    if not problems.errors:
        with suppress(TooManyErrors):
            _check_names(setup, reader)
            _check_results(reader)
            _check_reachable(setup.bot, problems)
            check_conditions(reader)
            check_forms(setup, problems)
            _check_patterns_fill_replies(setup.bot, problems)
            _check_shadows(setup, problems)
            _check_samples(setup, problems)
    return sorted({*problems.errors, *problems.warnings}, key=lambda found: (found.path, found.line or 0, found[2:]))


def _check_names(setup: Setup, reader: FolderReader) -> None:
    references, warn = reader.references, reader.problems.warn
    used_types = {part for name in references.types for part in name.split("|")}
    for name, place in reader.vocabulary.undeclared.items():
        if name not in used_types:
            hint = suggest(name, {*categories(), *setup.bot.categories} - {name})
            warn(place, f"the category {name!r} is neither declared nor used in bot.yaml: {hint}")
    sent = {intent for intent, _ in references.payloads}
    intents = {*BUILTIN_INTENTS, *setup.understanding.intents, *sent}
    for intent, place in references.intents:
        if intent not in intents:
            warn(place, f"neither nlu.yml nor a button has the intent {intent!r}: {suggest(intent, intents)}")
    handled = {*BUILTIN_INTENTS, *(intent for intent, _ in references.intents)}
    for intent, button in references.payloads:
        if button and intent not in handled:
            warn(button, f"no rule has the intent {intent!r} that this button sends: {suggest(intent, handled)}")


def _check_results(reader: FolderReader) -> None:
    """What an action returns cannot be known without running it, but a name that its source lacks is suspect."""
    written: set[str] = set()
    for file in reader.bot.folder.glob("*.py") if reader.references.results else ():
        with reader.problems.noted():
            written.update(re.findall(r"\w+", read_text(file)))
    for name, slots, place in reader.references.results:
        if name not in written:
            hint = suggest(name, slots | written)
            fix = hint if hint.endswith("?") else "have the action return it"
            reader.problems.warn(place, f"{name!r} is no slot or variable, and actions.py never mentions it: {fix}")


def _check_reachable(bot: Definition, problems: Problems) -> None:
    reached = reachable(bot)
    for kind, places in (("state", bot.states), ("form", bot.forms)):
        for name, found in places.items():
            if name not in reached and not getattr(found, "is_follow_up", False):
                problems.warn(found.place, f"the {kind} {name!r} cannot be reached: give a rule `goto: {name}`")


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
