import pytest


def word(reply, text):
    return next(found for found in reply.analysis.words if found.text == text)


@pytest.mark.parametrize(
    ("explanation", "category"),
    [
        ("ヌペロッタは飲み物だよ", "drink"),
        ("ヌペロッタって乗り物のことです。", "vehicle"),
        ("違うよ、ヌペロッタは食べ物じゃなくて動物だよ", "animal"),
        ("ヌペロッタはイタリアのお酒なんだ", "drink"),
        ("それはアプリの名前だよ", "service"),
        ("ヌペロッタはgadgetです", "gadget"),
    ],
)
def test_an_explanation_holds_in_its_conversation_alone(make_bot, explanation, category):
    bot = make_bot("categories: {gadget: [ドローン]}\nrules: [{if: taught, say: '{taught}={taught.category}'}]")
    untaught = word(bot.reply("ヌペロッタを食べた"), "ヌペロッタ")
    assert bot.reply(explanation).text == f"ヌペロッタ={category}"
    assert word(bot.reply("ヌペロッタを食べた"), "ヌペロッタ").category == category
    assert word(bot.reply("ヌペロッタを食べた", "other"), "ヌペロッタ") == untaught


@pytest.mark.parametrize(
    "text",
    [
        "ヌペロッタは飲み物？",
        "ヌペロッタは飲み物ですか",
        "ヌペロッタは飲み物じゃないよ",
        "ヌペロッタは飲み物がおいしい",
        "ヌペロッタはいい天気だ",
        "ヌペロッタは最高だよ",
        "趣味はゲームです",
        "私は犬です",
    ],
)
def test_other_statements_teach_nothing(make_bot, text):
    assert make_bot("rules: [{if: taught, say: x}]").reply(text).rule is None


def test_an_inferred_word_keeps_its_category_and_gets_no_surer(make_bot):
    bot = make_bot("""
        rules:
          - {when: 質問, say: どうぞ, next: {expect: vehicle, rules: [{id: answer, when: "{x:vehicle}", say: ok}]}}
    """)
    bot.reply("質問")
    answer = bot.reply("ヌペロッタ")
    assert answer.rule == "answer"
    later = word(bot.reply("ヌペロッタが好き"), "ヌペロッタ")
    assert (later.category, later.unknown) == ("vehicle", True)
    assert later.confidence <= answer.slots["x"].confidence < 1
    assert word(bot.reply("ヌペロッタが好き", "other"), "ヌペロッタ").category != "vehicle"


def test_a_told_word_holds_in_another_spelling(make_bot):
    bot = make_bot()
    bot.reply("Nuperottaは動物だよ")
    assert word(bot.reply("ＮＵＰＥＲＯＴＴＡを食べた"), "ＮＵＰＥＲＯＴＴＡ").category == "animal"


def test_a_taught_word_outranks_an_earlier_inference(make_bot):
    bot = make_bot()
    bot.reply("ヌペロッタを食べた")
    bot.analyzer.add_word("ヌペロッタ", "game")
    assert word(bot.reply("ヌペロッタを食べた"), "ヌペロッタ").category == "game"


def test_the_analyser_is_given_both_speakers(make_bot, monkeypatch):
    bot, histories = make_bot("fallback: 好きなスポーツは？"), []
    analyze = bot.analyzer.analyze
    monkeypatch.setattr(bot.analyzer, "analyze", lambda text, history: histories.append(history) or analyze(text))
    bot.reply("こんにちは")
    bot.reply("野球")
    assert histories == [[], ["こんにちは", "好きなスポーツは？"]]
