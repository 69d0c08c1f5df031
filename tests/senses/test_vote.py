import pytest

from dialog_nlu.senses.fitting import Choice, fit_rules, learn_vote
from dialog_nlu.senses.vote import OWN, Candidate, elect, tally


def vote(candidates, evidence):
    return elect(candidates, [tally(candidate, evidence) for candidate in candidates])


def test_weak_rules_add_up_and_report_the_lead_that_they_gave():
    candidates = [
        Candidate("x", 0.5, ((OWN, {"Win a": 1.0, "Win b": 0.25}),)),
        Candidate("y", 0.0, ((OWN, {"Win b": 0.25, "Win c": 1.0}), ("noun.food", {"Win b": 0.75}))),
    ]
    sense, rules = vote(candidates, {"Win a", "Win b", "Win c"})
    assert sense == "y"
    assert [(rule.details["rule"], rule.weight, rule.details.get("shared_by")) for rule in rules] == [
        ("Win c", 1.0, None),
        ("Win b", 0.75, "noun.food"),
    ]
    assert vote(candidates, set())[1][0].details == {"rule": "true", "type": "default", "sense": "x"}


def test_a_class_learns_from_all_its_senses():
    choices = [
        Choice({"SynN 食べる"}, [(f"{word} meat", "food"), (f"{word} beast", "animal")], [True, False], [0, 0])
        for word in ("鶏", "豚", "牛")
    ]
    weights = fit_rules(choices, lambda name, piece: 1.0)
    assert weights["food"]["SynN 食べる"] == pytest.approx(3 * weights["鶏 meat"]["SynN 食べる"], rel=0.01)
    assert weights["food"]["SynN 食べる"] > 0.5


@pytest.mark.parametrize(("seen", "sense"), [({"Win a"}, "x"), ({"Win b", "Win both"}, "y"), ({"Win new"}, "x")])
def test_learning_a_word(seen, sense):
    examples = [({"Win a", "Win both"}, "x"), ({"Win c"}, "x"), ({"Win d"}, "x"), ({"Win b", "Win both"}, "y")]
    assert vote(learn_vote(examples), seen)[0] == sense


def test_examples_without_any_context_give_the_commonest_sense():
    assert vote(learn_vote([(set(), "x"), (set(), "y"), (set(), "y")]), set())[0] == "y"
