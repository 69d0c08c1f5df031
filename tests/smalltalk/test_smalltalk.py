"""The bundled bot. Each rule's own samples are run by `check`; these are the promises that hold across rules."""

import re
from pathlib import Path

import pytest
import yaml

from dialog_nlu import Bot
from dialog_nlu.dialogue.bot import SMALL_TALK
from dialog_nlu.dialogue.check import check_bot
from dialog_nlu.lexicon.categories import categories

SOURCE = "".join(path.read_text("utf-8") for path in SMALL_TALK.glob("rules/*.yaml"))
TROUBLES = {rule["id"] for rule in yaml.safe_load((SMALL_TALK / "rules/troubles.yaml").read_text("utf-8"))["rules"]}


@pytest.fixture(scope="module")
def loaded():
    return Bot.load(SMALL_TALK)


@pytest.fixture
def bot(loaded):
    return loaded.copy(seed=0)


def test_check_finds_nothing():
    assert check_bot(SMALL_TALK) == []


def test_the_scripts_name_every_rule(loaded):
    scripts = "".join(path.read_text("utf-8") for path in SMALL_TALK.glob("tests/*.txt"))
    assert set(loaded.rule_ids) <= set(re.findall(r"rule: (\w+)", scripts))


def test_the_example_is_the_bundled_bot(bot):
    assert Bot.load(Path(__file__).parents[2] / "examples/smalltalk").rule_ids == bot.rule_ids


def test_every_category_has_a_rule_among_200_or_more(bot):
    types = {kind.replace("時", "time") for slot in re.findall(r"\{\w+:([\w|]+)\}", SOURCE) for kind in slot.split("|")}
    assert types >= set(categories())
    assert len(bot.rule_ids) >= 200


def test_it_never_asks_what_a_word_means():
    assert not re.search(r"\}(って|とは)(何|なん)(です|でしょう)|どういう意味|どんなものですか", SOURCE)


@pytest.mark.parametrize(
    ("lines", "rule", "echoed"),
    [
        (["昨日マリトッツォ食べた"], "ate", "マリトッツォ"),
        (["昨日マリトッツォ食べた", "うん"], "tasted_good", "マリトッツォ"),
        (["昨日マリトッツォ食べた", "いや、微妙"], "tasted_so_so", "マリトッツォ"),
        (["昨日マリトッツォ食べた", "お腹すいた"], "hungry", "マリトッツォ"),
        (["ジブリパークに行った", "楽しかった"], "enjoyed", "ジブリパーク"),
        (["ジブリパークに行った", "うん、でも財布をなくした"], "lost_something", "財布"),
        (["スポーツが好き", "ヌペロッタ"], "names_sport", "ヌペロッタ"),
        (["ヌペロッタが好き"], "likes", "ヌペロッタ"),
        (["猫が好き", "私の好きなもの覚えてる？"], "recalls_favourite", "猫"),
        (["山田と申します", "私の名前は？"], "recalls_name", "山田"),
        (["ヌペロッタは飲み物だよ", "ヌペロッタが好き"], "likes_drink", "ヌペロッタ"),
    ],
)
def test_replies_use_what_was_said(bot, lines, rule, echoed):
    *_, reply = map(bot.reply, lines)
    assert reply.rule == rule
    assert echoed in reply.text


@pytest.mark.parametrize(
    "text",
    [
        "カレー食べてお腹壊した",
        "楽しみにしてたのに行けなかった",
        "好きな人に嫌われた",
        "大好きな店が潰れた",
        "好きだった俳優が逮捕された",
        "かわいがってた猫が病気になった",
        "旅行がキャンセルになった",
        "映画見たけど最悪だった",
        "ケーキ食べたけどおいしくなかった",
        "こんにちは。祖父が亡くなりました",
        "もう生きるのに疲れた",
        "寿司は好きじゃない",
        "いいことがない",
    ],
)
def test_bad_news_outranks_the_cheerful_words_in_it(bot, text):
    assert bot.reply(text).rule in TROUBLES


@pytest.mark.parametrize(
    "text",
    ["そういうことが好き", "あの感じが好き", "甘い方が好き", "いいものを買った", "そんな人に会った", "あの店に行った"],
)
def test_an_empty_word_is_not_echoed(bot, text):
    assert not bot.reply(text).slots


@pytest.mark.parametrize(
    "text", ["人間ですか？", "何歳？", "どこに住んでるの？", "兄弟はいますか？", "泳いだことありますか？"]
)
def test_it_claims_no_human_life(bot, text):
    assert re.search("ボット|自分の体験はない", bot.reply(text).text)
