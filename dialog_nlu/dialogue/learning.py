"""What one conversation teaches about words. It never reaches the analyser's own knowledge, or anyone else."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec.structs import replace

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.patterns import SlotValue
from dialog_nlu.dialogue.values import each
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.model import Analysis, Evidence, Word
from dialog_nlu.text.normalize import lookup_key, to_katakana

WORDS_KEPT = 100
SETTLED = 0.5
"""An inference this sure stands for the rest of the conversation. A weaker one gives way to a surer one."""

_LONGEST_WORD = 100

_T = TypeVar("_T")


def spelling_key(word: str) -> str:
    """Under which a conversation files a word, whatever its width, case or kana."""
    return to_katakana(lookup_key(word))


def analyze_in(conversation: Conversation, analyzer: Analyzer, text: str, own: Collection[str]) -> Analysis:
    """Analyse an utterance with the categories that its words were told or inferred to have earlier."""
    analysis = analyzer.analyze(text, conversation.history)
    kept: dict[str, tuple[str, float]] = {}
    overruled = {}
    for word in analysis.words:
        if word.pos != "noun" or word.category is None or not (word.unknown or conversation.told):
            continue
        key = spelling_key(word.lemma)
        if _is_category(told := conversation.told.get(key, ""), own):
            overruled[word.lemma] = told
        elif word.unknown:
            category, confidence = conversation.inferred.get(key, ("", 0.0))
            confidence_now = word.confidence or 0.0
            outweighed = confidence <= confidence_now and (confidence < SETTLED or category == word.category)
            if outweighed or not _is_category(category, own):
                _note_inference(conversation, key, word.category, confidence_now)
                continue
            kept[word.lemma] = category, confidence
            if category != word.category:
                overruled[word.lemma] = category
    if overruled:
        analysis = analyzer.analyze(text, conversation.history, told=overruled)
    if not kept:
        return analysis
    words = (_as_before(word, *kept[word.lemma]) if word.lemma in kept else word for word in analysis.words)
    return replace(analysis, words=tuple(words))


def _is_category(name: str, own: Collection[str]) -> bool:
    """A bot may have lost a category since a conversation noted it."""
    return name in own or name in categories()


def _as_before(word: Word, category: str, confidence: float) -> Word:
    """A guess that is remembered is no surer than it was."""
    if word.category != category:
        return word
    reason = Evidence("conversation", confidence, {"category": category})
    others = tuple((other, min(chance, round(1 - confidence, 3))) for other, chance in word.alternatives)
    return replace(word, confidence=confidence, evidence=(reason,), alternatives=others)


def _note_inference(conversation: Conversation, key: str, category: str, confidence: float) -> None:
    conversation.inferred = with_latest(conversation.inferred, key, [category, confidence])


def note_slots(
    conversation: Conversation, analysis: Analysis, slots: Mapping[str, SlotValue], own: Collection[str]
) -> None:
    """A pattern or a question is evidence too: an unknown word keeps the category as which a slot took it."""
    for slot in (slot for value in slots.values() for slot in each(value)):
        if not slot.unknown or not _is_category(slot.type, own):
            continue
        word = next((word for word in analysis.words if word.start == slot.start and word.text == slot.text), None)
        if word and (key := spelling_key(word.lemma)) in conversation.inferred:
            category, confidence = conversation.inferred[key]
            # One of the bot's own categories says more than the built-in one that it is a kind of.
            if slot.confidence > confidence if category == slot.type else category not in own:
                _note_inference(conversation, key, slot.type, slot.confidence)


def with_latest(words: dict[str, _T], key: str, value: _T) -> dict[str, _T]:
    if len(key) > _LONGEST_WORD:
        return words
    return dict([*(item for item in words.items() if item[0] != key), (key, value)][-WORDS_KEPT:])
