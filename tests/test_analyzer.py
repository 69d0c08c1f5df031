import multiprocessing
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_nlu import Analyzer, InputError, LimitError
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.normalize import normalize
from dialog_nlu.unknown.examples import example_base

ANALYZER = Analyzer()
SENTENCES = [parse_marked(line).text for line in example_base().lines()[::20]]
PIECES = ["昨日", "ラーメン", "ﾗｰﾒﾝ", "ｶﾞ", "ヌペ", "バズ", "エモ", "った", "好き", "Pro", "ぬぺ", "てぃ"]
PIECES += "いるをの「」『』()ー〜゛￣…w@.,1三人😋\u200d\ufe0f\0\ud800İ㌔"
TEXTS = st.lists(st.sampled_from([*PIECES, " ", "\n"]) | st.characters(), max_size=25).map("".join)


def test_the_documented_example():
    analysis = ANALYZER.analyze("昨日マリトッツォを食べた", history=["こんにちは"])
    assert [(word.text, word.category) for word in analysis.words if word.unknown] == [("マリトッツォ", "food")]


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(TEXTS, st.lists(TEXTS, max_size=1))
def test_words_cover_any_text_in_order(text, history):
    position, skipped = 0, ""
    for word in ANALYZER.analyze(text, history).words:
        assert position <= word.start < word.end
        assert text[word.start : word.end] == word.text
        assert word.category or word.pos != "noun"
        skipped += text[position : word.start]
        position = word.end
    assert not normalize(skipped + text[position:]).text.strip()


@pytest.mark.parametrize("gap", ["\0", "\x1b", "\ud800", "\n", "  "])
def test_the_text_after_a_control_character_is_kept(gap):
    assert [word.text for word in ANALYZER.analyze(f"猫{gap}犬").words] == ["猫", "犬"]


@pytest.mark.parametrize("text", ["", " ", "\u3000\n"])
def test_blank_text_has_no_words(text):
    assert ANALYZER.analyze(text).words == ()


@pytest.mark.parametrize("piece", ["あ", "ア", "a", "1", "猫", "(", "「", "猫が好き。"])
def test_text_at_the_limit_is_analysed_whole(piece):
    text = piece * (10_000 // len(piece))
    assert "".join(word.text for word in ANALYZER.analyze(text).words) == text


def test_every_known_content_word_has_a_sense_that_agrees_with_its_category():
    for text in SENTENCES:
        for word in ANALYZER.analyze(text).words:
            if word.pos == "noun" and not word.unknown:
                assert category_of(word.sense) == word.category, (text, word.text)
                assert any(reason.kind == "rule" for reason in word.evidence), (text, word.text)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"text": None}, InputError, "text must be a string"),
        ({"text": "あ" * 10_001}, LimitError, "limit is 10,000"),
        ({"text": "猫", "history": "犬"}, InputError, "history must be a list"),
        ({"text": "猫", "history": [1]}, InputError, "history must be a string"),
        ({"text": "猫", "topic": 1}, InputError, "topic must be a string"),
        ({"text": "猫", "told": {"猫": ["food"]}}, InputError, "told must map"),
        ({"text": "猫", "told": {"猫": None}}, InputError, "told must map"),
        ({"text": "猫", "told": {"猫": ""}}, InputError, "told must map"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        ANALYZER.analyze(**arguments)


@pytest.mark.parametrize("length", [1, 3])
def test_history_can_be_a_deque(length):
    history = ["こんにちは", "京都に住んでいます", "好きなスポーツは？"][-length:]
    assert ANALYZER.analyze("ヌペロッタ", deque(history)) == ANALYZER.analyze("ヌペロッタ", history)


def test_an_unknown_method_lists_the_choices():
    with pytest.raises(InputError, match="first-match, vote"):
        Analyzer(tagging="best")


def analyze(text):
    return ANALYZER.analyze(text)


def test_threads_get_the_same_results_as_one():
    expected = [analyze(text) for text in SENTENCES]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(Analyzer().analyze, SENTENCES * 4)) == expected * 4
    finally:
        sys.setswitchinterval(interval)


def test_an_analyzer_can_be_sent_to_other_processes():
    analyzer = Analyzer()
    analyzer.add_word("ヌペロッタ", "menu")
    analyzer.add_example("[ガチャ](game)を回した")
    texts = ["ヌペロッタを食べた", "ホゲヅバを回した", *SENTENCES[:5]]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(analyzer.analyze, texts) == [analyzer.analyze(text) for text in texts]


def test_importing_prints_nothing_and_loads_nothing():
    program = "import sys, dialog_nlu; assert not {'numpy', 'fugashi', 'nltk'} & set(sys.modules)"
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert finished.stdout + finished.stderr == b""
