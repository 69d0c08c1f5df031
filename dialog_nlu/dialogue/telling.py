"""Hearing a user tell what a word is: 「ヌペロッタは飲み物だよ」."""

import re
from collections.abc import Collection
from functools import cache

from dialog_nlu.dialogue.conversation import Conversation
from dialog_nlu.dialogue.learning import spelling_key, with_latest
from dialog_nlu.dialogue.patterns import Slot, Utterance
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import lookup_key

_OTHER_NAMES = {
    "food": "食べもの たべもの 食物 食品 料理 お菓子 菓子 スイーツ デザート 野菜 果物 パン 調味料",
    "drink": "飲みもの のみもの 飲料 ドリンク お酒 酒 ジュース お茶 カクテル",
    "person": "人名 人物 キャラ キャラクター 友達 友だち 歌手 俳優 芸人",
    "animal": "生き物 ペット 犬 猫 鳥 虫",
    "plant": "花 木 草",
    "place": "地名 町 街 店 お店 国 観光地 駅 レストラン カフェ",
    "service": "アプリ サイト ソフト",
    "device": "機械 家電 楽器",
    "work": "映画 アニメ 漫画 マンガ ドラマ 小説 本 曲 番組",
    "organization": "会社 企業 チーム バンド ブランド グループ",
    "vehicle": "乗りもの 車 電車 バイク",
    "clothing": "服 洋服 靴",
    "event": "イベント 祭り お祭り",
    "goods": "道具 おもちゃ 薬",
    "sport": "競技",
}
# 「ヌペロッタはいい天気だ」 and 「ヌペロッタは人気の物だ」 define nothing.
_VAGUE = ("weather", "time", "feeling", "other", "goods", "body", "activity")
_TOPIC = re.compile("(?:(?:って|と)(?:いう|言う)?の)?は|って(?:いう|言う)?|とは|と(?:いう|言う)")
_STATEMENT = re.compile(
    "(?P<naming>の(?:こと|事|名前|一種|種類))?(?:なん|なの)?(?:だ|です|や|である)?(?:よ|ね|よね|わ|ぞ|けど|って|ってば|から)?ー?[\\W_w]*"
)
_DENIAL = re.compile("じゃなく|ではなく|違う|ちがう|違い|いや")


@cache
def category_names() -> dict[str, str]:
    """The words by which people name a category."""
    others = {name: category for category, names in _OTHER_NAMES.items() for name in names.split()}
    return others | {category.japanese: category.id for category in categories().values()}


def learn_definition(conversation: Conversation, utterance: Utterance, own: Collection[str]) -> Slot | None:
    """Take note of 「ヌペロッタは飲み物だよ」, and return the word with its new category."""
    text, words = utterance.analysis.text, utterance.analysis.words
    nouns = [word for word in words if word.pos in ("noun", "pronoun")]
    for last in reversed(range(1, len(nouns))[-2:]):
        kind = nouns[last]
        category = kind.text if kind.text in own else category_names().get(lookup_key(kind.text))
        ending = category and _STATEMENT.fullmatch(lookup_key(text[kind.end :]))
        if category and ending and not utterance.is_question:
            insists = bool(ending["naming"] or _DENIAL.search(text))
            subject = _subject(utterance.analysis, nouns[:last], kind, category)
            return _tell(conversation, subject, category, insists) if subject else None
    return None


def _subject(analysis: Analysis, nouns: list[Word], kind: Word, category: str) -> Word | None:
    for noun in reversed(nouns[-5:]):
        if topic := _TOPIC.match(analysis.text, noun.end):
            between = [word for word in analysis.words if topic.end() <= word.start < kind.start]
            other_clause = any(word.text in ("が", "を", "も", "より", "と") for word in between)
            qualified = any(word.pos != "symbol" for word in between)
            return None if other_clause or (qualified and category in _VAGUE) else noun
    return None


def _tell(conversation: Conversation, word: Word, category: str, insists: bool) -> Slot | None:
    lemma, unknown = word.lemma, word.unknown
    if word.pos == "pronoun":
        if word.lemma not in ("それ", "これ", "あれ", "そこ") or not conversation.mentions:
            return None
        meant = Slot(*conversation.mentions[-1])
        lemma, unknown = str(meant.value), meant.unknown
    key = spelling_key(lemma)
    # Of a known word, 「趣味はゲームです」 says something and corrects nothing.
    if not (unknown or insists or key in conversation.told or word.probability(category)):
        return None
    conversation.told = with_latest(conversation.told, key, category)
    conversation.inferred = {other: kept for other, kept in conversation.inferred.items() if other != key}
    return Slot(word.text, lemma, category, word.start, word.end, category, unknown)
