import pytest

from dialog_nlu.senses.corrections import Corrections, PosRule, SplitRule, Tagged, learn_corrections, tagged
from dialog_nlu.text.tokenizer import token_starts, tokenize

NOUN, CASE, SUFFIX = "名詞-普通名詞", "助詞-格助詞", "接尾辞-名詞的"


def words(line):
    return [Tagged(*field.split("/")) for field in line.split()]


def corrected(corrections, text):
    tokens = tokenize(text)
    return tagged(corrections(tokens, token_starts(text, tokens)))


JOINED = words("親/N と/P し/V て/P"), words(f"親/N として/{CASE}")
SPLIT = words("容疑者/N が/P"), words(f"容疑/{NOUN} 者/{SUFFIX} が/P")


def test_the_papers_two_rules():
    assert learn_corrections([JOINED] * 4 + [SPLIT] * 3).splits == [
        (SplitRule(("と", "し", "て"), (Tagged("として", CASE),)), 4),
        (SplitRule(("容疑者",), (Tagged("容疑", NOUN), Tagged("者", SUFFIX))), 3),
    ]


@pytest.mark.parametrize(("times", "rules"), [(2, 0), (3, 1)])
def test_a_split_rule_must_be_seen_more_than_twice(times, rules):
    assert len(learn_corrections([JOINED] * times).splits) == rules


@pytest.mark.parametrize(("times", "rules"), [(60, 0), (61, 1)])
def test_a_pos_rule_must_be_seen_more_than_sixty_times_and_sees_the_new_boundaries(times, rules):
    pair = words("と/P し/V て/P も/X 親/N"), words(f"として/{CASE} も/Y 親/N")
    assert learn_corrections([pair] * times).tags == [(PosRule(CASE, Tagged("も", "X"), "N", "Y"), times)] * rules


@pytest.mark.parametrize(
    ("text", "expected"),
    [("親として子として", ["親", "として", "子", "として"]), ("親と して", ["親", "と", "し", "て"]), ("", [])],
)
def test_a_split_rule_applies_everywhere_but_across_a_space(text, expected):
    assert [word.surface for word in corrected(learn_corrections([JOINED] * 3), text)] == expected


@pytest.mark.parametrize(("count", "expected"), [(9, ["親と", "し", "て"]), (1, ["親", "として"])])
def test_the_commoner_rule_goes_first(count, expected):
    rules = [*learn_corrections([JOINED] * 3).splits, (SplitRule(("親", "と"), (Tagged("親と", NOUN),)), count)]
    assert [word.surface for word in corrected(Corrections(rules, []), "親として")] == expected


def test_a_pos_rule_applies_only_between_its_parts_of_speech():
    corrections = Corrections([], [(PosRule("-", Tagged("猫", NOUN), CASE, "名詞-固有名詞"), 61)])
    assert [word.pos for word in corrected(corrections, "猫と猫が")] == ["名詞-固有名詞", CASE, NOUN, CASE]
