"""A light dependency analysis: each noun's particle and the word that it depends on."""

from typing import NamedTuple

from dialog_nlu.words.compounds import is_light_verb
from dialog_nlu.words.segment import PREDICATES, Lexeme

_NOMINAL = frozenset(("noun", "pronoun", "number"))
_COORDINATING = frozenset(("と", "や", "とか", "か", "、", "・", "だの", "やら"))
_SENTENCE_ENDS = frozenset("。!?")


class Link(NamedTuple):
    particle: str
    """The particles after the noun, joined; empty when they were dropped."""
    head: int
    """The index of the word that it depends on, or -1."""


def is_predicate(words: list[Lexeme], index: int) -> bool:
    """A verb, an adjective, or a noun that する or the copula makes a predicate."""
    word = words[index]
    if word.pos in PREDICATES:
        previous = words[index - 1] if index else None
        is_helper = (
            word.tokens[0].pos2 == "非自立可能" and previous is not None and previous.tokens[-1].pos2 == "接続助詞"
        )
        return not (is_helper or (previous is not None and _makes_verb(previous, word)))
    if word.pos != "noun" or index + 1 == len(words):
        return False
    return _makes_verb(word, words[index + 1]) or words[index + 1].key in ("だ", "です")


def _makes_verb(noun: Lexeme, following: Lexeme) -> bool:
    return noun.pos == "noun" and is_light_verb(following.tokens[0]) and noun.tokens[-1].pos3.startswith("サ変")


def _modifies_noun(words: list[Lexeme], index: int) -> bool:
    """An adjective that only describes the next word: 辛いカレー, きれいな海, 早く寝る."""
    if words[index].pos not in ("adjective", "adjectival_noun"):
        return False
    following = [
        word.surface if word.pos in ("auxiliary", "particle") else word.pos for word in words[index + 1 : index + 3]
    ]
    return following[:1] in (["noun"], ["verb"], ["に"]) or following == ["な", "noun"]


def link(words: list[Lexeme], index: int, reach: int = 14) -> Link:
    """What the noun at `index` depends on: a noun after の or と, else the next predicate of its sentence."""
    position = index + 1
    end = min(len(words), position + reach)
    particle = ""
    while position < end and words[position].pos == "particle" and words[position].tokens[0].pos2 != "終助詞":
        particle += words[position].surface
        position += 1
    if position < end and not particle and words[position].surface in _COORDINATING:
        if position + 1 < end and words[position + 1].pos == "noun":
            return Link("、", position + 1)
        position += 1
    if particle.endswith("の"):
        return Link(particle, next((i for i in range(position, end) if words[i].pos in _NOMINAL), -1))
    if (
        particle in _COORDINATING
        and position < end
        and words[position].pos == "noun"
        and not is_predicate(words, position)
    ):
        return Link(particle, position)
    if not particle and is_predicate(words, index):
        return Link("", -1)
    for candidate in range(position, end):
        if words[candidate].surface in _SENTENCE_ENDS:
            break
        if is_predicate(words, candidate) and not (particle != "が" and _modifies_noun(words, candidate)):
            return Link(particle, candidate)
    return Link(particle, -1)


def is_coordination(found: Link, words: list[Lexeme]) -> bool:
    return found.particle in _COORDINATING and found.head >= 0 and words[found.head].pos == "noun"
