"""A word's senses and rules as lines for people to read."""

from collections.abc import Iterator, Sequence

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.concepts import concept, describe
from dialog_nlu.senses.ballot import CHAT
from dialog_nlu.senses.decision_list import DecisionList
from dialog_nlu.senses.definitions import definition
from dialog_nlu.senses.evidence import rule_type
from dialog_nlu.senses.focus import focus
from dialog_nlu.senses.shipped import sense_model
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.senses.vote import Candidate, shared_by, tally
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.words.segmenter import Segmenter

# Alone, a verb in kana is often read as a name.
_FRAME = "それを"


def _sense_line(sense: str) -> str:
    found = concept(sense)
    if found is None:
        return sense
    meaning = definition(sense)
    return f"{sense}  {describe(sense)} ({found.english}){f': {meaning}' if meaning else ''}"


def _rule_line(weight: float, piece: str, sense: str, source: str = "") -> str:
    return f"{weight:6.2f}  {sense}  {rule_type(piece):13}  {piece}{f'  (shared by {source})' if source else ''}"


def _cut(lines: list[str], top: int) -> list[str]:
    return [*lines[:top], f"   ...  {len(lines) - top:,} more"] if 0 < top < len(lines) else lines


def _ordered_lines(ordered: DecisionList, top: int) -> Iterator[str]:
    lines = [_rule_line(weight, piece, sense) for piece, sense, weight in ordered.rules]
    yield "Rules in order of likelihood; the first that fires decides:"
    yield from (*_cut(lines[:-1], top), *lines[-1:])


def _vote_lines(candidates: Sequence[Candidate], top: int) -> Iterator[str]:
    """Only differences decide, so a weight is shown as the lead that it gives over every other sense."""
    lowest = min(one.prior for one in candidates)
    yield "Default rules:"
    yield from (_rule_line(one.prior - lowest, one.prior_evidence, one.sense) for one in candidates)
    pieces = {piece for one in candidates for _, weights in one.rules for piece in weights}
    tallies = [tally(one, pieces) for one in candidates]
    rules = []
    for piece in pieces:
        weights = [votes.get(piece, 0.0) for votes in tallies]
        best, second, *_ = sorted(weights, reverse=True)
        if best > second:
            favoured = candidates[weights.index(best)]
            rules.append((best - second, piece, favoured.sense, shared_by(favoured, piece)))
    yield "Other rules, by the lead that they give; all that fire are added up:"
    yield from _cut([_rule_line(*rule) for rule in sorted(rules, reverse=True)], top)


def describe_lists(tagger: SenseTagger, segmenter: Segmenter, text: str, topic: str | None, top: int) -> Iterator[str]:
    """The senses of the word that `text` spells, then its `top` rules, or all of them for 0."""
    entry = segmenter.lexicon.get(lookup_key(text))
    is_listed = lookup_key(text) in tagger.own or (entry and entry.senses)
    framed = f"{_FRAME}{text}。"
    lemma = text.strip() if is_listed else None
    focused = focus(segmenter, framed, segmenter.segment(framed), len(_FRAME), len(framed) - 1, lemma)
    if focused is None or not text.strip():
        raise InputError("give a word, as in `dialog-nlu senses show 手`")
    words, index = focused
    senses: Sequence[str]
    ordered: DecisionList | None
    settled = None
    if own := tagger.own_list(words[index]):
        senses, ordered, candidates = [one.sense for one in own.candidates], own.ordered, own.candidates
    else:
        ballot = tagger.free_ballot(words[index], topic)
        senses, ordered = ballot.senses, sense_model().decision_list(ballot.word)
        candidates = ballot.candidates
        if not candidates and len(senses) > 1:
            settled = ballot.settled[1][0]
            prose = tagger.free_ballot(words[index], min(sense_model().topics))
            candidates = prose.candidates if settled.details["rule"] == CHAT else ()
    if not senses:
        raise InputError(f"{text} has no sense in the lexicon: give it your own with `dialog-nlu senses train`")
    yield f"Senses of {words[index].lemma}:"
    yield from (f"  {_sense_line(sense)}" for sense in senses)
    if tagger.method == "first-match" and ordered and len(senses) > 1:
        yield from _ordered_lines(ordered, top)
    elif len(candidates) < 2 or tagger.method == "first-match":
        yield "The default rule gives the first sense, and no other rule can overturn it."
    else:
        if settled:
            yield "In chat, this rule decides alone:"
            yield _rule_line(settled.weight, CHAT, senses[0])
            yield "The rest apply to text whose topic is a genre of the training corpus."
        yield from _vote_lines(candidates, top)
