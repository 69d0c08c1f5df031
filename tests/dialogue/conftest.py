from textwrap import dedent

import pytest

from dialog_nlu import Bot

MONDAY_NOON = "2027-01-04T12:00"


@pytest.fixture
def write_bot(tmp_path):
    """Writes bot.yaml, less its format line, and any other files; `actions_py` stands for actions.py."""

    def write(body="", **files):
        (tmp_path / "bot.yaml").write_text("format: 1\n" + dedent(body).lstrip("\n"), encoding="utf-8")
        for name, text in files.items():
            (tmp_path / ".".join(name.rsplit("_", 1))).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path

    return write


@pytest.fixture
def make_bot(write_bot):
    return lambda body="", store=None, actions=None, **files: Bot.load(write_bot(body, **files), store, actions=actions)


@pytest.fixture(scope="module")
def talk(request, tmp_path_factory):
    """Says utterances, with `|` between them, to the module's BOT on a Wednesday, and returns the last reply."""
    folder = tmp_path_factory.mktemp("bot")
    (folder / "bot.yaml").write_text(request.module.BOT, encoding="utf-8")
    loaded = Bot.load(folder)

    def last_reply(texts):
        bot = loaded.copy()
        return [bot.reply(text, now="2027-01-06T12:00") for text in texts.split("|")][-1]

    return last_reply


@pytest.fixture(scope="session")
def play():
    """Checks lines of `utterance > reply`, with ` / ` between messages, and returns the last reply."""

    def run(bot, script, conversation="default"):
        for line in dedent(script).strip().split("\n"):
            text, expected = line.split(" >")
            reply = bot.reply(text, conversation, now=MONDAY_NOON)
            assert (text, reply.text.replace("\n", " / ")) == (text, expected.strip())
        return reply

    return run
