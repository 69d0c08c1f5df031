import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from dialog_nlu import Bot, FileError
from dialog_nlu.dialogue.check import check_bot
from dialog_nlu.dialogue.schema import schema_text

DOCS = Path(__file__).parents[2] / "docs"
FORM = "rules: [{when: 猫, goto: f}]\nforms:\n  f:\n    slots:\n      "


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("rule: []", "2: error: .*did you mean 'rules'"),
        ("rules:\n- when: 猫\n  sya: x", "4: error: .*did you mean 'say'"),
        ("rules:\n- say: x", "3: error: a rule needs"),
        ("rules:\n- when: 猫", "3: error: the rule does nothing"),
        ("rules:\n- when: 猫\n  say:", "4: error: the reply is empty"),
        ("rules:\n- {when: [猫、犬], say: x}", "3: error: '猫、犬' is read as one pattern"),
        ("rules:\n- when: 猫\n  buttons: はい、いいえ", "4: error: .*one button"),
        ("categories: {seat: [個室、座敷]}", "2: error: .*one word"),
        ("categories: {menu: [唐揚げ: からあげ、ザンギ]}", "2: error: .*one word"),
        ("rules:\n- {when: 猫, do: act()}", "3: error: .*without brackets"),
        ("fallback: 番号は #12 です", "2: warning: the text ends at the #"),
        ("fallback: あ\\nい", "2: warning: .*line break"),
        ("rules:\n- {when: '{x}', say: '{{ x }}'}", "3: warning: .*write {x}"),
        ("rules:\n- 猫", "3: error: a rule must be lines"),
        ("rules:\n- say: x\n  when: '{x:fod}'", "4: error: .*did you mean food"),
        ("rules:\n- when: '{dish}'\n  say:\n  - x\n  - '{dihs}'", "6: error: .*did you mean 'dish'"),
        ("rules:\n- {when: '{x}', if: x.catgory, say: x}", "3: error: .*did you mean 'category'"),
        ("rules:\n- {when: '{x}', if: x.category == food, say: x}", "3: error: .*'food'.*in quotes"),
        ("rules:\n- {when: 猫, set: {n: '{n + 1}'}}", "3: error: 'n' has no first value"),
        ("rules:\n- {when: 猫, goto: strat}", "3: error: .*did you mean 'start'"),
        ("rules:\n- {when: 猫, do: act}", "3: error: there is no action 'act': write `def act"),
        ("rules:\n- {id: a, when: 猫, say: x}\n- {id: a, when: 犬, say: x}", "4: error: .*already called 'a'"),
        ("rules:\n- {when: 猫, say: x, priority: high}", "3: error: priority must be a number"),
        ("rules:\n- {when: 猫, cases: [{ask: x}]}", "3: error: ask belongs in the cases of a form"),
        ("rules:\n- {when: 猫, buttons: {title: a, payload: '/a{b}'}}", "3: error: .*must be JSON"),
        ("timezone: Asia/Tokio", "2: error: .*did you mean 'Asia/Tokyo'"),
        ("timezone: Tokyo", "2: error: .*Asia/Tokyo$"),
        ("rules:\n- {when: 猫, if: hour = 3, say: x}", "3: error: .*compare with =="),
        ("rules:\n- {when: 猫, if: hour > 3 && hour < 5, say: x}", "3: error: .*write `and`"),
        ("rules:\n- {when: '{t:time}', if: 't > 17:00', say: x}", "3: error: .*time in quotes"),
        ("rules:\n- {when: '{t:time}', if: 9 < t, say: x}", '3: error: t is compared with 9.*"17:00"'),
        ("rules:\n- {when: '{d:date}', if: d > '2027/1/5', say: x}", "3: error: .*2027-01-05"),
        ("rules:\n- when: '{d:date}'\n  if: d.weekday in ['月', '火曜']\n  say: x", "4: error: .*'火曜'"),
        ("rules:\n- {when: '{n:number}', if: n == '3人', say: x}", "3: error: .*without its counter"),
        ("rules:\n- {when: '{x}', if: x.category == '食べ物', say: x}", "3: error: .*write 'food'"),
        ("rules:\n- {when: 猫, if: state == 'strat', say: x}", "3: error: .*did you mean 'start'"),
        (
            "categories: {size: {closed: true, words: [大: [大盛り]]}}\n"
            "rules: [{when: '{s:size}', if: s == '大盛り', say: x}]",
            "3: error: .*canonical form, '大'",
        ),
        ("rules:\n- {when: 猫, set: {n: n + 1}}", '3: warning: .*"{n \\+ 1}"'),
        ("rules:\n- {when: ['{x}を食べた', 満腹], say: '{x}'}", "3: warning: 満腹 never applies"),
        (FORM + "a: {type: yes_no, ask: x}\n    cases: [{if: a, say: x}]", "7: warning: .*いいえ too"),
        (FORM + "a: {type: yes_no, ask: x}\n    cases: [{if: a == true, say: x}]", '7: error: .*"はい"'),
        (FORM + "a: {type: date, ask: '{b}'}\n      b: {type: time, ask: x}\n    say: x", "6: error: .*needs 'b'"),
        (FORM + "a: {type: date, ask: x, buttons: [明日, 戻る, 猫, 未定]}\n    say: x", "6: warning: .*'未定'"),
        (FORM + "a: {type: date, ask: x, optional: true}\n    say: '{a}'", "4: error: .*may stay unfilled"),
        (FORM + "a: {type: date, ask: x}", "4: warning: .*ends in silence"),
        ("expires: 30", "2: error: .*30m"),
        ("include: ../other.yaml", "2: error: .*inside the bot's folder"),
        ("include: none/*.yaml", "2: error: no file matches"),
        ("categories: {menu: {like: fod}}", "2: error: .*did you mean 'food'"),
        ("regexes: {id: '('}", "2: error: "),
        (FORM + "a: {type: date}", "6: error: .*needs `ask`"),
        (FORM + "a: {type: date, optional: true}\n    say: '{a}'", "4: error: .*may stay unfilled"),
        ("states: {lost: {rules: [{when: 猫, goto: lost}]}}", "2: warning: the state 'lost' cannot be reached"),
        (
            "rules:\n- {when: '{a:food}を食べた', say: x}\n- {when: '{b:food}を食べました', say: x}",
            "4: warning: .*shadowed",
        ),
        (
            "rules:\n- {when: '{a:food}を食べた', say: x}\n- {when: 食べた, priority: 1, say: x}",
            "3: warning: .*shadowed",
        ),
        ("rules:\n- {intent: afirm, say: x}", "3: warning: .*did you mean 'affirm'"),
        ("rules:\n- {when: 猫, buttons: {title: a, payload: /go}}", "3: warning: no rule has the intent 'go'"),
        (
            "rules:\n- {when: 食べた, say: x, samples: 食べたい}",
            "3: error: the sample .* goes to the fallback: 食べた: ",
        ),
        (
            "rules:\n- {when: 猫, say: x, samples: 猫が好き}\n- {id: likes, when: 猫が好き, say: x}",
            "3: error: .*goes to the rule 'likes': .*more elements",
        ),
        ("rules:\n- {when: '{n:number}人', if: n > 5, say: x, samples: 2人}", "3: error: .*n > 5` does not hold"),
    ],
)
def test_check_finds_just_that(write_bot, body, expected):
    (problem,) = check_bot(write_bot(body))
    assert re.search(f"bot.yaml:{expected}", str(problem))


