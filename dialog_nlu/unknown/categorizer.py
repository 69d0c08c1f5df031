"""Giving each noun its category: from the lexicon where that settles it, otherwise by inference."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.model import Evidence, Inference
from dialog_nlu.unknown.ambiguous import (
    LISTED_CONFIDENCE,
    choose_reading,
    depends_on_context,
    is_used_as_verb,
    shares_of,
)
from dialog_nlu.unknown.concepts import nearest_concept
from dialog_nlu.unknown.context import local_features
from dialog_nlu.unknown.decision import (
    Decision,
    Source,
    columns,
    decide,
    entry_evidence,
    ranked,
    softmax,
    strongest_first,
)
from dialog_nlu.unknown.examples import example_base
from dialog_nlu.unknown.mixture import combined_sources, mixes, read_context, weigh_form
from dialog_nlu.unknown.own_categories import OwnCategories
from dialog_nlu.unknown.taught import TaughtExamples, TaughtVote
from dialog_nlu.words.segment import Lexeme, Sentence
from dialog_nlu.words.segmenter import Segmenter

_TAUGHT_TRUST = 10.0
"""The log-odds that a category gains when taught examples cast all the votes."""
_FORM_DISCOUNT = 0.7
"""How much less a taught context counts for a word whose form leaves no doubt."""
_LEAST_OWN_CHANCE = 0.02


class Categorizer:
    def __init__(self, segmenter: Segmenter, method: Inference) -> None:
        self.method = method
        self.taught = TaughtExamples()
        self.own_categories = OwnCategories()
        self._earlier_words = lru_cache(maxsize=256)(lambda text, _revision: segmenter.segment(text).words)
        self._lexicon = segmenter.lexicon
        self._paper = None
        if method in ("all-pairs", "best-pairs"):
            from dialog_nlu.unknown.paper.inference import PaperInference

            self._paper = PaperInference(method, self.taught)

    def decide(self, sentence: Sentence, index: int, history: Sequence[str]) -> Decision:
        word = sentence.words[index]
        decision, votes = self.builtin_decision(sentence, index, history)
        if (votes or self.own_categories) and not (word.entry and word.entry.source == "user"):
            return self._with_own_categories(word, decision, votes)
        return decision

    def builtin_decision(
        self, sentence: Sentence, index: int, history: Sequence[str]
    ) -> tuple[Decision, dict[str, TaughtVote]]:
        """The decision among the built-in categories, and the votes of the user's examples."""
        word = sentence.words[index]
        votes: dict[str, TaughtVote] = {}
        if word.entry and word.entry.source != "wordnet":
            decision = _listed(word, len(word.entry.readings) > 1 and is_used_as_verb(sentence.words, index))
            is_exemplified = word.entry.source != "user" and self.taught.has_word(word.lemma)
            if decision and not is_exemplified:
                return decision, votes
            decision = decision or choose_reading(word.entry, sentence.words, index)
            if is_exemplified:
                votes = self.taught.votes_for_reading(word.lemma, local_features(sentence.words, index))
                decision = _swayed(decision, votes)
        else:  # WordNet's senses are too noisy to settle a category, so for its words they are only evidence.
            decision, votes = self._infer(sentence, index, history)
        return replace(decision, concept=concept_of(word, decision.category)), votes

    def _infer(self, sentence: Sentence, index: int, history: Sequence[str]) -> tuple[Decision, dict[str, TaughtVote]]:
        word = sentence.words[index]
        earlier = [self._earlier_words(text, self._lexicon.revision) for text in history]
        context = read_context(sentence.words, index, earlier)
        compared = context.compared
        votes = self.taught.votes(word.lemma, compared) if self.taught else {}
        if self._paper and word.unknown:
            return self._paper.decide(sentence.words, index, compared), votes
        neighbours = example_base().nearest(compared, context.scores)
        if self.method == "examples" and word.unknown:
            sources, context_trust = [example_base().vote(neighbours, 1.0)], 1.0
        else:
            form = weigh_form(word)
            sources = combined_sources(form, context, neighbours, mixes()[form.shape])
            context_trust = 1 - _FORM_DISCOUNT * float(softmax(sources[0].scores).max()) if votes else 1.0
        builtin_votes = {columns()[category]: vote for category, vote in votes.items() if category in categories()}
        if builtin_votes:
            sources.append(_taught_source(builtin_votes, word.lemma, context_trust))
        decision = decide(sources)
        if word.entry:
            decision = replace(decision, evidence=(*decision.evidence, entry_evidence(word.entry, 0.0)))
        return decision, votes

    def _with_own_categories(self, word: Lexeme, decision: Decision, votes: dict[str, TaughtVote]) -> Decision:
        """An unknown word moves into an own category that is likelier than not. Any other lists it as a runner-up."""
        found = self.own_categories.chances(word, decision)
        chances = {name: chance for name, (chance, _) in found.items()}
        evidence = [reason for chance, reason in found.values() if chance >= _LEAST_OWN_CHANCE]
        for name, (share, details) in votes.items():
            if name not in categories() and self.own_categories.is_open(name):
                chances = {other: chance * (1 - share) for other, chance in chances.items()}
                chances[name] = chances.get(name, 0.0) + share
                evidence.append(Evidence("example", share, details))
        chances = {name: round(chance, 4) for name, chance in chances.items() if chance >= _LEAST_OWN_CHANCE}
        if not chances:
            return decision
        best = max(chances, key=chances.__getitem__)
        category = best if word.unknown and chances[best] > 0.5 else decision.category
        chances |= decision.chances()
        confidence = chances.pop(category)
        alternatives = tuple(sorted(chances.items(), key=lambda pair: -pair[1]))
        reasons = strongest_first((*decision.evidence, *evidence))
        return Decision(category, confidence, alternatives, reasons, decision.concept)


