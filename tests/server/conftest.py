from pathlib import Path

import pytest
from starlette.testclient import TestClient

from dialog_nlu import Bot
from dialog_nlu.server import create_app


@pytest.fixture(autouse=True)
def _no_deployment(monkeypatch):
    for name in ("DIALOG_NLU_TOKEN", "DIALOG_NLU_STORE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def bot_folder():
    return Path(__file__).with_name("bot")


@pytest.fixture(scope="session")
def loaded_bot(bot_folder):
    return Bot.load(bot_folder)


@pytest.fixture
def bot(loaded_bot):
    return loaded_bot.copy()


@pytest.fixture
def connect(bot):
    """A client that calls the app directly. Its addresses are only what the app is told: there is no socket."""

    def make(url="http://localhost:5005", peer="127.0.0.1", bot=bot, **options):
        return TestClient(create_app(bot, **options), url, client=(peer, 50000))

    return make


@pytest.fixture
def client(connect):
    return connect()