@pytest.mark.parametrize(
    "body",
    [
        "",
        'fallback:\n- あ # note\n- あ。 #note\n- "あ #1\\nい"\n- "{{x}}"',
        "rules: [{when: '{t:time}', if: t > '9:00' and now.time < t and metadata.weekday == 1, say: x}]",
        FORM + "a: {type: date, ask: x, optional: true, buttons: [明日, 未定, やめる]}\n    say: x",
        "variables: {a: 0}\nrules: [{when: 猫, if: a, say: x, samples: 猫}, {when: 猫, say: y, samples: 猫}]",
        "rules: [{when: 猫, say: x, next: [{when: 猫, say: y, samples: 猫}]}]",
        "rules: [{when: '{x}を買った', say: x}, {when: '{x:food}を買った', priority: 1, say: y}]",
    ],
)
def test_sound_bots_pass_both_check_and_the_schema(write_bot, body):
    assert check_bot(write_bot(body)) == []
    jsonschema.validate(yaml.safe_load(f"format: 1\n{body}"), json.loads(schema_text()))


def test_the_published_schema_is_current_and_refuses_a_typo():
    assert (DOCS / "bot.schema.json").read_text(encoding="utf-8") == schema_text()
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"format": 1, "rules": [{"when": "猫", "sya": "x"}]}, json.loads(schema_text()))