def told_decision(word: Lexeme, category: str) -> Decision:
    """The decision for a word whose category the caller gave."""
    builtin = builtin_category(category)
    concept = concept_of(word, builtin) if builtin else None
    return Decision(builtin or category, 1.0, (), (Evidence("told", 1.0, {"word": word.lemma}),), concept)


def concept_of(word: Lexeme, category: str) -> str | None:
    """None where the word has WordNet senses in the category and no label, so that the sense tagger chooses."""
    if word.entry:
        for reading in word.entry.readings:
            if reading.category == category and reading.concept:
                return reading.concept
        if any(category_of(sense) == category for sense in word.entry.senses):
            return None
    return nearest_concept(word.surface, word.tokens, category)


@lru_cache(maxsize=8_000)
def _listed(word: Lexeme, is_verb: bool) -> Decision | None:
    """The decision for a word whose entry settles it, whatever the context."""
    entry = word.entry
    if entry is None or (entry.source != "user" and depends_on_context(entry)):
        return None
    certainty = 1.0 if entry.source == "user" else LISTED_CONFIDENCE
    chances = {category: share * certainty for category, share in shares_of(entry, is_verb).items()}
    decision = ranked(chances, [entry_evidence(entry, max(chances.values()))])
    is_builtin = decision.category in categories()
    return replace(decision, concept=concept_of(word, decision.category) if is_builtin else entry.readings[0].concept)


def _swayed(decision: Decision, votes: dict[str, TaughtVote]) -> Decision:
    """A known word's decision, with each built-in category given its share of the taught examples' votes."""
    votes = {category: vote for category, vote in votes.items() if category in categories()}
    rest = 1 - sum(vote.share for vote in votes.values())
    chances = {category: chance * rest for category, chance in decision.chances().items()}
    for category, vote in votes.items():
        chances[category] = chances.get(category, 0.0) + vote.share
    listed = (replace(reason, weight=reason.weight * rest) for reason in decision.evidence)
    return ranked(chances, [*listed, *(Evidence("example", *vote) for vote in votes.values())])


def _taught_source(votes: dict[int, TaughtVote], word: str, context_trust: float) -> Source:
    scores = np.zeros(len(columns()), np.float32)
    scores[list(votes)] = [
        _TAUGHT_TRUST * vote.share * (1 if vote.details["word"] == word else context_trust) for vote in votes.values()
    ]
    strongest = max(votes.values(), key=lambda vote: vote.share)
    return Source("example", scores, lambda column: votes.get(column, strongest).details)
