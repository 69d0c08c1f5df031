"""The nouns of the training dialogues and of the shipped examples, each in its context."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dialog_nlu.build.sources import Sources, read_jsonl
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.text.marks import MarkedSentence, read_marked
from dialog_nlu.unknown.context import HISTORY_USED
from dialog_nlu.words.segment import Lexeme
from dialog_nlu.words.segmenter import Segmenter

_SLOTS_OF = {
    "person": "person relation artist_name",
    "place": "place_name house_place business_type",
    "organization": "business_name",
    "work": "song_name audiobook_name podcast_name music_genre radio_name movie_name",
    "food": "food_type ingredient",
    "device": "device_type",
    "game": "game_name",
    "service": "app_name",
    "vehicle": "transport_type",
}
_SLOT_CATEGORIES = {slot: category for category, slots in _SLOTS_OF.items() for slot in slots.split()}


class Mention(NamedTuple):
    words: list[Lexeme]
    position: int
    history: list[list[Lexeme]]

    @property
    def word(self) -> Lexeme:
        return self.words[self.position]


@cache
def corpus_mentions(sources: Sources) -> tuple[list[Mention], list[Mention]]:
    """The nouns that the context model learns from, and those of the tenth dialogue, kept for fitting the mix."""
    segmenter = Segmenter(Lexicon())
    learned: list[Mention] = []
    kept_back: list[Mention] = []
    for number, dialogue in enumerate(read_jsonl(sources.corpora / "chat" / "train.jsonl.gz")):
        turns = [segmenter.segment(utterance).words for utterance in dialogue["utterances"]]
        for turn, words in enumerate(turns):
            history = turns[max(0, turn - HISTORY_USED) : turn]
            nouns = (Mention(words, position, history) for position, word in enumerate(words) if word.pos == "noun")
            (learned if number % 10 else kept_back).extend(nouns)
    return learned, kept_back


def example_mentions(sources: Sources) -> Iterator[tuple[MarkedSentence, str, Mention]]:
    """Each marked word of the shipped examples, with its sentence and its category."""
    segmenter = Segmenter(Lexicon())
    for path in sorted((sources.resources / "examples").glob("*.txt")):
        for _, example in read_marked(path):
            sentence = segmenter.segment(example.text, [mark[:2] for mark in example.marks])
            history = [segmenter.segment(earlier).words for earlier in example.history]
            for start, end, category in example.marks:
                yield example, category, Mention(sentence.words, sentence.index_at(start, end), history)


def command_mentions(sources: Sources) -> Iterator[tuple[str, Mention]]:
    """The slot values of MASSIVE's training commands whose slot type is a category. Only their contexts are used."""
    segmenter = Segmenter(Lexicon())
    for command in read_jsonl(sources.corpora / "commands" / "train.jsonl.gz"):
        slots = [slot for slot in command["entities"] if slot["entity"] in _SLOT_CATEGORIES]
        sentence = segmenter.segment(command["text"], [(slot["start"], slot["end"]) for slot in slots])
        for slot in slots:
            yield (
                _SLOT_CATEGORIES[slot["entity"]],
                Mention(sentence.words, sentence.index_at(slot["start"], slot["end"]), []),
            )
