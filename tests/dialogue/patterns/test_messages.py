"""What authors are told: mistakes in a pattern, and why one did not match."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_nlu.dialogue.patterns import compile_pattern, explain, match
from dialog_nlu.errors import InputError


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{x:fod}を食べた", "did you mean food?"),
        ("{x:たべ物}", "did you mean 食べ物?"),
        ("{x:ordr}", "did you mean order?"),
        ("{x:ヌペロッタ}", "use a category such as food"),
        ("{x:foodを食べた", "{ is never closed"),
        ("(寿司|パン", "( is never closed"),
        ("寿司]", "] closes nothing"),
        ("{}", "is not a slot"),
        ("{x}と{x}", "same name"),
        ("", "nothing to match"),
        ("[はい]", "nothing to match"),
        ("はい|", "nothing to match"),
        ("は^い", "^ belongs at the start"),
        ("{a:text}{b:text}", "side by side"),
        ("{a:text+}", "remove the +"),
        ("予約.*したい", "not a regex"),
        ("<animal>猫", "follows no word"),
        ("猫<anmal>", "did you mean animal?"),
        ("猫<99999999-n>", "no WordNet 3.0 synset"),
        ("(あ|い)" * 11, "more than 1,000 ways"),
        ("(" * 50 + "猫" + ")" * 50, "nested more than 10 deep"),
        ("猫" * 1001, "the limit is 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_fix(types, source, message):
    with pytest.raises(InputError, match=re.escape(message)):
        compile_pattern(source, types)


@pytest.mark.parametrize(
    ("name", "regex", "message"),
    [("a", "(", "cannot be read"), ("a", "(?=x)y", "RE2"), ("a", "x*", "empty string"), ("date", "x", "already")],
)
def test_a_bad_regex_is_refused(types, name, regex, message):
    with pytest.raises(InputError, match=message):
        types.add_regex(name, regex)


def test_a_regex_takes_unicode_escapes_as_in_nlu_yml(types, say):
    types.add_regex("plate", r"[\u3041-\u3096]\d{4}")
    assert [slot.value for slot in types["plate"].find(say("番号は、さ1234です"))] == ["さ1234"]


def test_a_regex_takes_spaces_between_digits_for_hyphens(types, say):
    types.add_regex("phone", r"0\d{1,3}-?\d{2,4}-?\d{4}")
    assert [slot.value for slot in types["phone"].find(say("090 1234 5678です"))] == ["090-1234-5678"]


def test_a_pattern_shows_its_slots(types):
    pattern = compile_pattern("[{n:number}人で]{xs:食べ物+}を予約", types)
    assert {name: kind.name for name, kind in pattern.slots.items()} == {"n": "number", "xs": "food"}
    assert (pattern.optional, pattern.lists) == ({"n"}, {"xs"})


def test_patterns_that_match_alike_have_one_signature(types):
    first, same, other = (
        compile_pattern(source, types).signature
        for source in ("{x:food}を食べた", "{y:食べ物}を食べました", "{x:food}を食べたい")
    )
    assert first == same != other


@pytest.mark.parametrize(
    ("source", "text", "reason"),
    [
        ("{x:food}を食べた", "寿司を食べなかった", "「食べなかった」 is negative"),
        ("{x:food}を食べた", "寿司を食べる", "「食べた」 is past, and 「食べる」 is not"),
        ("{x:food}を食べた", "寿司を買った", "does not have 「食べた」"),
        ("{x:drink}を飲んだ", "薬を飲んだ", "「薬」 does not fit {x:drink}: it reads as goods"),
        ("{x:food}を食べた", "寿司が食べた", "「寿司が」 does not have the role that 「を」 marks"),
        ("{x:food}を食べた", "寿司を見て薬を食べた", "「寿司を」 does not go with 「食べた」"),
        ("{x:food}を食べた", "食べた寿司", "does not come before"),
        ("予約", "予約しない", "「予約」 is negated"),
        ("予約 !変更", "予約の変更", "excludes 「変更」"),
        ("予約 <question>", "予約したい", "only questions"),
        ("^はい$", "はい、違います", "^ or $"),
        ("{d:date}に予約", "予約したい", "nothing in the utterance fits {d:date}"),
    ],
)
def test_a_miss_is_explained(types, say, source, text, reason):
    assert reason in explain(compile_pattern(source, types), say(text)).reason


def test_nearer_misses_rank_higher(types, say):
    pattern = compile_pattern("{x:food}を食べた", types)
    far, nearer, nearest = (explain(pattern, say(text)).nearness for text in ("やあ", "寿司だ", "寿司を食べない"))
    assert far < nearer < nearest


WORDS = "寿司 を に の と 食べ た ない です 予約 3 人 明日 7時 それ 好き きょうと 👍 。 ? ｶﾞ ー \x00 \ud800".split(" ")
SIGNS = "{x} {y:food+} {n:number} {t:text} {d:datetime} {o:order} ( ) [ ] | ^ $ ! <food> <question> \\".split()


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*WORDS, *SIGNS, " "]), max_size=6), st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_pattern_is_refused_or_works_on_any_text(types, say, pieces, words):
    try:
        pattern = compile_pattern("".join(pieces), types)
    except InputError:
        return
    utterance = say("".join(words))
    found = match(pattern, utterance)
    assert (found is None) != (explain(pattern, utterance) is None)
    for slot in found.slots.values() if found else ():
        if not isinstance(slot, list) and "それ" not in words:
            assert utterance.analysis.text[slot.start : slot.end] == slot.text
