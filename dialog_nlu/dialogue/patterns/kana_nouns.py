"""Finding the noun that a slot is after where it is typed in hiragana and was misread: に|く|食べた, あにめみた."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns.respelling import START, Respelling, cost_saved
from dialog_nlu.dialogue.patterns.word_forms import WordForm
from dialog_nlu.lexicon.entries import Reading, shipped_entry
from dialog_nlu.lexicon.storage import Table
from dialog_nlu.model import Word
from dialog_nlu.text.normalize import lookup_key, to_katakana
from dialog_nlu.words.stretches import STAND_IN_NOUN

_KANA_AT_END = re.compile("[ぁ-ゖー]{2,}$")
_PARTICLE = re.compile("[にへで]?[はも]|[をがにへでと]|から")
# These spell a noun only by chance: デモ, 邦画, 本島, ハイツ.
_GRAMMAR = frozenset(
    """
    でも だから とって もの もん ほうが なんと あると なると はいつ ほんとう とおり あたり やり ぱっと ほっと おっと
    しょう しょー よーく
    """.split()
)
_AFTER_NO = frozenset(("方", "所為", "為", "所"))
"""After の these are grammar: 常連のかた, 雨のせいか."""
_ENDINGS = frozenset(("ない", "無い", "易い", "たい", "とく"))
"""After a verb these are its ending, and no predicate: かわ|ない, はね|やすい, なり|たかった."""
_REMARKS = ("いえ", "あら", "おや", "はい")
"""These are 家, 粗, 親 and 灰 only before a particle, or a verb that takes に: いえかえった."""
_NO_VERBS = ("です", "みたいな", "みたいに", "みたいだ", "みたいで")
_LONGEST = 14
_CONTEXT = 7
_MOST_PLACES = 10
_LIKELY = 0.25
# What the usual spelling must save in path cost. Below these, most of the changes in the training dialogues are wrong.
_GAIN_IF_SHORT, _GAIN_IF_LONG = 0, -2500


@cache
def _words_by_sound() -> Table:
    """The vocabulary's common nouns in kanji, by UniDic's reading: the commonest of each category, commonest first."""
    return Table("sounds")


@lru_cache(maxsize=5_000)
def _usual_spellings(kana: str) -> tuple[str, ...]:
    if kana in _GRAMMAR:
        return ()
    listed = [written for written in (kana, to_katakana(kana)) if _is_listed_thing(written)]
    return (*(_words_by_sound().get(kana) or "").split(), *listed[-1:])


def _is_listed_thing(written: str) -> bool:
    entry = shipped_entry(written)
    if entry is None or not entry.is_thing:
        return False
    is_chance = len(written) < 4 and entry.readings[0].category in ("person", "organization")
    return not is_chance


def _readings(spellings: Sequence[str]) -> tuple[Reading, ...]:
    """The categories of words that sound alike, the first word counting most."""
    found: dict[str, Reading] = {}
    for rank, written in enumerate(spellings):
        entry = shipped_entry(lookup_key(written))
        for reading in entry.readings if entry else ():
            found.setdefault(reading.category, replace(reading, share=reading.share / 2**rank))
    total = max(1.0, sum(reading.share for reading in found.values()))
    return tuple(replace(reading, share=reading.share / total) for reading in found.values())


def kana_nouns(form: WordForm, text: str, words: Sequence[Word]) -> list[Respelling]:
    """The changes that give a noun to the predicate `form`, wherever hiragana before it spells one."""
    found: list[Respelling] = []
    start, limit, tries = words[0].start + 1, words[-1].end, 0
    while tries < _MOST_PLACES and (start := text.find(form.typed, start + 1, limit)) >= 0:
        end = start + len(form.typed)
        if not (text.startswith(form.endings, end) and _KANA_AT_END.match(text, start - 2, start)):
            continue
        tries += 1
        if not text.startswith(_NO_VERBS, start) and (noun := _noun_before(form, start, text, words)):
            found.append(noun)
            if form.typed != form.written:
                found.append(Respelling(start, end, form.written))
    return found


def _noun_before(form: WordForm, predicate: int, text: str, words: Sequence[Word]) -> Respelling | None:
    place = bisect_left(words, predicate, key=START) - 1
    has_adverb = place > 0 and words[place].pos == "adverb" and words[place].end == predicate
    for edge in (predicate, words[place].start) if has_adverb else (predicate,):
        for first, end in _stretches(edge, text, words):
            start = words[first].start
            if spellings := _usual_spellings(text[start:end]):
                if text[end:edge].rstrip("はも") not in ("", *form.slot_particles):
                    return None
                if end == edge and text[start:end] in _REMARKS and "に" not in form.slot_particles:
                    return None
                read_as = words[first : bisect_left(words, end, key=START)]
                is_explained = _is_another_word(read_as, end, text) or _is_a_clause(words, first, end, predicate)
                if _may_begin(words, first, end) and not is_explained:
                    between, rest = text[end:predicate], text[predicate + len(form.typed) :][:_CONTEXT]
                    after = (between + form.typed + rest, between + form.written + rest)
                    return _change(read_as, end, spellings, text, after)
    return None


def _stretches(edge: int, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The first word and the end of each stretch of hiragana up to `edge` or its particle, the longest first."""
    run = _KANA_AT_END.search(text, max(0, edge - _LONGEST), edge)
    if run is None:
        return
    ends = [edge, *(edge - size for size in (1, 2) if _PARTICLE.fullmatch(text, edge - size, edge))]
    for first in range(bisect_left(words, run.start(), key=START), bisect_left(words, edge - 1, key=START)):
        word = words[first]
        is_marked_noun = word.pos == "noun" and not word.unknown and word.end in ends[1:] and len(word.text) > 1
        yield from ((first, end) for end in ([word.end] if is_marked_noun else ends) if end - word.start > 1)


