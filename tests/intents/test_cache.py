import subprocess
import sys

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.intents import cache as model_cache
from dialog_nlu.intents import load_intents


def trains(path, analyzer):
    shares = []
    model = load_intents(path, analyzer, lambda step, done: shares.append(done))
    assert model.parse(analyzer.analyze("カレーを注文したい")).entities[0].value == "カレー"
    assert not shares or (shares == sorted(shares) and shares[-1] == 1)
    return bool(shares)


def test_only_a_change_of_content_trains_again(cache, sample, analyzer, tmp_path):
    copy = tmp_path / "elsewhere.yml"
    copy.write_bytes(sample.read_bytes())
    assert [trains(sample, analyzer), trains(copy, Analyzer())] == [True, False]
    copy.write_bytes(sample.read_bytes().replace("ピザ".encode(), "そば".encode()))
    taught = Analyzer()
    taught.add_word("森のめぐみ", "food")
    assert [trains(copy, analyzer), trains(sample, taught), trains(sample, taught)] == [True, True, False]


@pytest.mark.parametrize("source", ["analyzer.py", "words/compounds.py", "intents/training/intents.py"])
def test_an_upgrade_of_the_code_that_analyses_or_trains_changes_the_key(analyzer, tmp_path, monkeypatch, source):
    monkeypatch.setattr(model_cache, "_PACKAGE", tmp_path)
    (tmp_path / source).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / source).write_text("old")
    before = model_cache.cache_key("nlu:", analyzer)
    (tmp_path / source).write_text("new")
    assert model_cache.cache_key("nlu:", analyzer) != before


def test_a_cached_model_is_the_same_and_needs_no_scikit_learn(cache, sample, analyzer):
    expected = load_intents(sample, analyzer).parse(analyzer.analyze("うどんを注文したい"))
    script = (
        "import sys; from dialog_nlu import Analyzer; from dialog_nlu.intents import load_intents; a = Analyzer();"
        f"print(ascii(load_intents(sys.argv[1], a).parse(a.analyze({expected.text!a}))), 'sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, sample], text=True) == f"{expected!a} False\n"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:9000] + b"x" * 9 + data[9009:]],
)
def test_a_damaged_model_is_replaced(cache, sample, analyzer, damage):
    trains(sample, analyzer)
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [trains(sample, analyzer), trains(sample, analyzer)] == [True, False]


def test_a_cache_that_cannot_be_written_is_done_without(cache, sample, analyzer):
    cache.parent.write_text("a file where the folder should be")
    assert [trains(sample, analyzer), trains(sample, analyzer)] == [True, True]


@pytest.mark.parametrize(("limit", "value", "left"), [("MAX_MODELS", 2, 2), ("MAX_BYTES", 1, 1)])
def test_the_cache_is_bounded(cache, monkeypatch, limit, value, left):
    monkeypatch.setattr(model_cache, limit, value)
    for key in "abcd":
        model_cache.save(key, {"name": key})
    assert len(list(cache.iterdir())) == left
    assert model_cache.load("d") == {"name": "d"}
