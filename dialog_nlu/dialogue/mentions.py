"""The words that それ and そこ can stand for."""

import re
from collections.abc import Mapping
from datetime import datetime

from msgspec.structs import astuple, replace

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.learning import spelling_key
from dialog_nlu.dialogue.patterns import Slot, SlotValue, Utterance
from dialog_nlu.dialogue.telling import category_names
from dialog_nlu.dialogue.values import each

MENTIONS_KEPT = 10

_POINTS_BACK = re.compile("[そこあ](?:れ|ちら|っち)|[そこ]こ|[ソコアｿｺｱ][レコﾚｺ]|[其此][れ処]")
_SENTENCE = re.compile(r"[^。！!？?\n]+[。！!？?]*")


def recall(conversation: Conversation, analyzer: Analyzer, text: str, now: datetime) -> list[Slot]:
    """The earlier words of both speakers, oldest first; none for an utterance that cannot point back."""
    if not _POINTS_BACK.search(text):
        return []
    mentions = [Slot(*fields) for fields in conversation.mentions]
    said = conversation.history[-1] if conversation.history else ""
    # A reply that echoes the user's last word keeps the topic. Any other may have brought a new one.
    if not mentions or str(mentions[-1].value) not in said:
        for sentence in _SENTENCE.findall(said):
            utterance = Utterance(analyzer.analyze(sentence), now)
            if not utterance.is_question:
                mentions += [slot for slot in utterance.mentions() if slot.value not in category_names()]
    return [_as_told(slot, conversation) for slot in mentions] if conversation.told else mentions


def _as_told(slot: Slot, conversation: Conversation) -> Slot:
    category = conversation.told.get(spelling_key(str(slot.value)), slot.category)
    return slot if category == slot.category else replace(slot, category=category, concept=None, confidence=1.0)


def remember(conversation: Conversation, utterance: Utterance, slots: Mapping[str, SlotValue]) -> None:
    """Keep the utterance's nouns, each as the slot that took it read it."""
    by_start = {slot.start: slot for slot in utterance.mentions()}
    for value in slots.values():
        for slot in each(value):
            if slot.category and slot.concept and utterance.analysis.text[slot.start : slot.end] == slot.text:
                by_start[slot.start] = slot
    if by_start:
        latest = [list(astuple(by_start[start])) for start in sorted(by_start)[-MENTIONS_KEPT:]]
        conversation.mentions = [*conversation.mentions, *latest][-MENTIONS_KEPT:]
