"""Many patterns at once: the index and the tie-breaks."""

import json
from datetime import datetime
from pathlib import Path

import pytest
import yaml

from dialog_nlu.dialogue.patterns import PatternIndex, Utterance, compile_pattern, match, matcher
from dialog_nlu.dialogue.patterns.search import Search

DATA = Path(__file__).parent / "data"
PROBES = [json.loads(line) for path in sorted(DATA.glob("*.jsonl")) for line in path.read_bytes().splitlines()]


def index_of(types, rules):
    index = PatternIndex()
    for name, source in rules:
        index.add(compile_pattern(source, types), name)
    return index


def winner(index, utterance):
    return max(index.matches(utterance), key=lambda pair: (pair[1].elements, pair[1].fit), default=(None, None))


@pytest.fixture(scope="module")
def sixteen_rules(types):
    rules = yaml.load((DATA / "bot.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)["rules"]
    whens = [(rule["id"], rule["when"] if isinstance(rule["when"], list) else [rule["when"]]) for rule in rules]
    return index_of(types, [(name, source) for name, sources in whens for source in sources])


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: probe["text"])
def test_the_right_rule_wins(sixteen_rules, say, probe):
    rule, found = winner(sixteen_rules, say(probe["text"]))
    slots = {name: str(slot.value) for name, slot in found.slots.items()} if found else {}
    assert (rule, slots) == (probe["rule"], probe["slots"])


@pytest.mark.parametrize("path", sorted(DATA.glob("bots/*.txt")), ids=lambda path: path.stem)
def test_the_right_rule_wins_in_other_bots(types, path):
    rules, probes = (part.splitlines() for part in path.read_text(encoding="utf-8").split("\n\n"))
    index = index_of(types, (rule.split(": ") for rule in rules[1:]))

    def outcome(text):
        rule, found = winner(index, Utterance(types.analyzer.analyze(text), datetime(2027, 1, 4, 12)))
        slots = ",".join(f"{name}={slot.value}" for name, slot in found.slots.items()) if found else ""
        return f"{text}\t{rule or '-'}\t{slots}".strip()

    assert [outcome(probe.split("\t")[0]) for probe in probes] == probes


@pytest.mark.parametrize(
    ("loser", "better", "text"),
    [
        ("京都", "{x:place}に行った", "京都に行った"),
        ("{x:food}を食べる", "{x:food}を食べた", "寿司を食べた"),
        ("{x}を食べた", "{x:food}を食べた", "寿司を食べた"),
        ("{x:food}を食べた", "寿司を食べた", "寿司を食べた"),
        ("{x:food}を食べた", "{x:果物}を食べた", "りんごを食べた"),
        ("{x:food}を食べた", "{x:menu}を食べた", "特製カレーを食べた"),
        ("{x:text}を食べた", "{x}を食べた", "寿司を食べた"),
    ],
)
def test_the_more_exact_pattern_wins_though_it_comes_later(types, say, loser, better, text):
    index = index_of(types, [(loser, loser), (better, better)])
    assert [name for name, _ in index.matches(say(text))] == [loser, better]
    assert winner(index, say(text))[0] == better


def test_the_index_tries_only_patterns_whose_words_and_types_are_there(types, say, monkeypatch):
    sources = [f"word{number}を食べた" for number in range(300)]
    sources += ["{x:place}を食べた", "{x:food}を食べた", "{x:place}出身", "{x}さん"]
    index = index_of(types, zip(sources, sources, strict=True))
    tried, real = [], matcher.match_variant
    monkeypatch.setattr(matcher, "match_variant", lambda one, *rest: tried.append(one.source) or real(one, *rest))
    index.matches(say("寿司を食べた"))
    assert tried == ["{x:food}を食べた"]


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("{x:food}を食べた", "寿司を食べた。"),
        ("{x:animal}を飼う", "ねこかってます。"),
        ("{n:number}人で予約", "よにんでよやく。"),
    ],
)
def test_a_long_text_is_searched_only_where_the_words_of_the_pattern_stand(types, say, monkeypatch, source, sentence):
    before = "今日は駅でパンと犬を見た。" * 50
    tried, real = [], Search._step
    monkeypatch.setattr(Search, "_step", lambda search, *rest: tried.append(rest) or real(search, *rest))
    [(_, found)] = index_of(types, [("rule", source)]).matches(say(before + sentence + before))
    assert (found.start, found.end) == (len(before), len(before + sentence) - 1)
    assert len(tried) == 2


def test_a_match_and_its_slots_point_into_the_text_as_given(types, say):
    text = "ｶﾞｯﾂﾘ、ﾊﾝﾊﾞｰｸﾞを食べたよ！"
    found = match(compile_pattern("{x:food}を食べた", types), say(text))
    slot = found.slots["x"]
    assert (slot.text, text[slot.start : slot.end], slot.value) == ("ﾊﾝﾊﾞｰｸﾞ", "ﾊﾝﾊﾞｰｸﾞ", "ハンバーグ")
    assert text[found.start : found.end] == "ﾊﾝﾊﾞｰｸﾞを食べたよ"
