from uuid import uuid4

import pytest

from dialog_nlu.store import open_store
from tests.redis_server import RedisServer, redis_is_installed


def _server(*options):
    if not redis_is_installed():
        pytest.skip("needs redis-server and the redis extra")
    with RedisServer(*options) as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    yield from _server()


@pytest.fixture
def durable_redis():
    """One that the test may stop or reconfigure."""
    yield from _server("--appendonly", "yes", "--appendfsync", "always")


def _location(request, tmp_path):
    if request.param == "redis":
        return f"{request.getfixturevalue('redis_server').url}?prefix={uuid4().hex}"
    return str(tmp_path / "bot.db") if request.param == "sqlite" else None


@pytest.fixture(params=["sqlite", "redis"])
def location(request, tmp_path):
    """Of a store that several processes can share."""
    return _location(request, tmp_path)


@pytest.fixture(params=["memory", "sqlite", "redis"])
def store(request, tmp_path):
    with open_store(_location(request, tmp_path)) as opened:
        yield opened


@pytest.fixture
def count():
    """Take a turn that adds one to a conversation's counter, and return the reply."""

    def take_turn(store, conversation="a", message_id=None, **options):
        with store.turn(conversation, message_id, **options) as turn:
            if turn.reply is None:
                turn.state = turn.reply = {"n": (turn.state or {"n": 0})["n"] + 1}
        return turn.reply["n"]

    return take_turn
