import pytest

from dialog_nlu import Bot
from dialog_nlu.dialogue.check import check_bot

NLU = """
nlu:
- intent: order
  examples: |
    - [ピザ](dish)をください
    - [カレー](dish)をください
    - [寿司](dish)を注文します
    - [うどん](dish)を注文したい
    - 注文したいです
    - 注文をお願いします
- intent: book
  examples: |
    - [明日](date)の席を取りたい
    - [金曜](date)の席を取りたいです
    - [今日](date)の席はありますか
    - 席を取りたい
    - 席を押さえてください
"""
BOT = """
    fallback: none
    variables: {dish: stale}
    rules:
      - {intent: order, say: "{dish}ですね"}
      - {intent: order, say: 何を？}
      - {when: 寿司, say: pattern}
      - {intent: book, goto: booking}
    forms:
      booking:
        slots: {date: {type: date, ask: いつ？}}
        say: "{date.value}"
"""


@pytest.fixture(autouse=True)
def private_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("DIALOG_NLU_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


def test_intents_trigger_rules_and_entities_fill_slots(make_bot, play):
    script = """
        ラーメンをください > ラーメンですね
        注文したいです > 何を？
        寿司をください > pattern
        明日の席を取りたい > 2027-01-05
        /order{"dish": "そば", "other": 1} > そばですね
        宇宙は広いなあ > none
    """
    play(make_bot(BOT, nlu_yml=NLU), script)


def test_the_threshold_stops_rules_and_not_parse(make_bot):
    bot = make_bot("    intent_threshold: 1" + BOT, nlu_yml=NLU)
    reply = bot.reply("ピザをください")
    assert reply.rule is None
    assert "threshold" in bot.explain(reply).others[0].reason
    parsed = bot.parse("ピザをください")
    assert (parsed["intent"]["name"], parsed["entities"][0]["value"]) == ("order", "ピザ")


def test_parse_without_a_model(write_bot):
    bot = Bot.load(write_bot())
    assert bot.parse("猫")["intent"] == {"name": None, "confidence": 0.0}
    parsed = bot.parse('/order{"n": 2}')
    assert (parsed["intent"]["name"], parsed["entities"][0]["value"]) == ("order", 2)


def test_check_knows_the_intents_and_entities(write_bot):
    (problem,) = check_bot(write_bot("rules: [{intent: order, say: '{dihs}'}]", nlu_yml=NLU))
    assert "did you mean 'dish'" in problem.message
    (problem,) = check_bot(write_bot("rules: [{intent: order, say: x, samples: 席を取りたい}]", nlu_yml=NLU))
    assert "the intent is book" in problem.message
