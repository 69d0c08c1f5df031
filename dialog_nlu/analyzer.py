"""The pipeline: text to words, then a category for each noun and a sense for each content word."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, get_args

from dialog_nlu.collector import paused_if_long
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Analysis, Inference, Tagging, Word
from dialog_nlu.senses.correction_files import load_corrections
from dialog_nlu.senses.own_lists import load_lists
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.text.marks import MarkedSentence, parse_marked
from dialog_nlu.text.normalize import check_text
from dialog_nlu.unknown.categorizer import Categorizer, told_decision
from dialog_nlu.unknown.context import HISTORY_USED
from dialog_nlu.unknown.decision import strongest_first
from dialog_nlu.unknown.teacher import Lesson, Teacher
from dialog_nlu.words.compounds import counts_time
from dialog_nlu.words.segment import CONTENT, Sentence
from dialog_nlu.words.segmenter import Segmenter


class Analyzer:
    """Analyses Japanese utterances. One instance can be shared between threads, and taught while it is in use."""

    def __init__(
        self,
        *,
        tagging: Tagging = "vote",
        inference: Inference = "combined",
        senses: str | PathLike[str] | None = None,
        corrections: str | PathLike[str] | None = None,
    ) -> None:
        """`senses` is a file from `senses train`, and `corrections` one from `senses learn-corrections`."""
        _check_choice("tagging", tagging, get_args(Tagging))
        _check_choice("inference", inference, get_args(Inference))
        self._settings = {"tagging": tagging, "inference": inference, "senses": senses, "corrections": corrections}
        self.segmenter = Segmenter(Lexicon(), load_corrections(corrections) if corrections else None)
        self.tagger = SenseTagger(tagging, load_lists(senses) if senses else None)
        self.categorizer = Categorizer(self.segmenter, inference)
        self.teacher = Teacher(self.segmenter, self.categorizer)

    def __getstate__(self) -> tuple[dict[str, Any], list[Lesson]]:
        """Another process gets the settings and the teaching, and maps the model for itself."""
        return self._settings, self.teacher.lessons()

    def __setstate__(self, state: tuple[dict[str, Any], list[Lesson]]) -> None:
        settings, lessons = state
        Analyzer.__init__(self, **settings)
        self.teacher.repeat(lessons)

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
        latest = range(max(0, len(history) - HISTORY_USED), len(history))  # A deque cannot be sliced.
        recent = tuple(check_text(history[place], "each utterance of history") for place in latest)
        if topic is not None:
            check_text(topic, "topic")
        if nouns != ():
            _check_spans(nouns, len(text))
        if told is not None:
            _check_told(told)
        with paused_if_long(text):
            return Analysis(text, self._words(text, self.segmenter.segment(text, nouns), recent, topic, told))

    def _words(
        self, text: str, sentence: Sentence, history: tuple[str, ...], topic: str | None, told: Mapping[str, str] | None
    ) -> tuple[Word, ...]:
        words = []
        for index, (word, start, end) in enumerate(zip(*sentence, strict=True)):
            pos, written = word.pos, text[start:end]
            if written == word.surface:
                written = word.surface  # Shared, and so one object less for each word.
            if pos == "noun":
                words.append(self._noun(written, sentence, index, history, topic, told))
            elif pos in CONTENT:
                sense, rules = self.tagger.tag(sentence, index, None, None, topic)
                words.append(
                    Word(written, start, end, word.lemma, pos, word.tokens, sense, word.unknown, evidence=tuple(rules))
                )
            elif pos == "number":
                category = "time" if counts_time(word.tokens) else "other"
                words.append(Word(written, start, end, word.lemma, pos, word.tokens, category=category))
            else:
                words.append(Word(written, start, end, word.lemma, pos, word.tokens))
        return tuple(words)

    def _noun(
        self,
        written: str,
        sentence: Sentence,
        index: int,
        history: tuple[str, ...],
        topic: str | None,
        told: Mapping[str, str] | None,
    ) -> Word:
        word = sentence.words[index]
        if told and word.lemma in told:
            decision = told_decision(word, told[word.lemma])
        else:
            decision = self.categorizer.decide(sentence, index, history)
        # The category comes first, and the sense is chosen within it, so that the two never disagree.
        sense, rules = self.tagger.tag(
            sentence, index, decision.category, None if word.unknown else decision.concept, topic
        )
        return Word(
            written,
            sentence.starts[index],
            sentence.ends[index],
            word.lemma,
            word.pos,
            word.tokens,
            sense,
            word.unknown,
            decision.category,
            decision.confidence,
            strongest_first((*decision.evidence, *rules)) if rules else decision.evidence,
            decision.alternatives,
            decision.concept or sense,
        )

    def add_category(self, name: str, like: str | None = None, *, closed: bool = False) -> None:
        """Declare a category of your own, optionally a kind of a built-in one. Its words and examples define it.

        A `closed` category holds only the words taught to it: no other word is inferred to belong to it.
        """
        self.teacher.add_category(name, None if like is None else check_text(like, "like"), closed)

    def add_word(self, word: str, category: str, canonical: str | None = None) -> None:
        """Teach a word, which then outranks the shipped lexicon. `canonical` becomes its lemma."""
        self.teacher.add_word(word, category, None if canonical is None else check_text(canonical, "canonical"))

    def remove_word(self, word: str) -> None:
        """Forget a taught word."""
        self.teacher.remove_word(check_text(word, "word"))

    def add_example(self, example: str | MarkedSentence) -> None:
        """Store an example such as `[ガチャ](game)を回した`. It counts from the next analysis on."""
        self.teacher.add_example(example if isinstance(example, MarkedSentence) else parse_marked(example))

    def remove_example(self, example: str | MarkedSentence) -> None:
        """Forget an added example."""
        self.teacher.remove_example(example if isinstance(example, MarkedSentence) else parse_marked(example))


def _check_spans(spans: object, length: int) -> None:
    if not isinstance(spans, list | tuple):
        raise InputError("nouns must be a list of (start, end) pairs")
    for span in spans:
        match span:
            case (int(start), int(end)) if 0 <= start < end <= length:
                continue
        raise InputError(f"each of nouns must be a pair (start, end) with 0 <= start < end <= {length}")


def _check_told(told: object) -> None:
    if not isinstance(told, Mapping) or not all(isinstance(name, str) and name for name in told.values()):
        raise InputError('told must map lemmas to categories, as in {"ヌペロッタ": "drink"}')


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}: use one of {', '.join(choices)}")
