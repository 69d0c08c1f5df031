"""The pipeline: text to words, then a category for each noun and a sense for each content word."""

from collections.abc import Mapping, Sequence
from typing import get_args

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Analysis, Inference, Tagging, Word
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.text.marks import MarkedSentence, parse_marked
from dialog_nlu.text.normalize import check_text
from dialog_nlu.unknown.categorizer import Categorizer
from dialog_nlu.words.compounds import counts_time
from dialog_nlu.words.segment import CONTENT, Sentence
from dialog_nlu.words.segmenter import Segmenter

HISTORY_USED = 3
"""Only this many of the latest utterances are read, however long the history is."""


class Analyzer:
    """Analyses Japanese utterances. One instance can be shared between threads, and taught while it is in use."""

    def __init__(self, *, tagging: Tagging = "vote", inference: Inference = "combined") -> None:
        _check_choice("tagging", tagging, get_args(Tagging))
        _check_choice("inference", inference, get_args(Inference))
        self.segmenter = Segmenter(Lexicon())
        self.tagger = SenseTagger(tagging)
        self.categorizer = Categorizer(self.segmenter, inference)

    def analyze(
        self,
        text: str,
        history: Sequence[str] = (),
        topic: str | None = None,
        *,
        nouns: Sequence[tuple[int, int]] = (),
        told: Mapping[str, str] | None = None,
    ) -> Analysis:
        """Analyse one utterance.

        `history` holds the earlier utterances of both speakers, oldest first, and `topic` a document class for the
        sense rules. Each span in `nouns` is taken as one noun. `told` gives categories for this call alone, by lemma.
        """
        check_text(text)
        if isinstance(history, str) or not isinstance(history, Sequence):
            raise InputError("history must be a list of strings, oldest first")
        recent = tuple(check_text(earlier, "each utterance of history") for earlier in history[-HISTORY_USED:])
        if topic is not None:
            check_text(topic, "topic")
        sentence = self.segmenter.segment(text, nouns)
        words = []
        for index, ((_, lemma, pos, tokens, _, unknown, _), (start, end)) in enumerate(zip(*sentence, strict=True)):
            if pos == "noun":
                words.append(self._noun(text, sentence, index, recent, topic, told))
            elif pos in CONTENT:
                sense, rules = self.tagger.tag(sentence, index, None, None, topic)
                words.append(
                    Word(text[start:end], start, end, lemma, pos, tokens, sense, unknown, evidence=tuple(rules))
                )
            elif pos == "number":
                category = "time" if counts_time(tokens) else "other"
                words.append(Word(text[start:end], start, end, lemma, pos, tokens, category=category))
            else:
                words.append(Word(text[start:end], start, end, lemma, pos, tokens))
        return Analysis(text, tuple(words))

    def _noun(
        self,
        text: str,
        sentence: Sentence,
        index: int,
        history: tuple[str, ...],
        topic: str | None,
        told: Mapping[str, str] | None,
    ) -> Word:
        _, lemma, pos, tokens, _, unknown, _ = sentence.words[index]
        start, end = sentence.spans[index]
        if told and lemma in told:
            decision = self.categorizer.told(told[lemma])
        else:
            decision = self.categorizer.decide(sentence, index, history)
        category, confidence, alternatives, evidence, concept = decision
        # The category comes first, and the sense is chosen within it, so that the two never disagree.
        sense, rules = self.tagger.tag(sentence, index, category, None if unknown else concept, topic)
        if rules:
            evidence = tuple(sorted((*evidence, *rules), key=lambda reason: -reason.weight))
        return Word(
            text[start:end],
            start,
            end,
            lemma,
            pos,
            tokens,
            sense,
            unknown,
            category,
            confidence,
            evidence,
            alternatives,
            concept or sense,
        )

    def add_category(self, name: str, like: str | None = None) -> None:
        """Declare a category of your own, optionally a kind of a built-in one. Its words and examples define it."""
        self.categorizer.add_category(name, like)

    def add_word(self, word: str, category: str, canonical: str | None = None) -> None:
        """Teach a word, which then outranks the shipped lexicon. `canonical` becomes its lemma."""
        self.categorizer.add_word(word, category, canonical)

    def remove_word(self, word: str) -> None:
        """Forget a taught word."""
        self.categorizer.remove_word(word)

    def add_example(self, example: str | MarkedSentence) -> None:
        """Store an example such as `[ガチャ](game)を回した`. It counts from the next analysis on."""
        self.categorizer.add_example(parse_marked(example) if isinstance(example, str) else example)

    def remove_example(self, example: str | MarkedSentence) -> None:
        """Forget an added example."""
        self.categorizer.remove_example(parse_marked(example) if isinstance(example, str) else example)


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}: use one of {', '.join(choices)}")
