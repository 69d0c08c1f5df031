import math

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.lexicon.concepts import ancestors, category_of
from dialog_nlu.unknown.examples import example_base

ANALYZER = Analyzer()
DISH = "07557434-n"


def word_in(text, word, history=(), analyzer=ANALYZER):
    return next(found for found in analyzer.analyze(text, history).words if found.text == word)


@pytest.mark.parametrize("inference", ["combined", "examples"])
@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("昨日ヌペロッタ食べた", "food"),
        ("ヌペロッタを一杯飲んだ", "drink"),
        ("連休はヌペロッタに旅行した", "place"),
        ("ヌペロッタを飼っています", "animal"),
        ("ヌペロッタを全巻読んだ", "work"),
        ("ヌペロッタを徹夜でプレイした", "game"),
        ("ヌペロッタが咲いた", "plant"),
        ("ヌペロッタを着て出かけた", "clothing"),
    ],
)
def test_context_gives_the_category(text, category, inference):
    word = word_in(text, "ヌペロッタ", analyzer=Analyzer(inference=inference))
    assert (word.unknown, word.category, word.sense) == (True, category, None)
    assert category_of(word.concept) == category


@pytest.mark.parametrize(
    ("word", "category"), [("ヌペロッタ駅", "place"), ("ヌペロッタさん", "person"), ("ヌペロッタ茶", "drink")]
)
def test_the_head_gives_the_category(word, category):
    assert word_in(f"{word}が気になる", word).category == category


@pytest.mark.parametrize(
    ("question", "category"), [("好きなスポーツは？", "sport"), ("好きな食べ物は何ですか？", "food")]
)
def test_the_question_gives_the_category_of_a_bare_answer(question, category):
    word = word_in("モルック", "モルック", [question])
    assert (word.pos, word.unknown, word.category) == ("noun", True, category)


def test_two_unknown_words_get_their_own_categories():
    words = ANALYZER.analyze("ホゲヅバに行って、ヌペロッタを食べた").words
    assert [(word.text, word.category) for word in words if word.unknown] == [
        ("ホゲヅバ", "place"),
        ("ヌペロッタ", "food"),
    ]


def test_confidence_is_low_where_the_context_says_little():
    vague, clear = (word_in(text, "ヌペロッタ") for text in ("ヌペロッタが好き", "ヌペロッタを食べた"))
    assert vague.confidence < 0.5 < 0.8 < clear.confidence
    assert len(vague.alternatives) >= 3


def test_an_inference_names_a_stored_example_with_a_real_weight():
    word = word_in("昨日マリトッツォ食べた", "マリトッツォ")
    example = next(reason for reason in word.evidence if reason.kind == "example")
    assert example.details["example"] in example_base().lines()
    assert f"[{example.details['word']}](food)" in example.details["example"]
    assert example.weight > 0
    weights = [reason.weight for reason in word.evidence]
    assert weights == sorted(weights, reverse=True)


def test_the_weights_are_the_ones_that_decided():
    """They add up to the winner's log-probability above the mean one."""
    import numpy as np

    from dialog_nlu.unknown.decision import Source, decide, softmax

    scores = np.random.default_rng(0).normal(size=(3, 23)).astype(np.float32)
    decision = decide([Source(str(number), row, lambda _: {}) for number, row in enumerate(scores)])
    mean = np.log(softmax(scores.sum(axis=0))).mean()
    assert sum(reason.weight for reason in decision.evidence) == pytest.approx(
        math.log(decision.confidence) - mean, abs=1e-2
    )


def test_an_unknown_dish_is_under_the_concept_of_dishes():
    word = word_in("ヤンニョムチキンを食べた", "ヤンニョムチキン")
    assert word.unknown
    assert DISH in ancestors(word.concept)


@pytest.mark.parametrize(
    ("text", "word", "category"),
    [
        ("マウスをクリックした", "マウス", "device"),
        ("マウスに餌をやる", "マウス", "animal"),
        ("焼酎をロックで飲む", "ロック", "drink"),
        ("ロックのバンドを組んだ", "ロック", "work"),
    ],
)
def test_a_known_word_takes_the_category_that_its_sentence_calls_for(text, word, category):
    found = word_in(text, word)
    assert (found.unknown, found.category, category_of(found.sense)) == (False, category, category)


def test_the_example_base_is_large_and_covers_every_category():
    from dialog_nlu.lexicon.categories import categories

    lines = example_base().lines()
    assert len(lines) >= 8000
    assert all(sum(f"]({category})" in line for line in lines) >= 100 for category in categories())
