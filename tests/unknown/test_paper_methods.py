import math
import random
import subprocess
import sys

import numpy as np
import pytest

from dialog_nlu import Analyzer
from dialog_nlu.lexicon.concepts import hypernym_paths
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown.paper.database import Database, choose
from dialog_nlu.unknown.paper.sentences import REACH, Example, Pattern, Query, Slot, read_examples, read_query
from dialog_nlu.unknown.paper.similarity import PathTree, bag, best_pairs, dice
from dialog_nlu.unknown.paper.tags import paper_tags
from dialog_nlu.words.segmenter import Segmenter

METHODS = ["all-pairs", "best-pairs"]
SEGMENTER = Segmenter(Lexicon())
CAT, DOG, ANIMAL = ("thing", "animal", "cat"), ("thing", "animal", "dog"), ("thing", "animal")
BREAD, PET_CAT, EAT = ("thing", "food", "bread"), ("thing", "pet", "cat"), ("consume", "eat")
OBJECT = Pattern("名詞", "格助詞")


def example(name, paths=(), surfaces="x", pattern=OBJECT):
    return Example(name, bag(surfaces), tuple(paths), (Slot(pattern, name, "food"),))


def chosen(examples, method, paths=(), surfaces="q", pattern=OBJECT):
    return choose([Database(examples)], Query(pattern, bag(surfaces), tuple(paths)), method)


def query_of(line):
    text, ((start, end, _),), _ = parse_marked(line)
    sentence = SEGMENTER.segment(text, [(start, end)])
    return read_query(sentence.words, sentence.index_at(start, end))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("abc", "abc", 1), ("ab", "cd", 0), ("aab", "ac", 2 / 5), ("aab", "aaac", 4 / 7)],
)
def test_dice_counts_repeated_words_apart(first, second, expected):
    assert dice(bag(first), bag(second)) == pytest.approx(expected)


@pytest.mark.parametrize(("other", "edges"), [(CAT, 0), (ANIMAL, 1), (DOG, 2), (BREAD, 4), (PET_CAT, 4), (EAT, 5)])
def test_weight_is_one_over_the_edges_between_plus_one(other, edges):
    assert PathTree([other]).weights([CAT]) == PathTree([CAT]).weights([other]) == 1 / (edges + 1)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        # Input cat, bread. Example dog, animal, bread. Cat's row is 1/3 1/2 1/5, and bread's 1/5 1/4 1.
        ("all-pairs", (1 / 3 + 1 / 2 + 1 / 5 + 1 / 5 + 1 / 4 + 1) / math.sqrt(6)),
        ("best-pairs", (1 + 1 / 2) / math.sqrt(6)),
    ],
)
def test_similarities_of_a_worked_case(method, expected):
    found = chosen([example("a", [DOG, ANIMAL, BREAD])], method, [CAT, BREAD])
    assert found.match.similarity == pytest.approx(expected)


@pytest.mark.parametrize(
    ("weights", "total"),
    [
        ([[1, 0.9], [0.9, 0.1]], 1.1),  # Greedy, not the best assignment.
        ([[0.5, 0.5], [0.1, 0.3]], 0.8),  # A tie goes to the example's earlier path,
        ([[0.5, 0.1], [0.5, 0.3]], 0.8),  # and then to the input's.
        ([[0.2, 0.5, 0.1]], 0.5),
    ],
)
def test_best_pairs_are_taken_in_the_papers_order(weights, total):
    assert best_pairs(np.array(weights)) == pytest.approx(total / math.sqrt(np.size(weights)))


@pytest.mark.parametrize(("method", "winner"), [("all-pairs", "many"), ("best-pairs", "same")])
def test_all_pairs_prefers_many_related_words_to_the_same_one(method, winner):
    examples = [example("same", [CAT]), example("many", [ANIMAL] * 9)]  # 1, against 4.5 / 3 or 0.5 / 3.
    assert chosen(examples, method, [CAT]).match.example.line == winner


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("examples", "paths", "winner"),
    [
        ([example("a", [DOG], "pq"), example("b", [CAT], "xy")], [CAT], "b"),
        ([example("a", [DOG], "xy"), example("b", [DOG], "py")], [CAT], "b"),
        ([example("a", [DOG], "py"), example("b", [DOG], "xq")], [CAT], "a"),
        ([example("a", [], "xy"), example("b", [], "py")], [CAT], "b"),
        ([example("a", [CAT], "xy"), example("b", [], "py")], [], "b"),
    ],
    ids=["meaning", "then surface", "then order", "examples without senses", "input without senses"],
)
def test_ties(method, examples, paths, winner):
    assert chosen(examples, method, paths, "pq").match.example.line == winner


def test_pruning_never_changes_the_best_pairs_winner():
    chance = random.Random(0)

    def paths():
        return [tuple(chance.choices("ab", k=chance.randint(1, 4))) for _ in range(chance.randint(1, 5))]

    for _ in range(100):
        examples, asked = [example(str(number), paths()) for number in range(20)], paths()
        slowly = max(examples, key=lambda one: round(best_pairs(PathTree(one.paths).weights(asked)), 9))
        assert chosen(examples, "best-pairs", asked).match.example == slowly


