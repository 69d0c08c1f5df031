import copy
import os
import subprocess
import sys
import threading

import pytest

from dialog_nlu import Analyzer, InputError


def noun(analyzer, text, **options):
    return next(
        word for word in analyzer.analyze(text, **options).words if word.pos == "noun" and word.category != "time"
    )


@pytest.mark.parametrize("inference", ["combined", "examples"])
@pytest.mark.parametrize("text", ["ヌペロッタを回した", "昨日ヌペロッタ回しちゃった"])
def test_one_example_changes_the_next_similar_inference(text, inference):
    analyzer = Analyzer(inference=inference)
    before = noun(analyzer, text)
    assert before.category != "game"
    analyzer.add_example("[ガチャ](game)を回した")
    after = noun(analyzer, text)
    assert after.category == "game"
    assert after.evidence[0].details["example"] == "[ガチャ](game)を回した"
    assert noun(analyzer, "ヌペロッタを食べた").category == "food"
    analyzer.remove_example("[ガチャ](game)を回した")
    assert noun(analyzer, text) == before


def test_an_example_with_a_vague_context_does_not_capture_everything():
    analyzer = Analyzer()
    analyzer.add_example("[ガチャ](game)が好き")
    assert noun(analyzer, "ヌペロッタケーキが好き").category == "food"
    assert noun(analyzer, "ガチャが気になる").category == "game"


def test_teaching_one_analyzer_leaves_the_others_alone():
    Analyzer().add_word("ヌペロッタ", "drink")
    assert noun(Analyzer(), "ヌペロッタを食べた").unknown


def test_a_taught_word_outranks_the_lexicon():
    analyzer = Analyzer()
    analyzer.add_word("ﾗｰﾒﾝ", "動物", canonical="ラーメン号")
    word = noun(analyzer, "ラーメンを食べた")
    assert (word.category, word.lemma, word.unknown, word.confidence) == ("animal", "ラーメン号", False, 1.0)
    analyzer.remove_word("ラーメン")
    assert noun(analyzer, "ラーメンを食べた").category == "food"


def test_a_told_category_holds_for_that_call_alone():
    analyzer = Analyzer()
    assert noun(analyzer, "ヌペロッタを食べた", told={"ヌペロッタ": "drink"}).category == "drink"
    assert noun(analyzer, "ヌペロッタを食べた").category == "food"


def test_a_told_category_can_have_its_japanese_name():
    assert noun(Analyzer(), "ヌペロッタを食べた", told={"ヌペロッタ": "飲み物"}).category == "drink"


@pytest.fixture
def restaurant():
    analyzer = Analyzer()
    for word in ("醤油ラーメン", "味噌ラーメン", "つけ麺"):
        analyzer.add_word(word, "noodles")
    for word in ("杏仁豆腐", "マンゴープリン", "バニラアイス"):
        analyzer.add_word(word, "dessert")
    return analyzer


@pytest.mark.parametrize(("word", "category"), [("柚子胡椒ラーメン", "noodles"), ("黒糖きなこプリン", "dessert")])
def test_own_categories_are_inferred_from_a_few_words(restaurant, word, category):
    found = noun(restaurant, f"{word}をください")
    assert (found.text, found.unknown, found.category) == (word, True, category)
    assert found.probability("food") > 0.9


def test_a_known_word_keeps_its_category_and_lists_the_own_one(restaurant):
    word = noun(restaurant, "うどんをください")
    assert word.category == "food"
    assert word.probability("noodles") > 0.5 > word.probability("dessert")
    assert noun(restaurant, "京都に行く").probability("noodles") == 0


def test_a_closed_category_takes_no_other_word(restaurant):
    restaurant.add_category("noodles", closed=True)
    assert noun(restaurant, "柚子胡椒ラーメンをください").probability("noodles") == 0


def test_own_categories_are_inferred_from_an_example():
    analyzer = Analyzer()
    analyzer.add_example("[ファイアボルト](spell)を唱えた")
    assert noun(analyzer, "ヌペロッタを唱える").category == "spell"
    assert noun(analyzer, "ヌペロッタを食べた").category == "food"


def test_a_category_can_only_be_like_a_built_in_one():
    with pytest.raises(InputError, match="drink, food"):
        Analyzer().add_category("menu", like="meal")


def test_an_example_gives_a_known_word_another_category_in_similar_contexts():
    analyzer = Analyzer()
    analyzer.add_example("[大根](person)が舞台で台詞を噛んだ")
    assert noun(analyzer, "大根がまた台詞を噛んだ").category == "person"
    assert noun(analyzer, "大根を煮た").category == "food"


@pytest.mark.parametrize("word", ["", " ", "\0"])
def test_an_empty_word_is_refused(word):
    with pytest.raises(InputError, match="empty"):
        Analyzer().add_word(word, "menu")


@pytest.mark.parametrize(("word", "category"), [("ヌペ\ud800", "food"), ("ヌペ", "menu\ud800")])
def test_half_a_character_is_refused(word, category):
    with pytest.raises(InputError, match="broken character"):
        Analyzer().add_word(word, category)


def test_removing_an_example_that_was_never_added_declares_no_category():
    analyzer = Analyzer()
    analyzer.remove_example("[ガチャ](toy)を回した")
    assert analyzer.categorizer.own_categories.names() == []


def test_a_copy_has_the_last_declaration_of_a_category_however_it_was_spelt(restaurant):
    for name, closed in (("noodles", False), ("Noodles", False), ("noodles", True)):
        restaurant.add_category(name, closed=closed)
    assert noun(copy.deepcopy(restaurant), "柚子胡椒ラーメンをください").probability("noodles") == 0


def test_a_word_that_is_removed_while_it_is_being_added_is_not_left_half_taught(monkeypatch):
    analyzer = Analyzer()
    removing = threading.Thread(target=analyzer.remove_word, args=["醤油ラーメン"])
    add = analyzer.segmenter.lexicon.add

    def add_late(*arguments):
        removing.start()
        removing.join(0.1)
        add(*arguments)

    monkeypatch.setattr(analyzer.segmenter.lexicon, "add", add_late)
    analyzer.add_word("醤油ラーメン", "noodles")
    removing.join()
    text = "醤油ラーメンと柚子胡椒ラーメン"
    assert analyzer.analyze(text) == copy.deepcopy(analyzer).analyze(text)


def test_the_votes_of_taught_examples_do_not_depend_on_the_hash_seed():
    script = """
from dialog_nlu import Analyzer
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.unknown.examples import example_base
analyzer = Analyzer()
for line in example_base().lines()[::200]:
    text, ((start, end, _), *_), _ = parse_marked(line)
    analyzer.add_example(f"{text[:start]}[Blorp](own){text[end:]}")
    print(ascii(analyzer.analyze(f"{text[:start]}Zorbix{text[end:]}")))
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert b"Blorp" in first
    assert first == second
