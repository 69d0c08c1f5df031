"""The bot that the store and HTTP benchmarks talk to. Its action counts a conversation's turns."""

from pathlib import Path

from dialog_nlu import Bot

UTTERANCES = ("こんにちは", "昨日ラーメンを食べた", "京都に行きたいです", "ヌペロッタを飲んだよ", "そうなんですね")
FOLDER = Path(__file__).with_name("counter")


def counter_bot(store):
    return Bot.load(FOLDER, store)


def send(bot, conversation, number):
    """Send a conversation's `number`th message, and fail unless the bot has counted exactly that many."""
    text = bot.reply(UTTERANCES[number % len(UTTERANCES)], conversation, message_id=f"m{number}").text
    assert text == str(number), f"{conversation}: message {number} was answered with {text!r}"


def counted(bot, conversation):
    return (bot.conversation(conversation) or {"variables": {"n": 0}})["variables"]["n"]
