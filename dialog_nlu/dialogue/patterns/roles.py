"""How a verb or an adjective stands in its clause."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.claims import Head
from dialog_nlu.model import Word

Role = Literal["argument", "modifier", "relative", "linked", "closing"]
"""How a phrase stands in its clause. A `linked` one (食べて) and a `closing` one (食べた, 食べたから) end it."""

NOMINALS = frozenset(("noun", "pronoun", "number"))
PREDICATE_HEADS: dict[str, Head] = {"verb": "verb", "adjective": "adjective", "adjectival_noun": "adjective"}
# Verbs whose て-form says how something is done, and so does not end the clause: 京都に歩いて行った.
_MANNER = frozenset(
    """
    歩く 走る 急ぐ 頑張る 並ぶ 慌てる 喜ぶ 思い切る 続ける 改める 纏める 連れる 乗る 使う 掛ける 座る 立つ 黙る
    間違える 間違う 分ける 持つ 始める 焦る 張り切る 揃う 隠れる 落ち着く 味わう 温める 冷やす 焼く
    飛ぶ 生まれる 残す 迷う 噛む
    """.split()
)
# Adverbs that the tokeniser reads as clauses, or as nouns.
_SET_PHRASES = re.compile(
    "どうしても|どうして|もしかし(?:たら|て)|(?:何|なん)とかして|相変わらず|思わず|たまらなく|気が?[付づつ]いたら"
    "|あっという間|(?:何|なん)だかんだ|どういう(?:わけ|訳)か|我慢でき(?:ず|なくて)|(?:我慢|奮発)して|勇気を出して"
    "|(?:マジ|まじ|ガチ|がち)で|比較的|実は|じつは|(?:でき|出来)れば"
)
_CLAUSE_NOUNS = frozenset("後 時 前 際 頃 間 為 所為 御陰 場合 事 序で 途中 日 帰り 上 所".split())


def in_set_phrases(words: Sequence[Word]) -> set[int]:
    """The offsets of the words that are parts of an adverb such as どうしても."""
    texts = [word.text for word in words]
    starts: set[int] = set()
    indexes: dict[int, int] = {}
    for found in _SET_PHRASES.finditer("".join(texts)):
        indexes = indexes or {offset: index for index, offset in enumerate(accumulate(map(len, texts), initial=0))}
        if found.start() in indexes and found.end() in indexes:
            starts.update(word.start for word in words[indexes[found.start()] : indexes[found.end()]])
    return starts


def role_of(words: Sequence[Word], codes: list[str], index: int, after: int, claim: int) -> Role:
    """The role of the verb or adjective at `index`, whose ending stops before `after`."""
    word, form = words[index], words[after - 1].tokens[-1].form
    following = codes[after] if after < len(words) else ""
    noun_follows = after < len(words) and (words[after].pos in NOMINALS or following == "御 ")
    if claim & claims.PURPOSE or (word.pos == "verb" and after == index + 1 and following == "に "):
        return "modifier"
    lemma = word.tokens[-1].lemma
    if following in ("ほど ", "くらい ", "より ") or (
        lemma in ("寝る", "起きる") and following in ("前 ", "後 ", "時 ")
    ):
        return "modifier"  # 死ぬほど, 思ったより, 寝る前に
    if word.pos == "adjectival_noun" and after == index + 1 and following == "と ":
        return "modifier"  # 意外と
    if lemma == "為る" and following == "+て " and codes[index - 1 : index] == ["に "]:
        return "modifier"  # 小分けにして
    if lemma == "言う" and claim == claims.CONDITIONAL:
        return "modifier"  # どちらかというと
    if lemma in _MANNER and claim == claims.NEGATIVE and words[after - 1].text == "ず":
        return "modifier"
    if following in ("+て ", "たり ", "+ながら ") or (following == "で " and word.pos != "verb"):
        is_manner = lemma in _MANNER and after == index + 1 and following in ("+て ", "+ながら ")
        return "modifier" if is_manner else "linked"
    if word.pos == "verb":
        if form.startswith("連用"):
            return "linked"
        return "relative" if noun_follows and words[after].tokens[0].lemma not in _CLAUSE_NOUNS else "closing"
    is_stem = after < len(words) and words[after].pos == "affix"  # 久しぶり
    if following in ("な ", "に ", "の ") or is_stem or noun_follows or (form.startswith("連用") and following):
        return "modifier"
    # すごい好き, 結構食べた: an adjective used as an adverb.
    is_adverb = after == index + 1 and after < len(words) and words[after].pos in (*PREDICATE_HEADS, "adverb")
    return "modifier" if is_adverb else "closing"
