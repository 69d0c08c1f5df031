"""When two spellings are one word.

A word of an utterance offers some keys, and a word of a pattern wants some. They are the same word if they share one.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from dialog_nlu.model import Pos, Token
from dialog_nlu.text.normalize import to_katakana
from dialog_nlu.text.tokenizer import tokenize

_KANJI = re.compile("[一-鿿々]")
_KANA = re.compile("[ぁ-ゖァ-ヺー]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")

# UniDic files these under the lemma of another word that sounds the same. Kanji in one group are variants.
_OWN_WORDS = {
    lemma: groups.split("/")
    for lemma, groups in (
        row.split(":")
        for row in """
        返る:帰還 返す:帰 取る:撮録/捕獲/盗 直す:治 直る:治 上げる:揚 上がる:揚 引く:惹 立てる:建 差す:刺/指/挿/射
        差さる:刺 乗る:載 乗せる:載 付く:就/憑 付ける:点 打つ:撃射/討 掛ける:賭 収める:納/治/修 収まる:治 勤める:務
        押す:推 吹く:噴 変える:替換代 変わる:代替換 利く:効 止める:辞 焼く:妬 歌う:謳 受ける:請 下ろす:卸
        締める:閉/絞 締まる:閉 犯す:侵/冒 答える:応 読む:詠 断つ:裁/絶 裂く:割 擦る:刷 張る:貼 吊る:釣
        飛ぶ:跳 写す:映 写る:映 泣かす:鳴 破る:敗 遣る:殺 立つ:建 跡:痕 玉:球
        """.split()
    )
}
# Honorific, humble, rough and intensive words, and variants that UniDic keeps apart, with what they stand for.
_STANDS_FOR = {
    word: tuple(plain.split("/"))
    for word, plain in (
        row.split(":")
        for row in """
        召し上がる:食べる/飲む 頂く:食べる/飲む/貰う 食う:食べる いらっしゃる:行く/来る/居る 参る:行く/来る
        伺う:行く/聞く 御覧:見る 拝見:見る 仰る:言う 申す:言う 申し上げる:言う 為さる:為る 致す:為る 出来る:為る
        御座る:有る/無い 無い:有る 有る:無い 下さる:呉れる 差し上げる:上げる 存ずる:知る 存知:知る 存じ:知る
        宜しい:良い 如何:どう 何方:誰/何処 大好き:好き 大嫌い:嫌い 願い:願う 願う:願い 好く:好き 遣る:為る
        混む:込む 込む:混む 町:街 街:町
        """.split()
    )
}
# So usual in kana that the kana is no spelling of another word (いる is not 要る).
_USUALLY_KANA = frozenset(("居る", "為る", "成る", "出来る", "遣る", "無い", "良い", "事", "物"))
# The tokeniser gives only one of these readings.
_READ_TWO_WAYS = {
    "描く": "カク5 エガク5",
    "開く": "アク5 ヒラク5",
    "空く": "アク5 スク5",
    "弾く": "ヒク5 ハジク5",
    "止める": "トメル1 ヤメル1",
    "辛い": "カライ ツライ",
    "明日": "アシタ アス",
    "日本": "ニホン ニッポン",
}
# The endings that a sound change hides: かった is 買う, 勝つ or 刈る, whichever the tokeniser guessed.
_HIDDEN_ENDINGS = {"ッ": "ウツル", "ン": "ムブヌ", "イ": "クグ"}
_SPELT_BY_SOUND: frozenset[Pos] = frozenset(
    ("noun", "verb", "adjective", "adjectival_noun", "adverb", "pronoun", "symbol")
)


class Spelling(NamedTuple):
    offered: frozenset[str]
    wanted: frozenset[str]


def _identity(token: Token) -> str:
    if token.pos2 == "固有名詞":  # The lemma of a name is its reading.
        return to_katakana(token.surface).lower()
    for group in _OWN_WORDS.get(token.lemma, ()):
        if token.base[0] in group:
            return group + token.lemma
    return to_katakana(token.lemma).lower() if not _KANJI.search(token.lemma) else token.lemma


def _is_loanword(tokens: tuple[Token, ...]) -> bool:
    """ジム is not 事務, but キョウト, which the tokeniser does not know, is 京都."""
    return all(token.reading and token.pos2 != "固有名詞" and not _KANJI.search(token.lemma) for token in tokens)


def _unvoiced(sound: str) -> str:
    """Joining words may voice the second: 誕生 + ひ is たんじょうび."""
    return sound[:1] + unicodedata.normalize("NFD", sound[1:]).replace("\u3099", "").replace("\u309a", "")


def _sounds(tokens: tuple[Token, ...], in_kana: bool) -> set[str]:
    """How the dictionary form may be said. Verbs carry their class, so that かえります is never 変える."""
    head, surface = tokens[-1], to_katakana("".join(token.surface for token in tokens))
    reading = "".join(token.reading or to_katakana(token.surface) for token in tokens)
    if head.pos1 != "動詞":
        if not in_kana:
            return {reading, "~" + _unvoiced(reading)} if len(tokens) > 1 else {reading}
        reading = reading if head.conjugation else surface
        as_a_verb = {reading + "5", reading + "1"} if head.surface.endswith("る") else set()  # かえる
        return {reading, "~" + _unvoiced(reading), *as_a_verb}
    sounds = {reading + ("5" if head.conjugation.startswith("五段") else "1")}
    if in_kana and head.form.endswith("音便"):
        sounds.update(surface[:-1] + ending + "5" for ending in _HIDDEN_ENDINGS.get(surface[-1], ""))
        if surface == "イッ":
            sounds.add("イク5")
    elif in_kana and head.surface == head.base:
        sounds.update((surface + "5", surface + "1"))
    elif in_kana and head.form == "連用形-一般":
        sounds.add(surface + "ル1")
    return sounds


def suffix_keys(suffix: str) -> frozenset[str]:
    """What a compound that may end in `suffix` offers."""
    return frozenset(("ends in " + to_katakana(suffix[-1:]),))


def _homographs(verb: Token) -> set[str]:
    """The dictionary forms that are written alike in this form: 降り is 降る or 降りる, and 通っ is 通る or 通う."""
    stem, last = to_katakana(verb.surface[:-1]), to_katakana(verb.surface[-1])
    if verb.form.endswith("音便"):
        return {stem + ending for ending in _HIDDEN_ENDINGS.get(last, "")}
    return {stem + "ル", stem + "リル"} if last == "リ" and verb.form.startswith("連用") else set()


@lru_cache(maxsize=30_000)
def spelling(tokens: tuple[Token, ...], lemma: str, pos: Pos) -> Spelling:
    whole = "".join(token.surface for token in tokens)
    ends = suffix_keys(whole) | suffix_keys("".join(token.reading for token in tokens)) if len(tokens) > 1 else ()
    if len(tokens) > 1 and tokens[0].lemma == "御":
        tokens = tokens[1:]
    written = "".join(token.surface for token in tokens[:-1]) + tokens[-1].base
    identity = "".join(map(_identity, tokens))
    same = {identity}
    if tokens[-1].conjugation:
        same.add(to_katakana(written))
    else:
        same.update(
            to_katakana(form).lower().replace(" ", "").replace("-", "") for form in (written, whole, lemma) if form
        )
    offered = {*same, *(key for plain in _STANDS_FOR.get(identity, ()) for key in (plain, to_katakana(plain)))}
    offered.update(ends)
    if " " in whole and whole.isascii() and whole.partition(" ")[2].islower():  # "yes please", unlike "Blue Bottle"
        offered.update(whole.lower().split())
    wanted = set(same)
    if tokens[-1].surface == "行っ":  # The tokeniser can only guess between いった and おこなった.
        offered.update(("行く", "行う", "kanji イク5"))
        wanted.update(("行く", "kana イク5"))
    if pos == "verb" and _KANJI.match(whole):
        offered |= _homographs(tokens[-1])
    if len(tokens) > 1 and tokens[-1].lemma == "達":
        offered |= spelling(tokens[:-1], "", pos).offered
    if pos in _SPELT_BY_SOUND and tokens[-1].lemma not in _USUALLY_KANA:
        if _KANJI.search(written):
            sounds = _sounds(tokens, False).union(_READ_TWO_WAYS.get(written, "").split())
            offered.update("kanji " + sound for sound in sounds)
            wanted.update("kana " + sound for sound in sounds)
        elif _KANA.fullmatch(written) and (_HIRAGANA.search(written) or not _is_loanword(tokens)):
            sounds = _sounds(tokens, True)
            offered.update("kana " + sound for sound in sounds)
            wanted.update("kanji " + sound for sound in sounds)
            if pos == "verb":  # The tokeniser may guess one verb for すいた and another for すいちゃった.
                wanted.update("kana " + sound for sound in sounds)
    return Spelling(frozenset(offered), frozenset(wanted))


@lru_cache(maxsize=5_000)
def honorific_verb_keys(tokens: tuple[Token, ...]) -> frozenset[str]:
    """The keys of the verb in お帰り(になる), which the tokeniser takes for a noun."""
    if len(tokens) != 2 or tokens[0].surface != "お":
        return frozenset()
    verb = tokenize(tokens[1].surface + "ます")[0]
    return spelling((verb,), verb.base, "verb").offered if verb.pos1 == "動詞" else frozenset()
