"""What the examples' own scripts leave out: their files are sound, and the restaurant's actions work on SQLite."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dialog_nlu import Bot
from dialog_nlu.dialogue.check import check_bot

EXAMPLES = Path(__file__).parents[2] / "examples"
NOW = "2027-01-06T12:00"


@pytest.fixture(scope="module")
def restaurant():
    return Bot.load(EXAMPLES / "restaurant")


@pytest.fixture
def bookings(tmp_path, monkeypatch):
    monkeypatch.setenv("RESTAURANT_DB", str(tmp_path / "bookings.db"))

    def rows():
        with closing(sqlite3.connect(tmp_path / "bookings.db")) as db:
            return db.execute("SELECT starts, people, name FROM bookings").fetchall()

    return rows


def book(bot, conversation):
    bot.reply("明日の7時に8人で予約、山田と申します", conversation, now=NOW)
    return bot.reply("はい", conversation, message_id="yes", now=NOW).text


@pytest.mark.parametrize("name", ["restaurant", "helpdesk"])
def test_check_finds_nothing(name):
    assert check_bot(EXAMPLES / name) == []


def test_a_turn_repeated_after_a_crash_books_once(restaurant, bookings):
    # Each copy has an empty store, as if the turn had never been stored.
    assert book(restaurant.copy(), "a") == book(restaurant.copy(), "a") == "ご予約を承りました。予約番号は1です。"
    assert bookings() == [("2027-01-07T19:00:00", 8, "山田")]


def test_seats_run_out_and_come_free(restaurant, bookings):
    bot = restaurant.copy()
    book(bot, "a")
    assert "満席" in book(bot, "b")
    for text in ("予約を取り消したい", "はい"):
        bot.reply(text, "a", now=NOW)
    assert bookings() == []
    assert "予約番号は2です" in book(bot, "c")
