"""Finding a pattern's word where the utterance was cut wrongly: よ|やく, ねこ|か|って|ます, スマホ修理."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from dialog_nlu.dialogue.patterns.spelling import spelling
from dialog_nlu.dialogue.patterns.word_forms import WordForm
from dialog_nlu.lexicon.entries import Reading, shipped_entry
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key, normalize
from dialog_nlu.text.tokenizer import path_cost, tokenize

_AFTER_A_NOUN = re.compile(
    "[^ぁ-ゖー]|$|[がをにへではものだし]|から|まで|って|と[はか一-鿿]|な[のんら]|じゃ|お[願ね]|する"
)
_BEFORE_A_NOUN = re.compile("[^ぁ-ゖー]|[がをにへではもの]")
_AS_A_VERB = re.compile("[をはも]?(?:す[るれ]|し[たてまなよち]|でき|出来|お願い|おねがい)")
_STATES = frozenset(("中", "済", "済み", "予定", "希望"))
_VERB_ENDINGS = frozenset(("ます", "た", "たい", "れる", "ちゃう", "てる"))
# These are nearly always the beginning of a verb: なく|し|た, かえって|き|た.
_CUT_VERBS = frozenset((("なく", "し"), *(("かえって", helper) for helper in ("き", "くる", "こ", "い", "いる"))))
START = attrgetter("start")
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
    readings: tuple[Reading, ...] = ()
    """The noun's categories, where other words sound as the written one does."""


def respellings(form: WordForm, text: str, words: Sequence[Word]) -> list[Respelling]:
    """The places among `words` where the text reads better with the word as the pattern writes it."""
    if form.kind == "tail":
        tails = [_tail_start(word, form, text) for word in words if form.typed in word.text]
        return [Respelling(start, start + len(form.typed), form.written, True) for start in tails if start is not None]
    found = []
    for start, place in islice(_doubtful_places(form, text, words), _MOST_PLACES):
        end = start + len(form.typed)
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        previous = words[place - 1] if place else None
        if form.kind != "noun" and not _may_be_predicate(form, before, after, previous, words[place].start < start):
            continue
        read_as = [word for word in words[place : place + 6] if word.start <= start + form.stem_length + 1]
        is_long = form.stem_length > (2 if form.kind != "noun" or form.written[0] > "ヿ" else 3)
        least_gain = _GAIN_IF_GARBLED if _is_garbled(read_as) else _GAIN_IF_LONG if is_long else _GAIN_IF_SHORT
        if cost_saved(before + form.typed + after, before + form.written + after) > least_gain:
            found.append(Respelling(start, end, form.written, form.has_object))
    return found


def _tail_start(word: Word, form: WordForm, text: str) -> int | None:
    """Where the form stands in a compound, if it is a predicate there: ピザ注文, スマホ解約したい, 充電中."""
    stem, _, state = word.text.rpartition(form.typed)
    if word.pos != "noun" or word.confidence == 1 or not (state in _STATES if state else stem):
        return None
    surfaces = [token.surface for token in word.tokens]
    if not stem:
        return word.start
    if form.typed in surfaces[1:]:
        is_separable = word.tokens[surfaces.index(form.typed, 1) - 1].pos1 != "接頭辞"
    else:
        is_separable = word.unknown and len(stem) > 1 and shipped_entry(lookup_key(stem)) is not None
    # Any two signs will do, so a listed compound needs both an object in the pattern and a verb's ending.
    signs = form.has_object + word.unknown + bool(state or _AS_A_VERB.match(text, word.end))
    return word.start + len(stem) if is_separable and signs >= 2 else None


def _doubtful_places(form: WordForm, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Where the form stands, and in which word, unless it was read as this word or is well explained by another."""
    start, limit = words[0].start - 1, words[-1].end
    while (start := text.find(form.typed, start + 1, limit)) >= 0:
        end = start + len(form.typed)
        if not text.startswith(form.endings, end):
            continue
        place = bisect_right(words, start, key=START) - 1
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
            may_be_mistaken = word.pos in ("verb", "affix", "interjection", "adverb") or _is_garbled(
                words[place : place + 2]
            )
        if word.end < start + form.stem_length or is_guessed or may_be_mistaken:
            yield start, place


def _may_be_predicate(form: WordForm, before: str, after: str, previous: Word | None, is_inside: bool) -> bool:
    """Whether it opens the sentence, or follows a noun, its particle or an adverb. 家にいたい is not 痛い."""
    if not is_inside:
        particles = "がはも" if form.kind == "adjective" else (*"をがはもにへで", "から")
        if previous is None or previous.text in "、。！？!?":
            return form.stem_length > 2 or after.startswith("ま")  # ね|ます
        if previous.pos in ("noun", "adverb") or previous.text in particles:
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
    """Whether no sentence could run so: a filler amid kana (あ|つい), or a verb's ending with no verb (は|れ|た)."""
    for word, following in pairwise(words):
        is_filler = word.tokens[0].pos2 == "フィラー" and len(word.text) == 1
        is_no_verb = word.pos in ("particle", "noun") or word.text in ("で", "ない")
        is_ending = following.tokens[0].lemma in _VERB_ENDINGS or (word.text, following.text) == ("ない", "て")
        if (word.text, following.text) in _CUT_VERBS:
            return True
        if (is_filler and following.text[0] >= "ぁ" and following.pos != "symbol") or (is_no_verb and is_ending):
            return True
    return False


def cost_saved(typed: str, written: str) -> int:
    return path_cost(normalize(typed).text) - path_cost(normalize(written).text)


def respell(text: str, first: int, last: int, changes: Iterable[Respelling]) -> tuple[str, list[int]]:
    """`text[first:last]` with the changes made, and the original offset of each of its characters and of its end."""
    parts: list[str] = []
    origins: list[int] = []
    position = first
    for start, end, written, *_ in sorted(changes):
        if start >= position:
            parts += (text[position:start], written)
            origins += (*range(position, start), *(min(start + step, end - 1) for step in range(len(written))))
            position = end
    return "".join((*parts, text[position:last])), [*origins, *range(position, last + 1)]
