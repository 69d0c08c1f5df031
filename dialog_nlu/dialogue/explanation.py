"""Why a rule won, and why others did not. Worked out only on request."""

from typing import Any, NamedTuple

from dialog_nlu.dialogue.definition import Rule
from dialog_nlu.dialogue.patterns import Match, explain
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.dialogue.selection import Candidate, candidates
from dialog_nlu.dialogue.turn import Turn
from dialog_nlu.dialogue.understanding import Intent

# For each field of a rank, in its order.
_DEFEATS = (
    "the winner has a higher priority",
    "the winner belongs to the current state",
    "the winner's pattern has more elements",
    "the winner's slots fit their types better",
    "the winner comes first in the file",
)


class Verdict(NamedTuple):
    """What became of one rule."""

    rule: str
    path: str
    line: int | None
    reason: str


class Explanation(NamedTuple):
    summary: str
    """Who took the utterance, and why, in one sentence."""
    winner: Verdict | None
    """None when a form or a fallback took it."""
    others: tuple[Verdict, ...]
    """The nearest first."""

    def to_dict(self) -> dict[str, Any]:
        winner = self.winner._asdict() if self.winner else None
        return {"summary": self.summary, "winner": winner, "others": [other._asdict() for other in self.others]}


def explain_reply(reply: Reply, nearest: int) -> Explanation:
    turn: Turn | None = vars(reply)["turn"]
    if turn is None:
        return Explanation("the message id was seen before, so its stored reply was given", None, ())
    choice = turn.winner if isinstance(turn.winner, Candidate) else None
    winner = _verdict(choice.rule, _trigger(choice.rule, choice.trigger)) if choice else None
    summary = f"the rule {winner.rule!r} won: {winner.reason}" if winner else turn.winner
    summary = summary or f"no rule applies in {turn.position!r}, so the fallback was given"
    reasons: dict[Rule, tuple[float, str]] = {}
    for candidate in candidates(turn):
        # A rule with nothing but a condition is tried on every utterance, which does not make it near.
        reasons.setdefault(candidate.rule, (2 if candidate.trigger else 0.01, _defeat(turn, candidate, choice)))
    for rule in turn.bot.rules.values():
        if rule not in reasons:
            reasons[rule] = _miss(turn, rule)
    others = sorted(reasons.items(), key=lambda item: -item[1][0])
    near = [
        _verdict(rule, why) for rule, (nearness, why) in others if nearness and not (choice and rule is choice.rule)
    ]
    return Explanation(f"{summary}; then {reply.error}" if reply.error else summary, winner, tuple(near[:nearest]))


def why_not(turn: Turn, rule: Rule, winner: Candidate | None) -> str:
    """Why one rule did not take the utterance."""
    for candidate in candidates(turn):
        if candidate.rule is rule:
            return _defeat(turn, candidate, winner)
    if rule.intents and turn.intent and turn.intent.name not in rule.intents:
        return f"{_trigger(rule, turn.intent)}: add examples like it to nlu.yml"
    return _miss(turn, rule)[1] or "nothing triggers its own rule"


def _verdict(rule: Rule, reason: str) -> Verdict:
    return Verdict(rule.id, *rule.place, reason)


def _trigger(rule: Rule, trigger: Match | Intent | None) -> str:
    if isinstance(trigger, Intent):
        return f"the intent is {trigger.name} ({trigger.confidence:.2f})"
    if trigger:
        return f"{trigger.pattern.source} matches"
    return f"`if: {rule.condition.source if rule.condition else ''}` holds"


def _defeat(turn: Turn, candidate: Candidate, choice: Candidate | None) -> str:
    rank, rule, trigger = candidate
    if rule in turn.refused:
        why = turn.refused[rule]
    elif choice is None:
        why = "the running form took the utterance"
    elif rank[:2] == choice.rank[:2] and rank.elements <= 0 and not isinstance(choice.trigger, type(trigger)):
        why = "patterns come before intents, and intents before bare conditions"
    else:
        why = next((text for text, own, best in zip(_DEFEATS, rank, choice.rank, strict=True) if own != best), "")
    return f"{_trigger(rule, trigger)}, but {why}" if trigger else why


def _miss(turn: Turn, rule: Rule) -> tuple[float, str]:
    """How near a rule came that was not triggered, and what stopped it."""
    misses = [(0.0, "")]
    elsewhere = rule.state not in (None, turn.position)
    for pattern in () if turn.payload else rule.patterns:
        miss = explain(pattern, turn.utterance)
        if miss is None:
            misses.append((1.0, f"{pattern.source} matches, but the rule belongs to {rule.state!r}"))
        elif not elsewhere:
            misses.append((miss.nearness, f"{pattern.source}: {miss.reason}"))
    if rule.intents and turn.intent and turn.intent.name in rule.intents:
        threshold = turn.setup.understanding.threshold
        why = f"the rule belongs to {rule.state!r}" if elsewhere else f"the threshold is {threshold:.2f}"
        misses.append((1.0, f"{_trigger(rule, turn.intent)}, but {why}"))
    return max(misses)
