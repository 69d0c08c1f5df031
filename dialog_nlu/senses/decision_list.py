"""The paper's decision list (section 2.3): rules in order of likelihood, of which the first that fires decides."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from math import log
from typing import NamedTuple

from dialog_nlu.senses.evidence import DEFAULT, RULE_TYPES

ALPHA = 0.5
_PRECEDENCE = {name: place for place, name in enumerate(RULE_TYPES)}


class Rule(NamedTuple):
    evidence: str
    sense: str
    likelihood: float


def likelihood(agreeing: int, total: int) -> float:
    """Equations 3 and 4, with both sides smoothed: as printed, they are infinite for evidence that never disagrees."""
    return log((agreeing + ALPHA) / (total - agreeing + ALPHA))


class DecisionList:
    """One word's rules in order. The last is the default rule."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._places = {rule.evidence: place for place, rule in enumerate(rules)}

    def first_match(self, evidence: Collection[str], allowed: Container[str]) -> Rule | None:
        """The first rule that fires and gives one of the allowed senses."""
        fired = sorted(self._places[piece] for piece in self._places.keys() & {DEFAULT, *evidence})
        return next((self.rules[place] for place in fired if self.rules[place].sense in allowed), None)


def learn_list(examples: Iterable[tuple[Collection[str], str]]) -> DecisionList:
    """Learn from the evidence and the sense of each example. Rules that the default rule would hide are left out."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for evidence, sense in examples:
        for piece in (DEFAULT, *evidence):
            counts[piece][sense] += 1
    overall = counts[DEFAULT]

    def rule(piece: str) -> Rule:
        seen = counts[piece]
        sense = min(seen, key=lambda sense: (-seen[sense], -overall[sense], sense))
        return Rule(piece, sense, likelihood(seen[sense], seen.total()))

    def order(rule: Rule) -> tuple[float, int, int, str]:
        """The paper leaves ties open. Here commoner evidence goes first, and then the order of its table 2."""
        name = rule.evidence.partition(" ")[0]
        return -rule.likelihood, -counts[rule.evidence].total(), _PRECEDENCE[name], rule.evidence

    default = rule(DEFAULT)
    above = (found for found in map(rule, counts) if found.likelihood > default.likelihood)
    return DecisionList([*sorted(above, key=order), default])
