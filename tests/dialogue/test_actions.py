import asyncio
import threading

import pytest

from dialog_nlu import Bot, Button, FileError
from dialog_nlu.store import MemoryStore

BOT = """
    error: oops
    variables: {cart: []}
    rules:
      - {when: "{n:number}個", do: act, set: {seen: true}, say: "{result}", goto: done}
      - {when: こんにちは, say: hello}
    states: {done: }
"""


def test_action_sees_the_turn_and_changes_variables(make_bot):
    bot = make_bot(
        BOT,
        actions_py="""
        from . import helpers

        def act(call):
            call.variables["cart"].append(call.now.date())
            call.say("wait", [("A", "/a")])
            return {"result": helpers.join(call.values["n"], call.metadata["user"], call.conversation)}
        """,
        helpers_py="def join(*parts): return '-'.join(map(str, parts))",
    )
    reply = bot.reply("3個", "c", metadata={"user": "u"}, now="2027-01-04")
    assert (reply.text, reply.state, reply.messages[0].buttons) == ("wait\n3-u-c", "done", (Button("A", "/a"),))
    assert bot.conversation("c")["variables"] == {"cart": ["2027-01-04"], "seen": True}
    bot.reply("こんにちは", "other")
    assert bot.conversation("other")["variables"] == {"cart": []}


def raises(call):
    call.variables["cart"].append(1)
    call.say("half")
    raise KeyError("secret")


async def exits(call):
    raise SystemExit


@pytest.mark.parametrize(
    "action",
    [raises, exits, lambda call: 5, lambda call: {}, lambda call: {"result": object()}, lambda call: call.say(None)],
)
@pytest.mark.parametrize("is_async", [False, True])
def test_failure_gives_the_error_reply_and_changes_nothing(make_bot, caplog, action, is_async):
    bot = make_bot(BOT, actions={"act": action})
    bot.reply("こんにちは")
    before = bot.store.conversation("default")
    reply = asyncio.run(bot.reply_async("3個")) if is_async else bot.reply("3個")
    assert (reply.text, reply.state) == ("oops", "start")
    assert bot.store.conversation("default") == before
    assert reply.error in caplog.text
    assert "secret" not in str(reply.to_dict())


def test_async_action_runs_on_the_callers_loop_or_on_its_own(make_bot):
    loops = []

    async def act(call):
        loops.append(asyncio.get_running_loop())
        return {"result": "ok"}

    bot = make_bot(BOT, actions={"act": act})

    async def both():
        return asyncio.get_running_loop(), (await bot.reply_async("1個")).text, bot.reply("1個").text

    loop, *texts = asyncio.run(both())
    assert [*texts, bot.reply("1個").text] == ["ok"] * 3
    assert [used is loop for used in loops] == [True, False, False]


def test_a_slow_action_holds_up_neither_the_loop_nor_other_conversations(make_bot):
    release = threading.Event()
    bot = make_bot(BOT, actions={"act": lambda call: {"result": release.wait(20)}})

    async def run():
        slow = asyncio.create_task(bot.reply_async("1個", "slow"))
        await bot.reply_async("こんにちは", "quick")
        release.set()
        return await slow

    assert asyncio.run(run()).text == "はい"


class CrashesOnce(MemoryStore):
    crash = False

    def _commit(self, *arguments):
        if self.crash:
            self.crash = False
            raise OSError
        super()._commit(*arguments)


@pytest.mark.parametrize("ids", [("a", "a", "b"), (None, None, None)])
def test_idempotency_key_repeats_only_after_a_crash(make_bot, ids):
    keys = []
    bot = make_bot(BOT, CrashesOnce(), {"act": lambda call: keys.append(call.idempotency_key) or {"result": 1}})
    bot.reply("こんにちは")
    bot.store.crash = True
    with pytest.raises(OSError):
        bot.reply("1個", message_id=ids[0])
    bot.reply("1個", message_id=ids[1])
    bot.reply("1個", message_id=ids[2])
    bot.reply("1個", "other", message_id=ids[2])
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_retried_message_does_not_run_its_action_again(make_bot):
    calls = []
    bot = make_bot(BOT, actions={"act": lambda call: calls.append(1) or {"result": len(calls)}})
    assert [bot.reply("1個", message_id="m").text for _ in range(2)] == ["1", "1"]


def test_an_edit_of_actions_py_is_seen_at_once(make_bot):
    for digit in "12":
        assert make_bot(BOT, actions_py=f"def act(call): return {{'result': {digit}}}").reply("1個").text == digit


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def acts(call): pass", r"bot.yaml:5: there is no action 'act': did you mean 'acts'"),
        ("def act(): pass", "bot.yaml:5: .* must take one argument"),
        ("x = 1\ndef act(call) pass", "actions.py:2: cannot be imported: SyntaxError"),
        ("x = 1\n\n1 / 0", "actions.py:3: cannot be imported: ZeroDivisionError"),
    ],
)
def test_mistakes_in_actions_py(write_bot, source, message):
    folder = write_bot(BOT, actions_py=source)
    with pytest.raises(FileError, match=message):
        Bot.load(folder)
    assert Bot.load(folder, actions={"act": lambda call: {"result": "stand-in"}}).reply("1個").text == "stand-in"
