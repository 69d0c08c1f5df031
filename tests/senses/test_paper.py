"""The paper's method, against its own examples and small cases worked out by hand."""

from math import log

import pytest

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.senses.decision_list import Rule, learn_list, likelihood
from dialog_nlu.senses.evidence import morphological_evidence, paper_evidence, rule_type
from dialog_nlu.senses.focus import focus
from dialog_nlu.words.segmenter import Segmenter

SEGMENTER = Segmenter(Lexicon())


def evidence(text, word, topic=None):
    start = text.index(word)
    return paper_evidence(*focus(SEGMENTER, text, SEGMENTER.segment(text), start, start + len(word)), topic)


def printed_example(noun, particle, stop):
    return {
        *("W-1 を", "W+1 。", f"P-1 {particle}", f"P+1 {stop}"),
        *("W-2,-1 ビール を", "W-1,+1 を 。", f"P-2,-1 {noun} {particle}", f"P-1,+1 {particle} {stop}"),
        *("Win 麦", "Win から", "Win ビール", "Win を", "Win 。"),
    }


def test_the_morphological_example_with_the_papers_codes():
    words, codes = ["麦", "から", "ビール", "を", "作る", "。"], ["1", "419", "1", "419", "271", "468"]
    assert morphological_evidence(words, codes, 4) == printed_example("1", "419", "468")


def test_the_morphological_example_from_text():
    expected = printed_example("名詞-普通名詞", "助詞-格助詞", "補助記号-句点")
    assert evidence("麦からビールを作る。", "作る") == expected | {"SynV ビール"}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("後ろに手が回る。", "手", {"SynN 回る"}),
        ("製造許可を与える。", "与える", {"SynV 許可"}),
        ("後ろに手が回った。", "手", {"SynN 回る"}),
        ("許可を彼にすぐ与えた。", "与え", {"SynV 許可"}),
        ("本を読んで寝る。", "寝る", set()),
        ("手の形", "手", set()),
    ],
)
def test_syntactic_evidence(text, word, expected):
    assert {piece for piece in evidence(text, word) if piece.startswith("Syn")} == expected


def test_the_window_holds_four_words_on_each_side():
    found = morphological_evidence("abcdeXfghij", "." * 11, 5)
    assert {piece[-1] for piece in found if rule_type(piece) == "window"} == set("bcdefghi")
    assert {"W+1,+2 f g", "P+1,+2 . ."} <= found


def test_a_word_alone_has_only_its_topic():
    assert evidence("手", "手", "sport") == {"Topic sport"}


@pytest.mark.parametrize(("agreeing", "total", "odds"), [(1, 1, 3), (3, 3, 7), (3, 4, 3.5 / 1.5), (2, 4, 1)])
def test_likelihood(agreeing, total, odds):
    assert likelihood(agreeing, total) == pytest.approx(log(odds))


EXAMPLES = [
    *[({"Win a", "Win even"}, "x")] * 2,
    ({"Win a"}, "x"),
    ({"Win b", "Win even"}, "y"),
    ({"Win b", "Win even", "W-1 z"}, "y"),
]


def test_rules_are_ordered_by_likelihood_and_end_at_the_default():
    assert learn_list(EXAMPLES).rules == [
        Rule("Win a", "x", log(7)),
        Rule("Win b", "y", log(5)),
        Rule("W-1 z", "y", log(3)),
        Rule("true", "x", log(3.5 / 2.5)),
    ]


@pytest.mark.parametrize(
    ("seen", "allowed", "fired"),
    [
        ({"Win a", "Win b", "W-1 z"}, "xy", "Win a"),
        ({"Win b", "W-1 z"}, "xy", "Win b"),
        ({"Win even", "Win new"}, "xy", "true"),
        ({"Win a", "W-1 z"}, "y", "W-1 z"),
    ],
)
def test_the_first_match_decides(seen, allowed, fired):
    assert learn_list(EXAMPLES).first_match(seen, allowed).evidence == fired
