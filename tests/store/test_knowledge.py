"""Words and examples, in every kind of store."""

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.stored_examples import Indexer
from dialog_nlu.dialogue.syncing import StoreSync
from dialog_nlu.model import StoredExample
from dialog_nlu.store.records import ExampleLine, IndexedExample, TaughtWord, UnknownWord
from dialog_nlu.text.marks import parse_marked


def example(line, *keys, model="m", **kind):
    words = [StoredExample(line, key, "food", ("f", key), (key,), 1.5, 2.0) for key in keys]
    return IndexedExample(ExampleLine(line, **kind), model, words)


def lines(store, key, most=8):
    return [found.line for found in store.examples.find([key], most)[0]]


def test_words_are_taught_replaced_and_forgotten(store):
    revisions = [store.words.revision()]
    store.words.teach([TaughtWord("ＰＣ", "goods"), TaughtWord('ヌペ/"', "food", "ヌペロッタ")])
    revisions.append(store.words.revision())
    store.words.teach([TaughtWord("pc", "device")])
    assert store.words.taught() == [("pc", "device", None), ('ヌペ/"', "food", "ヌペロッタ")]
    store.words.forget(["pc"])
    assert [word.category for word in store.words.taught()] == ["food"]
    assert len({*revisions, store.words.revision()}) == 3


def test_unknown_words_add_up_and_keep_the_surest_inference(store):
    for word in [("ア", "food", 0.5), ("イ", "game", 0.4, 2), ("ア", "drink", 0.9), ("ア", "place", 0.1)]:
        store.words.count_unknown([UnknownWord(*word)])
    assert store.words.unknown() == [("ア", "drink", 0.9, 3), ("イ", "game", 0.4, 2)]
    store.words.teach([TaughtWord("ア", "food")])
    store.words.count_unknown([UnknownWord("ア", "food", 0.5)])
    store.words.forget(["イ"])
    assert store.words.unknown() == []


def test_a_full_list_drops_its_rarest_and_oldest_word(store):
    store.words.max_unknown = 3
    for word, times in [("x", 5), ("c", 1), ("b", 1), ("a", 1)]:
        store.words.count_unknown([UnknownWord(word, "food", 0.5, times)])
    assert [word.word for word in store.words.unknown()] == ["x", "a", "b"]


def test_examples_are_found_marked_first_then_latest(store):
    logged = [example(f"log {number}", "k", from_log=True) for number in range(12)]
    assert store.examples.put([example("marked", "j", "k"), *logged, logged[0]]) == 13
    assert lines(store, "k", 3) == ["marked", "log 11", "log 10"]
    missing, (found,) = store.examples.find(["none", "k"], 1)
    assert (missing, found.decoded()) == ([], example("marked", "j", "k").words[1])


def test_a_line_is_stored_once_and_a_user_outranks_a_log(store):
    store.examples.put([example("a", "old", from_log=True), example("b", "k")])
    assert store.examples.put([example("a", "new", model="n"), example("b", "other", from_log=True)]) == 0
    assert list(store.examples.scan()) == [(1, ExampleLine("a")), (2, ExampleLine("b"))]
    assert [lines(store, key) for key in ("old", "new", "k", "other")] == [[], ["a"], ["b"], []]
    assert store.examples.find(["new"], 1)[0][0].model == "n"


def test_removing_examples(store):
    assert store.examples.revision() == ""
    store.examples.put([example("a", "k"), example("b", "k"), example("own", is_loaded=True)])
    before = store.examples.revision()
    assert store.examples.to_load() == ["own"]
    store.examples.remove([2, 3, 99])
    assert (lines(store, "k", 1), store.examples.to_load()) == (["a"], [])
    assert store.examples.revision() != before
    store.examples.put([example("b", "k")])
    assert [number for number, _ in store.examples.scan()] == [1, 4]


def test_a_stored_example_sways_a_listed_word_until_it_is_removed(store):
    analyzer = Analyzer()
    sync, indexer = StoreSync(analyzer, store), Indexer(analyzer)

    def category():
        sync.refresh(now=True)
        return analyzer.analyze("ラーメンを再起動した").words[0].category

    store.examples.put([indexer.marked(parse_marked("[ラーメン](device)を再起動した"))])
    store.examples.put([indexer.marked(parse_marked("[ラーメン](food)を冷やした"))])
    assert (category(), len(store.examples.to_load())) == ("device", 1)
    store.examples.remove([1])
    assert category() == "food"
