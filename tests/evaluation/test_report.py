from dialog_nlu.evaluation.gold import Item
from dialog_nlu.evaluation.outcomes import Outcome, word_index
from dialog_nlu.evaluation.report import make_report


def outcome(word, gold, answer, kind, confidence, baseline):
    item = Item(1, word, 0, len(word), tuple(gold.split("|")))
    return Outcome(item, answer, kind, confidence, baseline, (), flagged=kind == "form")


def test_figures_of_a_worked_case():
    report = make_report(
        "categories",
        [
            outcome("鯛", "animal|food", "food", "lexicon", 1.0, "animal"),
            outcome("鯛", "food", "animal", "lexicon", 0.96, "animal"),
            outcome("ヌペ", "food", "food", "form", 0.5, "other"),
            outcome("ポル", "place", None, "(none)", None, "other"),
        ],
    )
    shared = {"count": 4, "accuracy": 50, "baseline": 25, "coverage": 75}
    assert report.groups == {"all": {**shared, "commonest": 75, "surest_70": 50, "flagged": 25, "span": 100}}
    assert {kind: row["accuracy"] for kind, row in report.by_type.items()} == {"lexicon": 50, "form": 100, "(none)": 0}
    assert report.by_word["鯛"] == {"count": 2, "accuracy": 50, "baseline": 50, "coverage": 100}
    assert report.confusion == {"food": {"food": 2, "animal": 1}, "place": {"(none)": 1}}
    assert report.calibration == {
        "0.4–0.6": {"count": 1, "confidence": 50, "accuracy": 100},
        "≥ 0.95": {"count": 2, "confidence": 98, "accuracy": 50},
    }
    assert report.calibration_error == round((50 + 2 * 48) / 3, 1)
    assert [miss["word"] for miss in report.misses] == ["鯛", "ポル"]


def test_the_word_scored_overlaps_most_and_then_is_the_later():
    spans = [(0, 2), (2, 4), (4, 5)]
    assert [word_index(spans, Item(1, "abcde", 0, end, ())) for end in (3, 4, 5)] == [0, 1, 1]
