"""Finding a pattern's word where the utterance was cut wrongly: よ|やく, ねこ|か|って|ます, スマホ修理."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from dialog_nlu.dialogue.patterns.spelling import spelling
from dialog_nlu.dialogue.patterns.word_forms import WordForm
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key, normalize
from dialog_nlu.text.tokenizer import path_cost, tokenize

_AFTER_A_NOUN = re.compile(
    "[^ぁ-ゖー]|$|[がをにへではものだし]|から|まで|って|と[はか一-鿿]|な[のんら]|じゃ|お[願ね]|する"
)
_BEFORE_A_NOUN = re.compile("[^ぁ-ゖー]|[がをにへではもの]")
_AS_A_VERB = re.compile("[をはも]?(?:す[るれ]|し[たてまなよち]|でき|出来|お願い|おねがい)")
_CONTEXT = 8
_MOST_PLACES = 10
# What a change must save in path cost. Below these, most of the changes in the training dialogues are wrong.
_GAIN_IF_SHORT, _GAIN_IF_LONG, _GAIN_IF_GARBLED = 1500, 0, -2000


class Respelling(NamedTuple):
    start: int
    end: int
    written: str
    is_noun: bool = False
    """Whether it must be read as a noun by itself."""


def respellings(form: WordForm, text: str, words: Sequence[Word]) -> list[Respelling]:
    """The places among `words` where the text reads better with the word as the pattern writes it."""
    if form.kind == "tail":
        tails = (word for word in words if word.text.endswith(form.typed) and _ends_in_predicate(word, form, text))
        return [Respelling(word.end - len(form.typed), word.end, form.written, True) for word in tails]
    found = []
    for start, place in islice(_doubtful_places(form, text, words), _MOST_PLACES):
        end = start + len(form.typed)
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        previous = words[place - 1] if place else None
        if form.kind != "noun" and not _may_be_predicate(form, before, after, previous, words[place].start < start):
            continue
        read_as = [word for word in words[place : place + 6] if word.start <= start + form.stem_length]
        is_long = form.stem_length > (2 if form.kind != "noun" or form.written[0] > "ヿ" else 3)
        least_gain = _GAIN_IF_GARBLED if _is_garbled(read_as) else _GAIN_IF_LONG if is_long else _GAIN_IF_SHORT
        if _cost(before + form.typed + after) - _cost(before + form.written + after) > least_gain:
            found.append(Respelling(start, end, form.written, form.has_object))
    return found


def _ends_in_predicate(word: Word, form: WordForm, text: str) -> bool:
    """ピザ注文 for a pattern with an object, and for any pattern スマホ解約したい. A listed compound needs both."""
    tokens, stem = word.tokens, word.text.removesuffix(form.typed)
    if not stem or word.pos != "noun" or word.confidence == 1:
        return False
    if len(tokens) > 1:
        is_separable = tokens[-1].surface == form.typed and tokens[-2].pos1 != "接頭辞"
    else:
        is_separable = word.unknown and len(stem) > 1 and shipped_entry(lookup_key(stem)) is not None
    return is_separable and form.has_object + word.unknown + bool(_AS_A_VERB.match(text, word.end)) >= 2


def _doubtful_places(form: WordForm, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Where the form stands, and in which word, unless it was read as this word or is well explained by another."""
    start, limit = words[0].start - 1, words[-1].end
    while (start := text.find(form.typed, start + 1, limit)) >= 0:
        end = start + len(form.typed)
        if not text.startswith(form.endings, end):
            continue
        place = bisect_right(words, start, key=attrgetter("start")) - 1
        word = words[place]
        is_inside, is_guessed = word.start < start, word.unknown or word.pos == "symbol"
        if not (is_inside or form.keys.isdisjoint(spelling(word.tokens, word.lemma, word.pos).offered)):
            continue
        if form.kind == "noun":
            if not _AFTER_A_NOUN.match(text, end) or (is_inside and not _BEFORE_A_NOUN.match(text, start - 1)):
                continue
            may_be_mistaken = word.pos == "number" and word.end == end
        elif is_inside:
            may_be_mistaken = word.pos == "verb" and word.text[0] <= "ん"
        else:
            may_be_mistaken = word.pos in ("verb", "affix", "interjection", "adverb")
        if word.end < start + form.stem_length or is_guessed or may_be_mistaken:
            yield start, place


def _may_be_predicate(form: WordForm, before: str, after: str, previous: Word | None, is_inside: bool) -> bool:
    """Whether it opens the sentence, or follows a noun or its particle. 家にいたい is not 痛い."""
    if not is_inside:
        particles = "がはも" if form.kind == "adjective" else "をがはもにへ"
        if previous is None or previous.text in "、。！？!?":
            return form.stem_length > 2
        if previous.pos == "noun" or previous.text in particles:
            return True
    # The noun may be cut wrongly too: あ|たまい|たい.
    before = normalize(before).text
    tokens = tokenize(before + normalize(form.written + after).text)
    return any(
        noun.pos1 == "名詞"
        and (len(noun.surface) > 1 or noun.surface > "ヿ")
        and before.endswith(noun.surface)
        and predicate.surface.startswith(form.written)
        for noun, predicate in pairwise(tokens)
    )


def _is_garbled(words: Sequence[Word]) -> bool:
    """Whether no sentence could run so: a filler amid kana (あ|つい), or an auxiliary with no verb (は|れ|た)."""
    return any(
        (
            word.tokens[0].pos2 == "フィラー"
            and len(word.text) == 1
            and following.text[0] >= "ぁ"
            and following.pos != "symbol"
        )
        or (word.pos in ("particle", "noun") and following.tokens[0].lemma in ("ます", "た", "たい", "れる"))
        for word, following in pairwise(words)
    )


def _cost(text: str) -> int:
    return path_cost(normalize(text).text)


def respell(text: str, first: int, last: int, changes: Iterable[Respelling]) -> tuple[str, list[int]]:
    """`text[first:last]` with the changes made, and the original offset of each of its characters and of its end."""
    parts: list[str] = []
    origins: list[int] = []
    position = first
    for start, end, written, _ in sorted(changes):
        if start >= position:
            parts += (text[position:start], written)
            origins += (*range(position, start), *(min(start + step, end - 1) for step in range(len(written))))
            position = end
    return "".join((*parts, text[position:last])), [*origins, *range(position, last + 1)]
