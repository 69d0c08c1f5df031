"""Whatever a file or an utterance holds, nothing but our own errors is raised."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_nlu import Analyzer, Bot, DialogNLUError, FileError
from dialog_nlu.dialogue.bot import SMALL_TALK
from dialog_nlu.dialogue.check import check_bot
from dialog_nlu.evaluation.gold import read_gold
from dialog_nlu.evaluation.outcomes import outcomes_of
from dialog_nlu.intents.nlu_file import read_training_data
from dialog_nlu.store.logs import read_log
from dialog_nlu.store.word_lists import read_word_list
from dialog_nlu.testing.runner import run_script
from dialog_nlu.testing.script import parse_script
from dialog_nlu.text.files import read_text
from dialog_nlu.text.yaml_files import parse_yaml

RESTAURANT = Path(__file__).parents[1] / "examples/restaurant"
SIGNS = [*"{}[]()|:,\"'\\#-!*&^$<>/.+=? \n\t\0", "：", "　", "゛", "\u200b", "😋", "[]", "{}", '""', " >> "]
SIGNS += ["-1", "0", "1e999", "nan", "9" * 30, "{x}", "{x.y}", "{x:,}", "[猫](animal)", "](menu)", "start", "food"]
SAID = """
予約したい 明日 来週の金曜 2月30日 99999999年後 25時 7時半 0人 4人で 9999999999999999999999人
やっぱり はい いいえ キャンセル
田中です それ そこ ヌペロッタ は飲み物だよ じゃない を食べた が好き ありますか てもうた
暑っ と から ? ｶﾞ /book {"people": [1]}
""".split()
UTTERANCES = st.lists(st.sampled_from([*SAID, *SIGNS, "\ud800"]), max_size=5).map("".join)
NOISE = st.lists(st.sampled_from(SIGNS), max_size=4).map("".join)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None)


@st.composite
def damaged(draw, text):
    """The text with a line's value replaced, or signs typed into a line, or a line moved."""
    lines = text.split("\n")
    places = st.integers(0, len(lines) - 1)
    for _ in range(draw(st.integers(1, 2))):
        place, other, noise = draw(places), lines[draw(places)], draw(NOISE)
        line, cut = lines[place], draw(st.integers(0, len(lines[place])))
        key = "".join(line.partition(": ")[:2])
        changed = [
            key + noise,
            f"{key}'{noise}'",
            key + other.partition(": ")[2],
            line[:cut] + noise + line[cut:],
            other,
        ]
        lines[place] = draw(st.sampled_from(changed))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


@pytest.fixture(scope="module")
def restaurant():
    bot = Bot.load(RESTAURANT)
    return bot.copy(actions=dict.fromkeys(bot.actions, lambda call: {}))


@pytest.fixture(scope="module")
def small_talk():
    return Bot.load(SMALL_TALK)


@pytest.mark.parametrize("name", ["booking.yaml", "menu.yaml"])
@seeded(100)
@given(data=st.data())
def test_bot_files(folder, restaurant, name, data):
    text = data.draw(damaged(f"format: 1\n{read_text(RESTAURANT / name)}"))
    (folder / "bot.yaml").write_text(text, encoding="utf-8")
    try:
        bot = Bot.load(folder, actions=restaurant.actions)
    except FileError:
        assert any(problem.severity == "error" for problem in check_bot(folder))
        return
    for said in ("メニュー", "ナポリタンありますか", "明日の19時に4人で予約したい", "田中です", "はい"):
        bot.reply(said)


@seeded(200)
@given(damaged(read_text(Path(__file__).parent / "intents/nlu.yml")))
def test_intent_files(text):
    with suppress(FileError):
        read_training_data(parse_yaml(text, "nlu.yml"))


@seeded(200)
@given(damaged("\n".join(read_text(RESTAURANT / "tests/booking.txt").split("\n")[:30])))
def test_scripts(restaurant, text):
    with suppress(FileError):
        run_script(restaurant, parse_script(text, Path("a.txt")))


@seeded(200)
@given(damaged("何が好き？ >> [ガチャ](game)と[ピザ](menu)"))
def test_marked_examples(text):
    analyzer = Analyzer()
    with suppress(DialogNLUError):
        analyzer.add_example(text)
    assert analyzer.analyze("ヌペロッタとピザ").words


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("words.csv", "word,category\n猫,animal", read_word_list),
        ("log.csv", "conversation,text\n1,猫", read_log),
        ("log.jsonl", '{"conversation": 1,\t"text": "猫"}\n{"utterances": ["猫"]}', read_log),
        ("gold.txt", "[猫](animal)が好き", lambda path: list(outcomes_of(Analyzer(), read_gold(path)))),
    ],
)
@seeded(100)
@given(data=st.data())
def test_other_files(folder, name, text, read, data):
    (folder / name).write_bytes(data.draw(damaged(text).map(str.encode) | st.binary(max_size=20)))
    with suppress(FileError):
        read(folder / name)


@seeded(100)
@given(st.lists(UTTERANCES, max_size=5))
def test_every_utterance_gets_a_reply_that_can_be_explained(restaurant, small_talk, texts):
    for bot in (restaurant.copy(), small_talk.copy()):
        for text in ("予約したい", *texts):
            reply = bot.reply(text)
            assert reply.to_dict()["text"] == reply.text
        assert bot.explain(reply).summary