def _may_begin(words: Sequence[Word], first: int, end: int) -> bool:
    """Not in an ending (見|たい), in the particles of a noun (肉|しか), or in the middle of other kana."""
    if first == 0 or (words[first - 1].pos == "symbol" and not words[first - 1].text.isalpha()):
        return True
    word, previous = words[first], words[first - 1]
    if previous.pos == "particle":
        marked = words[first - 2] if first > 1 else previous
        if marked.tokens[0].lemma == "何" or (previous.text, word.text) == (
            "と",
            "か",
        ):  # 何|も|かも, 運転|と|か|ほんと
            return False
        is_sound = marked.pos in ("noun", "pronoun", "number") and (marked.text[0] > "ゖ" or len(marked.text) > 1)
        return is_sound and (word.pos not in ("particle", "auxiliary") or end - word.start > 2)
    stands_alone = previous.pos in ("adverb", "pronoun", "determiner", "adjective") or previous.category == "time"
    if word.pos in ("particle", "auxiliary"):  # 昨日|と|まと, but not 今日|は|ちみつ
        following = words[min(first + 1, len(words) - 1)]
        is_topic = word.text in "はも" and following.end == end and following.pos == "noun"
        return (
            previous.category == "time"
            and end - word.start > 2
            and not is_topic
            and word.text + following.text != "とか"
        )
    return stands_alone and (len(previous.text) > 1 or previous.text > "ゖ")


def _is_another_word(read_as: Sequence[Word], end: int, text: str) -> bool:
    """Whether it is, or is the beginning of, a word that is usual in hiragana: また, ここ, あり|がとう."""
    word = read_as[0]
    if word.tokens[0].lemma in _AFTER_NO and text.endswith("の", 0, word.start) and end - word.end < 2:
        return not text.startswith(("を", "が"), end)
    if word.pos in ("adverb", "interjection") and text[word.start : end] == 2 * text[word.start : word.start + 2]:
        return not text.startswith(("を", "が"), end)  # だんだん, そうそう
    if word.end < end:
        return any(part.confidence == 1 for part in read_as)
    if word.pos == "noun":
        is_adverb = word.tokens[-1].pos3 == "副詞可能"
        is_longer = word.end > end and not word.unknown and len(text[end : word.end].strip("がを")) > 0
        return word.confidence == 1 or is_adverb or is_longer
    if word.end == end and text.startswith("を", end):
        return word.pos == "pronoun" and word.text[0] in "こそあどなわぼおだ"
    if word.pos in ("adverb", "interjection"):  # Those that only give a sound are mostly nouns in chat: ぱん, どんぶり.
        entry = shipped_entry(word.lemma)
        return word.end > end or bool(entry and entry.senses and not entry.readings)
    return word.pos in ("pronoun", "conjunction", "determiner", "adjectival_noun")


def _is_a_clause(words: Sequence[Word], first: int, end: int, predicate: int) -> bool:
    """Whether a verb or an adjective, with its ending or its object, explains the kana."""
    word, ending = words[first], words[min(first + 1, len(words) - 1)]
    if word.pos not in ("verb", "adjective"):
        return False
    if word.end > predicate:  # つまみ|ます, すれ違う, かわいく
        is_compound = not _KANA_AT_END.fullmatch(word.text)
        return is_compound or (ending.tokens[0].lemma == "ます" if word.pos == "verb" else word.text.endswith("く"))
    following = words[bisect_left(words, predicate + 1, key=START) - 1]
    if word.pos == "verb" and end == predicate and following.tokens[0].lemma in _ENDINGS:
        return True
    before = words[first - 1].text if first else ""
    if ending.end == end and ending.pos in ("auxiliary", "particle"):
        is_done = word.tokens[0].lemma == "為る" and first > 0 and end == predicate  # 最近|した|高い買い物
        return is_done or ending.text == "たら" or (ending.text in ("ば", "か") and before in ("が", "に"))
    return before == "を" and word.end == end and (ending.text == "に" or ending.pos == "verb")  # 写真を|とり|に


def _change(
    read_as: Sequence[Word], end: int, spellings: Sequence[str], text: str, after: tuple[str, str]
) -> Respelling | None:
    """`after` is what follows the noun, with the predicate as it was typed and as the pattern writes it."""
    word, readings = read_as[0], _readings(spellings)
    if word.end == end and word.pos == "noun":
        # さけ is 鮭 to the tokeniser, and may be 酒.
        enough = 2 * _LIKELY if word.unknown else _LIKELY / 5
        if all(word.probability(one.category) >= enough for one in readings if one.share > _LIKELY):
            return None
    else:
        before = text[max(0, word.start - _CONTEXT) : word.start]
        least = _GAIN_IF_LONG if end - word.start > 2 or text.startswith(("を", "が"), end) else _GAIN_IF_SHORT
        typed = before + text[word.start : end] + after[0]
        # Without a particle any noun reads badly, and a rare one worse, so a common one is tried in its place too.
        if all(cost_saved(typed, before + noun + after[1]) <= least for noun in (spellings[0], STAND_IN_NOUN)):
            return None
    return Respelling(word.start, end, spellings[0], True, readings)
