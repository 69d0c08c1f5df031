"""The bot that the store benchmarks talk to. Its action counts a conversation's turns."""

import tempfile
from pathlib import Path

from dialog_nlu import Bot

UTTERANCES = ("こんにちは", "昨日ラーメンを食べた", "京都に行きたいです", "ヌペロッタを飲んだよ", "そうなんですね")
_RULES = """
format: 1
variables: {n: 0}
rules:
  - {id: count, when: "{anything:text}", do: count}
"""


def _count(call):
    call.variables["n"] += 1
    return str(call.variables["n"])


def counter_bot(store):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.yaml").write_text(_RULES, "utf-8")
        return Bot.load(folder, store, actions={"count": _count})


def send(bot, conversation, number):
    """Send a conversation's `number`th message, and fail unless the bot has counted exactly that many."""
    text = bot.reply(UTTERANCES[number % len(UTTERANCES)], conversation, message_id=f"m{number}").text
    assert text == str(number), f"{conversation}: message {number} was answered with {text!r}"


def counted(bot, conversation):
    return (bot.conversation(conversation) or {"variables": {"n": 0}})["variables"]["n"]
