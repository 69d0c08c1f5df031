"""The default method: every rule that fires adds its weight to a sense, and the heaviest sense wins."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dialog_nlu.model import Evidence
from dialog_nlu.senses.evidence import DEFAULT, reason

REPORTED = 3
OWN = ""
"""In place of a class, for the rules that belong to one word."""

Weights = Mapping[str, float]


class Candidate(Struct, frozen=True, gc=False):
    """A sense of a word, with all the rules that speak of it."""

    sense: str
    prior: float
    """The weight of the default rule."""
    rules: tuple[tuple[str, Weights], ...]
    """The weights by evidence, for the word itself and for each class that the sense is in."""
    prior_evidence: str = DEFAULT


def tally(candidate: Candidate, evidence: set[str]) -> dict[str, float]:
    """The weight that each piece of evidence gives the sense."""
    votes: dict[str, float] = {}
    for _, weights in candidate.rules:
        for piece in weights.keys() & evidence:
            votes[piece] = votes.get(piece, 0.0) + weights[piece]
    return votes


def shared_by(candidate: Candidate, piece: str) -> str:
    """The class that gives the sense most of its weight for this evidence."""
    source, most = OWN, 0.0
    for name, weights in candidate.rules:
        if weights.get(piece, 0.0) > most:
            source, most = name, weights[piece]
    return source


def elect(candidates: Sequence[Candidate], tallies: Sequence[dict[str, float]]) -> tuple[str, list[Evidence]]:
    """The winner of two or more senses and its strongest rules, each weighed by what it adds to the lead."""
    # Rounded, so that a tie does not hang on the order in which a set was summed.
    totals = [round(1e6 * (one.prior + sum(votes.values()))) for one, votes in zip(candidates, tallies, strict=True)]
    first, second, *_ = sorted(range(len(totals)), key=totals.__getitem__, reverse=True)
    winner, ours, theirs = candidates[first], tallies[first], tallies[second]
    margins = [(weight - theirs.get(piece, 0.0), piece) for piece, weight in ours.items()]
    margins += [(-weight, piece) for piece, weight in theirs.items() if weight < 0 and piece not in ours]
    margins.append((winner.prior - candidates[second].prior, winner.prior_evidence))
    margins.sort(reverse=True)
    strongest = [margin for margin in margins[:REPORTED] if margin[0] > 0] or [(0.0, DEFAULT)]
    return winner.sense, [reason(piece, winner.sense, weight, shared_by(winner, piece)) for weight, piece in strongest]
