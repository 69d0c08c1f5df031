import asyncio
import copy
import dataclasses
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from dialog_nlu import Bot, Button, InputError, Message

COUNTER = """
    variables: {n: 0}
    rules: [{when: 数えて, set: {n: "{n + 1}"}, say: "{n}"}]
"""

CASES = {
    "priority, state, elements, order": (
        """
        rules:
          - {when: 猫, say: first}
          - {when: 猫, say: second}
          - {when: 猫が好き, say: longer}
          - {when: 犬, priority: 1, say: priority}
          - {when: 入る, goto: room}
        states:
          room: {say: welcome, rules: [{when: [猫, 犬], say: local}]}
        """,
        "猫 > first\n猫が好き > longer\n入る > welcome\n猫が好き > local\n犬 > priority",
    ),
    "conditions, exclusions and once": (
        """
        fallback: none
        rules:
          - {when: "{n:number}人", if: [n > 2, not question], say: many}
          - {when: 猫, unless: 犬, say: cat}
          - {when: 鳥, once: true, say: bird}
        """,
        "3人 > many\n2人 > none\n3人ですか？ > none\n猫 > cat\n猫と犬 > none\n鳥 > bird\n鳥 > none",
    ),
    "an unfilled slot is neither None nor stale": (
        """
        fallback: none
        rules:
          - when: ["{dish:food}を食べた", 満腹]
            set: {dish: "{dish}"}
            say: ["{dish}です"]
          - {when: 満腹, say: plain}
          - {when: 何, say: "{dish}でした"}
        """,
        "何 > none\nカレーを食べた > カレーです\n満腹 > plain\n何 > カレーでした",
    ),
    "a state lapses back to the last lasting one": (
        """
        fallback: none
        rules: [{when: 入る, goto: room}, {when: 質問, goto: asked}]
        states:
          room: {fallback: in room}
          asked: {turns: 2, fallback: waiting}
        """,
        "入る >\n質問 >\nふむ > waiting\nふむ > waiting\nふむ > in room",
    ),
    "a follow-up sees its rule's slots, once": (
        """
        fallback: none
        rules:
          - when: "{dish:food}を食べた"
            say: 味は？
            next: [{intent: affirm, say: "{dish}いいね"}, {intent: deny, say: 残念}]
        """,
        "寿司を食べた > 味は？\nうん > 寿司いいね\nうん > none\n寿司を食べた > 味は？\nいいえ > 残念",
    ),
    "a follow-up after a case": (
        """
        fallback: none
        rules: [{when: "{n:number}円", cases: [{if: n > 9, say: 買う？}], next: [{intent: affirm, say: "{n}"}]}]
        """,
        "5円 > none\nはい > none\n10円 > 買う？\nはい > 10",
    ),
    "cases, and further messages": (
        """
        rules:
          - when: "{n:number}円"
            cases: [{if: n >= 1000, say: "{n:,}円", then: [高い]}]
            say: 安い
        """,
        "1200円 > 1,200円 / 高い\n5円 > 安い",
    ),
    "slots from anywhere": (
        r"""
        regexes: {order_id: '[A-Z]-\d{4}'}
        rules: [{when: 届かない, slots: {order: order_id}, say: '{order or "どれ"}'}]
        """,
        "届きません。番号はA-1234です > A-1234\n届かない > どれ",
    ),
    "それ and そこ": (
        """
        fallback: ふむ
        rules:
          - {when: "{x:food}を食べたい", say: "{x}ね"}
          - {when: "{x:place}に行きたい", say: "{x}へ"}
          - {when: おすすめ, say: 天ぷらです。}
        """,
        "それを食べたい > ふむ\n京都の寿司は有名 > ふむ\nそこに行きたい > 京都へ\nそれを食べたい > 寿司ね\n"
        "おすすめは？ > 天ぷらです。\nそれを食べたい > 天ぷらね",
    ),
    "payloads": (
        """
        fallback: none
        categories: {size: {words: [S, L: [大盛り]], closed: true}}
        rules:
          - {intent: order, slots: {size: size}, say: "{size}"}
          - {intent: peek, say: "{secret}"}
          - {when: order, say: pattern}
        variables: {secret: }
        """,
        '/order{"size": "大盛り"} > L\n/order{"size": "XXL"} > none\n/order{"size" > none\n'
        '/peek{"secret": "x"} > none\n/nothing > none\norder > pattern',
    ),
    "what users type stays text": (
        """
        variables: {secret: x}
        fallback: "<{text}>"
        """,
        "{secret} > <{secret}>\n2027-01-05 > <2027-01-05>",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_dialogue(make_bot, play, name):
    body, script = CASES[name]
    play(make_bot(body), script)


def test_reply_has_the_published_shape(make_bot):
    bot = make_bot("""
        rules:
          - id: ate
            when: "{dish:food}を食べた"
            say: "{dish}！"
            buttons: [はい, {title: 注文, payload: '/order{"dish": "{dish}"}'}]
            then: {custom: {handoff: true, code: 010, said: "{text}"}}
    """)
    reply = bot.reply("ﾗｰﾒﾝ食べた")
    assert reply.messages == (
        Message("ラーメン！", (Button("はい", "はい"), Button("注文", '/order{"dish": "ラーメン"}'))),
        Message(custom={"handoff": True, "code": "010", "said": "ﾗｰﾒﾝ食べた"}),
    )
    shape = json.loads(json.dumps(reply.to_dict()))
    assert (shape["text"], shape["rule"], shape["state"]) == ("ラーメン！", "ate", "start")
    wanted = {"text": "ﾗｰﾒﾝ", "value": "ラーメン", "type": "food", "start": 0, "end": 4, "unknown": False}
    assert shape["slots"]["dish"].items() >= wanted.items()
    assert bot.reply("ふむ").rule is None


def test_variants_do_not_repeat_and_follow_the_seed(make_bot):
    bot = make_bot("fallback: [a, b, c, d]")

    def heard(seed):
        seeded = bot.copy(seed=seed)
        return "".join(seeded.reply("ふむ").text for _ in range(24))

    for said in map(heard, range(5)):
        assert set(said[:4]) == set("abcd")
        assert all(first != second for first, second in pairwise(said))
    assert heard(1) == heard(1)
    assert len({heard(seed) for seed in range(5)}) > 1


def test_retried_message_gets_its_stored_reply(make_bot):
    bot = make_bot(COUNTER)
    first = bot.reply("数えて", message_id="m1")
    assert bot.reply("数えて", message_id="m2").text == "2"
    assert bot.reply("数えて", message_id="m1") == first
    assert bot.reply("数えて", "other", message_id="m2").text == "1"
    assert bot.reply("数えて").text == "3"


def test_conversations_expire_and_can_be_deleted(make_bot, monkeypatch):
    clock = [0]
    monkeypatch.setattr("time.time", lambda: clock[0])
    bot = make_bot("    expires: 30m" + COUNTER)
    counts = []
    for clock[0] in (0, 1700, 3400, 5300):
        counts.append(bot.reply("数えて").text)
    assert counts == ["1", "2", "3", "1"]
    assert bot.conversation() == {"state": "start", "turns": 1, "variables": {"n": 1}, "slots": {}}
    assert (bot.forget(), bot.forget(), bot.conversation()) == (True, False, None)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("", ("5", "start")),
        ("states: {room: }", ("5", "room")),
        ("forms: {f: {slots: {a: {type: time, ask: A}, b: {type: time, ask: B}}}}", ("A", "f")),
        ("forms: {f: {slots: {a: {type: date, ask: A}, c: {type: time, ask: C}}}}", ("C", "f")),
    ],
)
def test_conversation_survives_an_edit(make_bot, edited, expected):
    before = make_bot("""
        rules: [{when: 入る, set: {n: 5}, goto: room}, {when: 予約, goto: f}]
        states: {room: }
        forms: {f: {slots: {a: {type: date, ask: A}, b: {type: time, ask: B}}}}
    """)
    before.reply("入る")
    before.reply("明日予約")
    reply = make_bot(f"variables: {{n: 0}}\nfallback: '{{n}}'\n{edited}", before.store).reply("ふむ")
    assert (reply.messages[-1].text, reply.state) == expected