@pytest.mark.parametrize(
    ("pattern", "used", "count"),
    [
        (("名詞", "格助詞"), "名詞 * 格助詞", 1),
        (("", "格助詞"), "* 格助詞", 2),
        (("名詞", ""), "名詞 *", 2),
        (("", ""), "*", 3),
        (("動詞", "格助詞"), "* 格助詞", 2),
        (("名詞", "記号"), "名詞 *", 2),
        (("動詞", "記号"), "*", 3),
    ],
)
def test_retrieval_at_edges_and_when_nothing_matches(pattern, used, count):
    stored = [OBJECT, Pattern("", "格助詞"), Pattern("名詞", "係助詞")]
    found = chosen([example("a", pattern=one) for one in stored], "all-pairs", pattern=Pattern(*pattern))
    assert (str(found.pattern), found.retrieved) == (used, count)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("私の猫は静かに寝てる。", "名詞 連体化 名詞 係助詞 名詞 副詞化 動詞 動詞 記号"),
        ("お茶やパンと水だけ", "接頭詞 名詞 並立助詞 名詞 並立助詞 名詞 副助詞"),
        ("友達とゆっくりと歩いて行くか", "名詞 格助詞 副詞 副詞化 動詞 接続助詞 動詞 副助詞/並立助詞/終助詞"),
        ("えー、この赤いのですね", "フィラー 記号 連体詞 形容詞 名詞 助動詞 終助詞"),
    ],
)
def test_tags(text, tags):
    assert paper_tags(tokenize(text)) == tags.split()


@pytest.mark.parametrize(
    ("line", "pattern", "length"),
    [
        ("猫が[ヌペ](x)を見た", "格助詞 * 格助詞", 6),
        ("雨だ！？[ヌペ](x)は嫌だ。寝る", "* 係助詞", 5),
        ("この[ヌペ](x)", "連体詞 *", 2),
        ("[ヌペ](x)", "*", 1),
        ("猫が" * 100 + "[ヌペ](x)", "格助詞 *", REACH + 1),
    ],
)
def test_the_query_is_the_words_own_sentence(line, pattern, length):
    query = query_of(line)
    assert (str(query.pattern), len(query.surfaces)) == (pattern, length)


def test_every_path_of_every_sense_is_an_element():
    senses = [sense for sense in SEGMENTER.segment("犬").words[0].entry.senses if sense.endswith("n")]
    expected = [path[::-1] for sense in senses for path in hypernym_paths(sense)]
    assert len(expected) > len(senses)
    assert list(query_of("犬が[ヌペ](x)を犬に").paths) == expected * 2


def test_an_example_matches_once_at_each_noun_and_the_earlier_wins():
    examples = read_examples(SEGMENTER, "この猫がその[ヌペ](飲み物)を見た")
    found = chosen(examples, "all-pairs", pattern=Pattern("連体詞", "格助詞"))
    assert [slot.category for slot in examples[0].slots] == ["animal", "drink"]
    assert (found.match.slot.word, found.retrieved) == ("猫", 2)


def inferred(analyzer, text):
    return next(word for word in analyzer.analyze(text).words if word.unknown)


@pytest.mark.parametrize("method", METHODS)
def test_the_analyser_answers_from_one_example(method):
    word = inferred(Analyzer(inference=method), "昨日ヌペロッタを食べた")
    (reason,) = word.evidence
    assert (reason.kind, reason.details["category"], reason.details["pattern"]) == (
        "example",
        word.category,
        "名詞 * 格助詞",
    )
    assert reason.details["word"] in reason.details["example"]
    assert 0 < word.confidence < 0.5


@pytest.mark.parametrize("is_in_store", [False, True])
def test_a_users_example_counts_until_it_is_removed(is_in_store):
    analyzer, text = Analyzer(inference="best-pairs"), "麒麟がヌペロッタを研磨する"
    line = "麒麟が[ポルネグ](weather)を研磨する"
    before = inferred(analyzer, text)
    if is_in_store:
        analyzer.categorizer.taught.finders.append(lambda _: analyzer.teacher.encode(parse_marked(line)))
    else:
        analyzer.add_example(line)
    word = inferred(analyzer, text)
    assert (word.category, word.evidence[0].details["example"]) == ("weather", line)
    analyzer.remove_example(line)
    analyzer.categorizer.taught.finders.clear()
    assert inferred(analyzer, text) == before != word


def test_own_categories_still_apply():
    analyzer = Analyzer(inference="all-pairs")
    analyzer.add_example("[ポルネグ](tool)を研磨する")
    assert inferred(analyzer, "ヌペロッタを研磨する").category == "tool"


def test_the_default_method_does_not_import_them():
    code = "import sys, dialog_nlu as d; d.Analyzer().analyze('ヌペロッタ'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "dialog_nlu.unknown.categorizer" in modules
    assert "dialog_nlu.unknown.paper" not in modules
