"""What becomes of the question of a rule's `next` when the user says something else."""

import pytest

from dialog_nlu import Bot, Button, Message

BOT = """
format: 1
fallback: none
rules:
  - when: "{plan}を解約"
    say: 承知しました。
    then: {say: "{plan}を解約しますか？", buttons: [はい], custom: {alert: true}}
    next: [{intent: affirm, say: "{plan}を解約しました。"}, {when: 違約金, say: ありません。}]
  - {when: 料金, intent: fee, say: 月500円です。}
  - {when: 特典, say: ご案内しましょうか？}
  - {when: 資料, say: 送りますか？, next: [{intent: affirm, say: 送りました。}]}
  - {when: さようなら, say: またどうぞ。}
  - {when: 担当者, say: おつなぎします。, goto: start}
"""
ASKS = "新聞を解約したい"


@pytest.mark.parametrize(
    "aside", ["料金はいくら？", "料金を教えて", "料金が知りたい", "料金", "料金について", "/fee", "料金|料金は？"]
)
def test_the_question_is_asked_again_and_can_be_answered(talk, aside):
    again = Message("新聞を解約しますか？", (Button("はい", "はい"),))
    assert talk(f"{ASKS}|{aside}").messages == (Message("月500円です。"), again)
    assert talk(f"{ASKS}|{aside}|はい").text == "新聞を解約しました。"


@pytest.mark.parametrize(
    ("other", "then"),
    [
        *((text, "none") for text in "料金が高い さようなら 特典は？ 担当者は？ 違約金は？ ふむ 料金|はい".split()),
        ("資料は？", "送りました。"),
    ],
)
def test_a_yes_does_not_reach_a_question_that_was_left_behind(talk, other, then):
    assert talk(f"{ASKS}|{other}|はい").text == then


def test_the_question_outlives_the_process(write_bot, tmp_path):
    folder = write_bot(BOT.replace("format: 1", ""))
    for text in (ASKS, "料金は？", "はい"):
        bot = Bot.load(folder, tmp_path / "bot.db")
        reply = bot.reply(text)
        bot.close()
    assert reply.text == "新聞を解約しました。"