def test_threads_and_tasks_never_lose_a_turn(make_bot):
    bot = make_bot(COUNTER)
    with ThreadPoolExecutor(8) as pool:
        counts = list(pool.map(lambda n: (n % 3, int(bot.reply("数えて", f"c{n % 3}").text)), range(300)))
    assert sorted(counts) == [(conversation, n) for conversation in range(3) for n in range(1, 101)]

    async def in_order():
        return await asyncio.gather(*(bot.reply_async("数えて", "async") for _ in range(50)))

    assert [int(reply.text) for reply in asyncio.run(in_order())] == list(range(1, 51))


@pytest.mark.parametrize(
    ("zone", "now", "expected"),
    [
        ("", datetime(2027, 1, 4, 20, tzinfo=UTC), "2027-01-05T05:00"),
        ("", "2027-01-04T20:00", "2027-01-04T20:00"),
        ("timezone: Europe/Paris", "2027-01-04T20:00:00Z", "2027-01-04T21:00"),
    ],
)
def test_clock_is_in_the_bots_zone(make_bot, zone, now, expected):
    assert make_bot(f"fallback: '{{now.value}}'\n{zone}").reply("いま", now=now).text == expected


def test_bad_requests_are_refused_and_store_nothing(make_bot):
    bot = make_bot(COUNTER)
    bad = [{"text": None}, {"text": "あ" * 10_001}, {"conversation": ""}, {"conversation": ["a"]}, {"now": "明日"}]
    for request in [*bad, {"message_id": "x" * 501}, {"metadata": "x"}, {"now": 3}, {"now": "0001-01-01"}]:
        with pytest.raises(InputError):
            bot.reply(**{"text": "数えて", **request})
    assert bot.conversation() is None


