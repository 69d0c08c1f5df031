"""A light dependency analysis: each noun's particle and the word that it depends on."""

from typing import NamedTuple

from dialog_nlu.words.compounds import is_light_verb
from dialog_nlu.words.segment import PREDICATES, Lexeme

_NOMINAL = frozenset(("noun", "pronoun", "number"))
_COORDINATING = frozenset(("と", "や", "とか", "か", "、", "・", "だの", "やら"))
_SENTENCE_ENDS = frozenset("。!?")
_CLOSING = frozenset("」』)]】”’")
# Verbs that act as part of a particle after these: という, として, について.
_COMPOUND_PARTICLES = {"と": ("言う",), "って": ("言う",), "に": ("因る", "就く", "関する", "対する", "於く")}
_OBJECT_REACH = 6


class Link(NamedTuple):
    particle: str
    """The particles after the noun, joined; empty when they were dropped."""
    head: int
    """The index of the word that it depends on, or -1."""


def is_predicate(words: list[Lexeme], index: int) -> bool:
    """A verb, an adjective, or a noun that する or the copula makes a predicate."""
    word = words[index]
    if word.pos in PREDICATES:
        if not index:
            return True
        previous = words[index - 1]
        is_helper = word.tokens[0].pos2 == "非自立可能" and previous.tokens[-1].pos2 == "接続助詞"
        return not ((is_helper and previous.key == "て") or _makes_verb(previous, word))
    if word.pos != "noun" or index + 1 == len(words):
        return False
    following = words[index + 1]
    return _makes_verb(word, following) or (following.key in ("だ", "です") and following.surface != "に")


def _makes_verb(noun: Lexeme, following: Lexeme) -> bool:
    return noun.pos == "noun" and is_light_verb(following.tokens[0]) and noun.tokens[-1].pos3.startswith("サ変")


def _describes_next(words: list[Lexeme], index: int, particle: str) -> bool:
    """An adjective that only describes the next word: 辛いカレー, 早く寝る. A subject may be its own: 背が高い人."""
    word = words[index]
    if word.pos == "verb" or index + 1 == len(words):
        return False
    following = words[index + 1]
    if following.surface == "な":
        return particle != "が" and index + 2 < len(words) and words[index + 2].pos == "noun"
    if word.pos == "noun":
        return False
    if word.tokens[0].form.startswith("連用形-一般"):
        is_adverb = following.pos in ("noun", "adverb") or following.pos in PREDICATES
        return is_adverb and (particle != "が" or following.key not in ("成る", "無い"))
    return following.surface == "に" or (particle != "が" and following.pos in ("noun", "verb"))


def _is_in_particle(words: list[Lexeme], index: int) -> bool:
    return words[index].key in _COMPOUND_PARTICLES.get(words[index - 1].surface, ())


def _is_in_relative_clause(words: list[Lexeme], index: int) -> bool:
    """Whether a noun follows the predicate and its auxiliaries, as in 昨日行った店."""
    for position in range(index + 1, min(len(words), index + 6)):
        word = words[position]
        if word.pos != "auxiliary" and word.key != "て" and (word.pos != "verb" or is_predicate(words, position)):
            return word.pos == "noun" and words[position - 1].tokens[-1].form.startswith("連体形")
    return False


def _are_coordinated(words: list[Lexeme], first: int, particle: str, second: int) -> bool:
    """Not so in 昨日、映画を見た or 友達と映画を見た."""
    if words[second].pos != "noun":
        return False
    if particle == "、":
        return words[first].tokens[-1].pos3 != "副詞可能"
    if particle == "と" and words[first].category == "person" != words[second].category:
        return False
    return second + 1 == len(words) or not _makes_verb(words[second], words[second + 1])


def _after_genitive(words: list[Lexeme], start: int, end: int) -> int:
    """The next noun, or the predicate whose subject の marks: 脂ののった魚."""
    if start < end and (words[start].pos == "verb" or words[start].key == "無い"):
        return start
    return next((i for i in range(start, end) if words[i].pos in _NOMINAL), -1)


def _next_predicate(words: list[Lexeme], start: int, end: int, particle: str) -> int:
    """Without a predicate, the noun that ends the sentence stands for one: 好物はカレー。"""
    passed = last_noun = -1
    for candidate in range(start, end):
        word = words[candidate]
        if word.surface in _SENTENCE_ENDS:
            break
        if is_predicate(words, candidate):
            is_passed = (
                _describes_next(words, candidate, particle)
                or (candidate > start and _is_in_particle(words, candidate))
                # A topic belongs to the main clause.
                or (particle.endswith("は") and _is_in_relative_clause(words, candidate))
            )
            if not is_passed:
                return candidate
            if passed < 0:
                passed = candidate
        elif word.pos in _NOMINAL:
            last_noun = candidate
        elif word.pos == "particle" and word.tokens[0].pos2 != "終助詞":
            last_noun = -1
    return last_noun if last_noun >= 0 and particle in ("は", "が", "も") else passed


def link(words: list[Lexeme], index: int, reach: int = 14) -> Link:
    """What the noun at `index` depends on: a noun after の, な or と, else a later predicate of its sentence."""
    position = index + 1
    end = min(len(words), position + reach)
    if position < end and words[position].surface in _CLOSING:
        position += 1
    particle = ""
    while position < end and (
        words[position].surface == "に"
        or (words[position].pos == "particle" and words[position].tokens[0].pos2 != "終助詞")
    ):
        particle += words[position].surface
        position += 1
    if position == end:
        return Link(particle, -1)
    if not particle:
        following = words[position].surface
        if following == "な" and position + 1 < end and words[position + 1].pos == "noun":
            return Link("な", position + 1)
        if following in _COORDINATING and position + 1 < end and _are_coordinated(words, index, "、", position + 1):
            return Link("、", position + 1)
        if is_predicate(words, index):
            return Link("", -1)
    elif particle.endswith("の"):
        return Link(particle, _after_genitive(words, position, end))
    elif particle in _COORDINATING:
        second = position + (words[position].surface == "、")
        if second < end and _are_coordinated(words, index, particle, second):
            return Link(particle, second)
    return Link(particle, _next_predicate(words, position, end, particle))


def argument(words: list[Lexeme], predicate: int, particles: tuple[str, ...]) -> int:
    """The nearest noun that depends on the predicate through one of the particles, or -1."""
    for index in range(predicate - 2, max(-1, predicate - 2 - _OBJECT_REACH), -1):
        if words[index + 1].surface in particles and words[index].pos in _NOMINAL:
            return index if index == predicate - 2 or link(words, index).head == predicate else -1
    return -1


def is_coordination(found: Link, words: list[Lexeme]) -> bool:
    return found.particle in _COORDINATING and found.head >= 0 and words[found.head].pos == "noun"
