import json

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.patterns import (
    PatternIndex,
    SlotTypes,
    Utterance,
    compile_pattern,
    match,
    slots_from_dict,
    slots_to_dict,
)
from dialog_nlu.errors import InputError
from dialog_nlu.senses.own_lists import learn_lists, read_examples
from dialog_nlu.senses.tagger import SenseTagger


def values(slots):
    return [slot.value for slot in slots]


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("number", "明日の7時に3人で", [3]),
        ("number", "7時で", []),
        ("number", "3人じゃなくて4人", [4]),
        ("number:人", "ビール2杯と、大人4名", [4]),
        ("number:人", "4で", [4]),
        ("date", "明日ではなく明後日の19時", ["2025-01-17"]),
        ("time", "1月20日19時半から", ["19:30"]),
        ("time", "7で", []),
        ("food", "寿司とビールと天ぷら", ["寿司", "天ぷら"]),
        ("food", "ヌペロッタです", []),
        ("menu", "スペシャルを2つ", ["特製カレー"]),
        ("order", "a-1234とＢ−５６７８です", ["a-1234", "B-5678"]),
        ("text", " 窓際の席で。", ["窓際の席で"]),
    ],
)
def test_finding_every_value(types, say, kind, text, expected):
    assert values(types[kind].find(say(text))) == expected


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("sport", "ヌペロッタです", ["ヌペロッタ"]),
        ("drink", "じゃあヌペロッタで", ["ヌペロッタ"]),
        ("drink", "薬です", []),
        ("sport", "ヌペロッタを食べた", []),
        ("menu", "ヌペロッタ", []),
        ("time", "7で", ["07:00"]),
        ("time", "1930", ["19:30"]),
        ("time", "930で", ["09:30"]),
        ("time", "1975", []),
        ("date", "20", ["2025-01-20"]),
        ("money", "1200", [1200]),
    ],
)
def test_a_bare_answer_is_read_in_the_light_of_the_question(types, say, kind, text, expected):
    assert values(types[kind].find(say(text, expected=types[kind]))) == expected


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("{x:food}を食べた", "それ食べたよ", ["寿司"]),
        ("{x:place}に行った", "そこ行った", ["京都"]),
        ("{x}を買った", "それ買った", ["本"]),
        ("{x:drink}を飲んだ", "それ飲んだ", []),
        ("{x:food}を食べた", "そこ食べた", []),
        ("{x:food}を食べた", "パンがあって、それを食べた", ["パン"]),
    ],
)
def test_a_pronoun_is_the_last_word_that_fits(types, say, source, text, expected):
    index = PatternIndex()
    index.add(compile_pattern(source, types), None)
    mentioned = say("カレーと寿司を京都で食べて、本を読んだ").mentions()
    assert values(found.slots["x"] for _, found in index.matches(say(text, mentioned=mentioned))) == expected


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("number", "4", 4),
        ("number", "4人と猫", None),
        ("number", "", None),
        ("date", "2025-03-01", "2025-03-01"),
        ("date", "2025-02-30", None),
        ("date", "明日", "2025-01-16"),
        ("time", "19:30", "19:30"),
        ("datetime", "2025-03-01T19:30", "2025-03-01T19:30"),
        ("duration", "PT1H30M", "PT1H30M"),
        ("food", "寿司", "寿司"),
        ("food", "東京", None),
        ("menu", "スペシャル", "特製カレー"),
        ("menu", "寿司", None),
        ("order", "A-1234", "A-1234"),
        ("order", "A-1234; drop", None),
        ("text", "何でも", "何でも"),
    ],
)
def test_validating_a_whole_string(types, now, kind, text, expected):
    slot = types.validate(text, types[kind], now)
    assert (slot and slot.value) == expected


def test_an_open_category_takes_unlisted_words_that_are_like_its_own(now):
    types = SlotTypes(Analyzer())
    types.add_category("dish")
    for word in ("カルボナーラ", "マルゲリータ", "リゾット"):
        types.analyzer.add_word(word, "dish")

    def takes(source, text):
        return match(compile_pattern(source, types), Utterance(types.analyzer.analyze(text), now)) is not None

    assert takes("{x:dish}を食べたい", "きのこリゾットを食べたい")
    assert not takes("{x:dish}を食べたい", "東京を食べたい")
    assert takes("{x:food}が好き", "カルボナーラが好き")


def test_slots_survive_json(types, say):
    slots = match(compile_pattern("{xs:food+}を{n:number}個", types), say("パンとケーキを3つ")).slots
    assert (slots["n"].value, slots["n"].unit, values(slots["xs"])) == (3, "個", ["パン", "ケーキ"])
    assert slots_from_dict(json.loads(json.dumps(slots_to_dict(slots)))) == slots


def test_a_pattern_can_ask_for_a_sense_that_the_user_trained(now, tmp_path):
    path = tmp_path / "senses.txt"
    path.write_text(
        "電話を[かける](call)\n母に電話を[かけた](call)\n眼鏡を[かける](wear)\n眼鏡を[かけた](wear)", "utf-8"
    )
    analyzer = Analyzer()
    analyzer.tagger = SenseTagger(own=learn_lists(read_examples(path, analyzer.segmenter)))
    types = SlotTypes(analyzer)
    pattern = compile_pattern("{x}をかける<call>", types)
    assert match(pattern, Utterance(analyzer.analyze("電話をかけました"), now))
    assert not match(pattern, Utterance(analyzer.analyze("眼鏡をかけました"), now))
    with pytest.raises(InputError, match="use one of"):
        compile_pattern("{x}をかける<cal>", types)
