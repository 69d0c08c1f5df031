"""Choosing a word's sense."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from dialog_nlu.lexicon.concepts import concept as find_concept
from dialog_nlu.model import Evidence, Pos, Tagging
from dialog_nlu.senses.ballot import Ballot, Question, fits, is_in_kana, make_ballot
from dialog_nlu.senses.decision_list import DecisionList
from dialog_nlu.senses.evidence import DEFAULT, paper_evidence, reason, vote_evidence
from dialog_nlu.senses.gloss import neighbours
from dialog_nlu.senses.own_lists import OwnList, own_evidence
from dialog_nlu.senses.shipped import sense_model
from dialog_nlu.senses.vote import elect, tally
from dialog_nlu.words.segment import Lexeme, Sentence

Tagged = tuple[str | None, Sequence[Evidence]]
"""A sense and the rules behind it, strongest first. Each has its `rule`, `type` and `sense` in `details`."""

_NO_SENSE: Tagged = (None, ())


@lru_cache(maxsize=10_000)
def _ballot(filed: str, key: str, pos: Pos | None, category: str | None, concept: str | None, is_chat: bool) -> Ballot:
    return make_ballot(Question(tuple(dict.fromkeys((filed.lower(), key.lower()))), pos, category, concept, is_chat))


class SenseTagger:
    """Tags by the user's own lists where they have the word, and otherwise by the shipped ones."""

    def __init__(self, method: Tagging = "vote", own: Mapping[str, OwnList] | None = None) -> None:
        self.method = method
        self.own = own or {}

    def tag(
        self, sentence: Sentence, index: int, category: str | None, concept: str | None, topic: str | None
    ) -> Tagged:
        """The sense of a content word. A noun's sense is in `category`; `concept` is its usual one in chat."""
        return self._tag(sentence.words, index, sentence.words[index].pos, category, concept, topic)

    def tag_freely(self, words: list[Lexeme], index: int, topic: str | None = None) -> Tagged:
        """As `tag`, among the word's senses of every category and part of speech."""
        return self._tag(words, index, None, None, _usual_concept(words[index]), topic)

    def own_list(self, word: Lexeme) -> OwnList | None:
        """A list for 掛ける serves かける too."""
        return self.own.get(word.lemma.lower()) or (self.own.get(word.key) if is_in_kana(word.surface) else None)

    def free_ballot(self, word: Lexeme, topic: str | None) -> Ballot:
        """What `tag_freely` chooses from, by the shipped lists."""
        return self._ballot(word, None, None, _usual_concept(word), topic)

    def _ballot(
        self, word: Lexeme, pos: Pos | None, category: str | None, concept: str | None, topic: str | None
    ) -> Ballot:
        # Text of a genre that the lists were trained on is not chat, and the paper's method knows nothing of chat.
        is_chat = self.method == "vote" and (topic is None or topic not in sense_model().topics)
        return _ballot(word.entry.lemma if word.entry else word.lemma, word.key, pos, category, concept, is_chat)

    def _tag(
        self,
        words: list[Lexeme],
        index: int,
        pos: Pos | None,
        category: str | None,
        concept: str | None,
        topic: str | None,
    ) -> Tagged:
        word = words[index]
        if self.own and (own := self.own_list(word)) and (found := self._by_own(own, words, index, category, topic)):
            return found
        if word.unknown:
            return _NO_SENSE
        ballot = self._ballot(word, pos, category, concept, topic)
        if self.method == "vote":
            return _vote(ballot, words, index, topic) if ballot.candidates else ballot.settled
        ordered = sense_model().decision_list(ballot.word) if len(ballot.senses) > 1 else None
        return (ordered and _first_match(ordered, ballot.senses, words, index, topic)) or ballot.settled

    def _by_own(
        self, own: OwnList, words: list[Lexeme], index: int, category: str | None, topic: str | None
    ) -> Tagged | None:
        """A name of the user's own goes with any category, and a synset only with its own."""
        allowed = [one for one in own.candidates if fits(one.sense, category) or not find_concept(one.sense)]
        if len(allowed) < 2:
            return (allowed[0].sense, [reason(DEFAULT, allowed[0].sense, 0.0)]) if allowed else None
        if self.method == "first-match":
            return _first_match(own.ordered, [one.sense for one in allowed], words, index, topic)
        evidence = own_evidence(words, index, topic)
        return elect(allowed, [tally(one, evidence) for one in allowed])


def _usual_concept(word: Lexeme) -> str | None:
    return word.entry.readings[0].concept if word.pos == "noun" and word.entry and word.entry.readings else None


def _first_match(
    ordered: DecisionList, allowed: Sequence[str], words: list[Lexeme], index: int, topic: str | None
) -> Tagged | None:
    rule = ordered.first_match(paper_evidence(words, index, topic), allowed)
    return (rule.sense, [reason(*rule)]) if rule else None


def _vote(ballot: Ballot, words: list[Lexeme], index: int, topic: str | None) -> Tagged:
    evidence = vote_evidence(words, index, topic)
    tallies = [tally(candidate, evidence) for candidate in ballot.candidates]
    lemmas, vectors = neighbours(words, index, sense_model().words)
    pieces = [f"Near {lemma}" for lemma in lemmas]
    for votes, weights in zip(tallies, ballot.vectors.dot(vectors.T).tolist(), strict=True):
        votes.update(zip(pieces, weights, strict=True))
    return elect(ballot.candidates, tallies)
