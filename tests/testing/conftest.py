from textwrap import dedent

import pytest

from tests.commands import run

BOT = """
format: 1
fallback: ？
rules:
  - {id: greet, when: こんにちは, say: やあ〜。, then: "元気 #1", buttons: [{title: 注文, payload: /order}, 帰る]}
  - {id: ate, when: "{dishes:food+}を食べた", set: {last: "{dishes}"}, say: [あ。, い。, う。, え。], goto: fed}
  - {id: when, when: "{day:date}に{n:number}人", say: "{day}"}
  - {id: order, intent: order, when: 注文, do: order, say: "{number}番", custom: {order: {n: "{number}", paid: true}}}
  - {id: line, when: 経路, if: metadata.channel == "line", say: ""}
states:
  fed:
"""
ACTIONS = """
from pathlib import Path

def order(call):
    with Path(__file__).with_name("orders").open("a") as orders:
        orders.write("x")
    if "壊" in call.analysis.text:
        raise ValueError("broken")
    call.variables["ordered"] = True
    call.say("少々お待ちを", buttons=["待つ"])
    return {"number": 42}
"""


@pytest.fixture
def bot(tmp_path):
    folder = tmp_path / "bot"
    (folder / "tests").mkdir(parents=True)
    (folder / "bot.yaml").write_text(BOT, encoding="utf-8")
    (folder / "actions.py").write_text(ACTIONS, encoding="utf-8")
    return folder


@pytest.fixture
def script(bot):
    return bot / "tests" / "a.txt"


@pytest.fixture
def play(bot, script):
    """Writes the one script, with ` | ` for a line break, and runs `test`."""

    def write_and_run(text, *options):
        script.write_text(dedent(text).lstrip("\n").replace(" | ", "\n"), encoding="utf-8")
        return run("test", bot, *options)

    return write_and_run
