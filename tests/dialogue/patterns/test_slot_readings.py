"""Which reading of a word a slot takes, and what it then reports."""

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.patterns import SlotTypes, Utterance, compile_pattern, match
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import Table


@pytest.mark.parametrize(
    ("pattern", "text", "value", "category"),
    [
        ("{x:food}を食べた", "にくたべた", "にく", "food"),
        ("{x:food}を食べた", "昨日ばんごはんをたくさん食べた", "ばんごはん", "food"),
        ("{x:drink}を飲んだ", "さけを飲んだ", "さけ", "drink"),
        ("{x:food}を食べた", "さけを食べた", "さけ", "food"),
        ("{x:work}を見た", "あにめみた", "あにめ", "work"),
        ("{x:animal}が好き", "かぶとむしが好き", "かぶとむし", "animal"),
        ("{x:place}が好き", "会社が好き", "会社", "place"),
        ("{x:organization}が好き", "会社が好き", "会社", "organization"),
        ("{x:food}をください", "マルゲリータのLを2枚ください", "マルゲリータ", "food"),
    ],
)
def test_the_slot_has_the_category_that_the_pattern_chose(types, say, pattern, text, value, category):
    slot = match(compile_pattern(pattern, types), say(text)).slots["x"]
    assert (slot.value, text[slot.start : slot.end], slot.category) == (value, value, category)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("{x:work}が好き", "こっちのほうが好き"),
        ("{x:animal}を食べない", "野菜しか食べない"),
        ("{x:body}が痛い", "また痛い"),
        ("{x}を買った", "でも買った"),
        ("{x:place}に行った", "若いうちに行った"),
        ("{x:person}を見る", "おやつをよくつまみます"),
        ("{x:place}を買った", "本当は、なりたかった"),
        ("{x:animal}に行く", "荷物をとりに行く"),
        ("{x:animal}が高い", "東京は何もかもが高い"),
        ("{x:plant}が高い", "猛暑のせいか高い"),
        ("{x:body}が高い", "去年した高い買い物"),
        ("{x:place}がない", "靴はあまりかわない"),
        ("{x:animal}が分かる", "誰がいるか分かる"),
        ("{x}がない", "雨だからしょうがない"),
        ("{x}がない", "悩んでも仕方がありません"),
        ("{x:place}を知らない", "いえ知らないです"),
        ("{x:food}を返す", "風邪がぶり返した"),
    ],
)
def test_grammar_that_sounds_like_a_noun_fills_no_slot(types, say, pattern, text):
    assert match(compile_pattern(pattern, types), say(text)) is None


def test_the_words_listed_by_sound_are_in_the_lexicon():
    words = [word for _, record in Table("sounds").items() for word in record.split()]
    assert "肉" in words and [word for word in words if shipped_entry(word) is None] == []


@pytest.mark.parametrize("text", ["Ｌサイズで", "Lでお願いします", "マルゲリータのLサイズを"])
def test_a_listed_word_may_say_what_kind_of_choice_it_is(now, text):
    types = SlotTypes(Analyzer())
    types.add_category("size", closed=True)
    types.analyzer.add_word("L", "size")
    assert [slot.value for slot in types["size"].find(Utterance(types.analyzer.analyze(text), now))] == ["L"]
