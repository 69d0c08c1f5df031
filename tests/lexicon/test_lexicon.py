from dialog_nlu.lexicon import storage
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.lexicon.concepts import ancestors, category_of, describe
from dialog_nlu.lexicon.entries import Entry, shipped_entry, shipped_words
from dialog_nlu.lexicon.features import ABSENT, FeatureNumbers, save_features
from dialog_nlu.lexicon.storage import MODEL_FOLDER

ANIMAL = "00015388-n"


def test_categories_are_found_by_id_or_japanese_name():
    assert len(categories()) == 23
    assert [builtin_category(name) for name in ("ＦＯＯＤ", "食べ物", "menu")] == ["food", "food", None]


def test_a_sense_is_shown_by_its_synonyms_and_hypernyms():
    cat = shipped_entry("猫").readings[0].concept
    assert ANIMAL in ancestors(cat)
    assert describe(cat).startswith("猫")
    assert describe(cat).count(" < ") == 2


def test_suru_verbs_are_filed_under_their_noun():
    assert {sense[-1] for sense in shipped_entry("呼吸").senses} >= {"n", "v"}


def test_every_labelled_concept_is_in_its_category():
    for key, record in shipped_words().items():
        for reading in Entry.from_record(key, record).readings:
            assert reading.concept is None or category_of(reading.concept) == reading.category, key


def test_the_model_is_within_its_size_limit_and_holds_no_pickle():
    files = [path for path in MODEL_FOLDER.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 40_000_000
    assert {path.suffix for path in files} <= {".json", ".npy", ".marisa", ".records"}
    assert not any(b"|O" in path.read_bytes()[:64] for path in files if path.suffix == ".npy")


def test_tables_and_features_read_back_what_was_saved(tmp_path, monkeypatch):
    (tmp_path / "format.json").write_bytes((MODEL_FOLDER / "format.json").read_bytes())
    monkeypatch.setattr(storage, "MODEL_FOLDER", tmp_path)
    records = {"猫": "animal", "犬": "animal", "猫舌": "", "米": "food\tplant"}
    storage.save_table("t", records)
    table = storage.Table("t")
    assert (dict(table.items()), table.get("猫又")) == (records, None)
    assert sorted(table.keys_beginning("猫", 5)) == ["猫", "猫舌"]
    features = [f"word:{number}" for number in range(5_000)]
    places = save_features("f", features)
    numbers = FeatureNumbers("f")
    assert [features[places[number - 1]] for number in numbers.find(features)] == features
    assert set(numbers.find([f"other:{number}" for number in range(50_000)])) == {ABSENT}
