from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.patterns import SlotTypes, Utterance


@pytest.fixture(scope="package")
def types():
    """With a closed category, `menu`, and a regex, `order`."""
    types = SlotTypes(Analyzer())
    types.add_category("menu", closed=True, like="food")
    types.analyzer.add_word("特製カレー", "menu")
    types.analyzer.add_word("スペシャル", "menu", "特製カレー")
    types.add_regex("order", r"[A-Z]-\d{4}")
    return types


@pytest.fixture(scope="package")
def now():
    """A Wednesday."""
    return datetime(2025, 1, 15, 10, tzinfo=ZoneInfo("Asia/Tokyo"))


@pytest.fixture(scope="package")
def say(types, now):
    return lambda text, **context: Utterance(types.analyzer.analyze(text), now, **context)
