"""Putting each gold word to the analyser, and to a baseline that reads no context."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.evaluation.gold import Gold, Item
from dialog_nlu.model import Word
from dialog_nlu.senses.focus import focus
from dialog_nlu.senses.shipped import sense_model
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.words.segment import Lexeme, Sentence

NO_ANSWER = "(none)"
_DEFAULT_TYPES = (NO_ANSWER, "default", "chat", "prior")
_HONORIFICS = ("お", "ご")


class Outcome(NamedTuple):
    item: Item
    answer: str | None
    type: str
    """Of the strongest evidence."""
    strength: float | None
    """A category's confidence, or the weight of a sense's strongest rule; None where nothing was chosen."""
    baseline: str | None
    groups: tuple[str, ...]
    """The rows of the summary that it counts in."""
    flagged: bool = False
    has_span: bool = True

    @property
    def is_right(self) -> bool:
        return self.answer in self.item.answers

    @property
    def is_covered(self) -> bool:
        """Whether something other than a default decided it."""
        return self.type not in _DEFAULT_TYPES


def commonest_answer(items: Iterable[Item]) -> str:
    """The one answer that is right for most of the items."""
    return Counter(answer for item in items for answer in dict.fromkeys(item.answers)).most_common(1)[0][0]


def word_index(spans: Sequence[tuple[int, int]], item: Item) -> int:
    """The word that overlaps the gold span most. Of two the later, since a compound's head is its last part."""
    return max(range(len(spans)), key=lambda n: (min(spans[n][1], item.end) - max(spans[n][0], item.start), n))


def _has_span(word: Word, item: Item) -> bool:
    starts = {start + item.text.startswith(_HONORIFICS, start) for start in (word.start, item.start)}
    return len(starts) == 1 and word.end == item.end


def _category_outcomes(analyzer: Analyzer, items: list[Item], commonest: str) -> Iterator[Outcome]:
    first = items[0]
    words = analyzer.analyze(first.text, first.history, first.topic).words
    sentence = analyzer.segmenter.segment(first.text)
    lexemes, spans = sentence.words, sentence.spans
    for item in items:
        index = word_index(spans, item)
        word = words[index]
        kinds = (reason.kind for reason in word.evidence if reason.kind != "rule")  # Those rules chose its sense.
        is_new = item.group is not None and item.group != "wordnet"
        groups = (item.group, "new" if is_new else None, "inferred" if word.unknown else "listed")
        yield Outcome(
            item,
            word.category,
            next(kinds, word.pos) if word.category else NO_ANSWER,
            word.confidence,
            lexemes[index].category or commonest,
            tuple(dict.fromkeys(filter(None, groups))),
            word.unknown,
            _has_span(word, item),
        )


def _senses_of(tagger: SenseTagger, word: Lexeme, topic: str | None) -> tuple[str | None, int]:
    """The word's most frequent sense in training, and its number of senses."""
    if own := tagger.own_list(word):
        return own.ordered.rules[-1].sense, len(own.candidates)
    ballot = tagger.free_ballot(word, topic)
    trained = sense_model().decision_list(ballot.word)
    return trained.rules[-1].sense if trained else ballot.settled[0], len(ballot.senses)


def _sense_outcome(analyzer: Analyzer, sentence: Sentence, item: Item) -> Outcome:
    focused = focus(analyzer.segmenter, item.text, sentence, item.start, item.end, item.lemma)
    if focused is None:
        raise InputError("the span holds no word")
    words, index = focused
    sense, rules = analyzer.tagger.tag_freely(words, index, item.topic)
    commonest, count = _senses_of(analyzer.tagger, words[index], item.topic)
    group = item.group or ("ambiguous" if count > 1 else "one sense")
    kind = rules[0].details["type"] if rules else "default" if sense else NO_ANSWER
    weight = rules[0].weight if rules and count > 1 else None
    return Outcome(item._replace(lemma=item.lemma or words[index].lemma), sense, kind, weight, commonest, (group,))


def outcomes_of(analyzer: Analyzer, gold: Gold) -> list[Outcome]:
    """Categories are read off the ordinary analysis, which is not told the gold spans. Senses are tagged at them."""
    commonest = commonest_answer(gold.items)
    outcomes: list[Outcome] = []
    for (line, text), its in groupby(gold.items, key=lambda item: (item.line, item.text)):
        try:
            if gold.task == "categories":
                outcomes += _category_outcomes(analyzer, list(its), commonest)
            else:
                sentence = analyzer.segmenter.segment(text)
                outcomes += (_sense_outcome(analyzer, sentence, item) for item in its)
        except InputError as error:
            raise FileError(gold.path, line, str(error)) from error
    return outcomes