def test_check_lists_every_error_and_load_raises_the_first(write_bot):
    folder = write_bot("include: more.yaml\nrules: [{when: 猫, goto: a}]", more_yaml="rules:\n- {when: 犬, goto: b}")
    assert [(Path(path).name, line) for path, line, *_ in check_bot(folder)] == [("bot.yaml", 3), ("more.yaml", 2)]
    with pytest.raises(FileError, match=r"bot.yaml:3: .*1 more"):
        Bot.load(folder)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bot.yaml", "", "format: 1"),
        ("bot.yaml", "format: 2\nnew: x", "format 1 only"),
        ("bot.yaml.txt", "format: 1", "named bot.yaml"),
        ("other.txt", "", "init"),
    ],
)
def test_what_is_no_bot(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(FileError, match=message):
        Bot.load(tmp_path)


def test_a_bot_of_several_files(make_bot, play):
    bot = make_bot(
        "include: '*.yaml'\nrules: [{when: '{x:menu}を注文', say: '{x}', goto: paying}]",
        more_yaml="categories: {menu: {closed: true}}\nstates: {paying: {fallback: 会計です}}",
        words_csv="単語,カテゴリ,正規形\nザンギ,menu,唐揚げ\n",
    )
    play(bot, "ザンギを注文 > 唐揚げ\n寿司を注文 > 会計です")


def test_examples_txt_teaches_the_bots_analyser(make_bot):
    def chance(bot):
        return bot.analyzer.analyze("ヌペロッタをぶん回した").words[0].probability("game")

    assert chance(make_bot()) < chance(make_bot(examples_txt="[ガチャ](ゲーム)をぶん回した"))


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("words.csv.txt", "", "save it as words.csv"),
        ("Example.txt", "", "save it as examples.txt"),
        ("data/nlu.yml", "", "save it as nlu.yml"),
        ("bot.yml", "format: 1\nrules: []", "bot.yaml is read instead"),
        ("parts/b.yml", "rules: []", "add it to `include`"),
        ("compose.yaml", "services: {}", None),
        ("broken.yaml", "[", None),
    ],
)
def test_a_file_that_is_not_read(write_bot, name, text, fix):
    folder = write_bot("include: parts/*.yaml")
    for path, content in ((folder / "parts/a.yaml", "rules: []"), (folder / name, text)):
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
    found = [(Path(problem.path), fix in problem.message) for problem in check_bot(folder)]
    assert found == ([(folder / name, True)] if fix else [])


def test_an_example_of_two_intents(write_bot):
    nlu = "nlu:\n- intent: a\n  examples: [はい, はい]\n- intent: b\n  examples: [いいえ, はい]"
    (problem,) = check_bot(write_bot(nlu_yml=nlu))
    assert re.search("nlu.yml:5: warning: 'はい' is also an example of 'a', on line 3", str(problem))


def test_a_mistyped_result_of_an_action(write_bot):
    rules = "rules: [{when: 猫, do: act, say: '{number} {numbr}'}]"
    (problem,) = check_bot(write_bot(rules, actions_py="def act(call): return {'number': 1}"))
    assert re.search("bot.yaml:2: warning: 'numbr' .*did you mean 'number'", str(problem))


def test_a_mistyped_category_in_words_csv(write_bot):
    (problem,) = check_bot(write_bot(words_csv="word,category\nザンギ,fod\n"))
    assert re.search("words.csv:2: warning: .*did you mean 'food'", str(problem))


def test_explain(make_bot):
    bot = make_bot("""
        rules:
          - {id: far, when: 電車に乗る, say: x}
          - {id: wants, when: "{x:food}を食べたい", say: x}
          - {id: short, when: 食べた, say: x}
          - {id: guarded, when: "{x:food}を食べた", if: x.unknown, say: x}
          - {id: ate, when: "{x:food}を食べた", say: x}
        states: {other: {rules: [{id: elsewhere, when: 寿司, say: x}]}}
    """)
    why = bot.explain(bot.reply("寿司を食べた", message_id="m"), nearest=4)
    assert (why.winner.rule, why.winner.line) == ("ate", 7)
    reasons = {other.rule: other.reason for other in why.others}
    assert list(reasons) == ["guarded", "short", "elsewhere", "wants"]
    assert "x.unknown` does not hold" in reasons["guarded"]
    assert "more elements" in reasons["short"]
    assert "belongs to 'other'" in reasons["elsewhere"]
    assert "stored reply" in bot.explain(bot.reply("寿司を食べた", message_id="m")).summary
    assert "fallback" in bot.explain(bot.reply("ふむ")).summary