@pytest.mark.parametrize("text", ["", "  ", "\0", "\ud800それ", "/", "/a" + "{" * 9000, '/a{"x":' + "[" * 9000])
def test_odd_text_gets_the_fallback(make_bot, text):
    bot = make_bot("fallback: [a, b]\nrules: [{when: '{x:food}', say: food}]")
    assert [bot.reply(text, message_id=n).rule for n in (1, 2)] == [None, None]


def test_a_bot_in_memory_imports_no_heavy_library(write_bot):
    program = "import sys, dialog_nlu; dialog_nlu.Bot.load(sys.argv[1]).reply('猫'); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", program, write_bot()], capture_output=True, text=True, check=True)
    assert not {"sqlite_utils", "redis", "sklearn", "asyncio", "rich", "nltk"} & set(output.stdout.split())


def test_a_reply_can_be_copied_without_the_bot(make_bot):
    reply = make_bot().reply("猫")
    assert copy.deepcopy(reply) == reply
    assert dataclasses.asdict(reply)["state"] == "start"


def test_a_fallback_that_cannot_be_said_gives_way(make_bot):
    assert make_bot("variables: {x: }\nfallback: '{x}'").reply("猫").text == "すみません、よく分かりませんでした。"


def test_odd_metadata(make_bot):
    bot = make_bot("rules: [{when: 猫, custom: {a: '{metadata.a}'}}]\nfallback: '{metadata.a}'")
    assert "nan" not in bot.reply("犬", metadata={"a": float("nan")}).text
    assert "not JSON" in bot.reply("猫", metadata={"a": object()}).error
    with pytest.raises(InputError, match="32 levels"):
        bot.reply("猫", metadata={"a": json.loads("[" * 40 + "]" * 40)})


def test_bot_yaml_may_be_named_directly(write_bot):
    assert Bot.load(write_bot("fallback: x") / "bot.yaml").reply("猫").text == "x"
