"""The command, and the app under another server, as real processes on loopback."""

import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from click.testing import CliRunner

from dialog_nlu.cli.main import cli
from tests.http_server import SERVE, HttpServer, clean_environment, metric

TOKEN = "the-token-0123456789"
UVICORN = (sys.executable, "-m", "uvicorn")
FRESH = {"Connection": "close"}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--host", "::"], "needs a token"),
        (["--workers", "2"], "--store"),
        (["--workers", "2", "--store", ":memory:"], "--store"),
        (["--cors", "*"], "any site"),
        (["--token-file", "missing"], "cannot be read"),
        (["--token-file", "empty"], "must hold the token"),
        (["--token", TOKEN], "--token-file"),
    ],
)
def test_a_bad_start_is_refused_before_anything_listens(arguments, hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("it began to listen"))
    (tmp_path / "empty").write_text("\n")
    result = CliRunner().invoke(cli, ["serve", *arguments])
    assert result.exit_code in (1, 2) and hint in result.output and TOKEN not in result.output


def test_without_the_extra_the_command_says_how_to_get_it():
    program = "import sys; sys.modules['fastapi'] = None; from dialog_nlu.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, env=clean_environment())
    assert re.fullmatch(r'Error: serving needs the server extra: .* -m pip install ".+"\s*', done.stderr.decode())


@pytest.mark.parametrize("workers", [1, 2])
def test_serving_and_stopping_in_mid_turn(bot_folder, tmp_path, workers):
    (tmp_path / "token").write_text(f"{TOKEN}\r\n", "utf-16")
    options = ("--store", tmp_path / "bot.db", "--token-file", tmp_path / "token", "--workers", workers, "--access-log")
    with HttpServer(bot_folder, *options) as server, ThreadPoolExecutor(8) as clients:

        def say(text, **more):
            body = {"conversation": "u", "text": text, **more}
            return server.client.post(f"/reply?token={TOKEN}", json=body, headers=FRESH).json()["text"]

        assert server.client.post("/reply", json={}).status_code == 401
        assert sorted(map(int, clients.map(say, ["数えて"] * 40))) == list(range(1, 41))
        for _ in range(5):
            text = server.client.get(f"/metrics?token={TOKEN}", headers=FRESH).text
            assert metric(text, 'dialog_nlu_turns_total{outcome="rule"}') == 40
        say("壊して\x1b[2J")

        flag = tmp_path / "flag"
        running = clients.submit(say, "待って", metadata={"flag": str(flag)})
        wait_until(flag.exists)
        server.process.terminate()
        wait_until(lambda: not is_listening(server.port))
        flag.unlink()
        assert running.result() == "お待たせしました。"
        assert server.process.wait(60) == 0
        assert "POST /reply" in server.log and "secret detail" in server.log
        assert TOKEN not in server.log and "\x1b" not in server.log


def test_workers_share_their_port_with_no_other_server_and_end_with_their_parent(bot_folder, tmp_path):
    with HttpServer(bot_folder, "--store", tmp_path / "bot.db", "--workers", 2) as server:
        second = [*SERVE, "--port", str(server.port), "--workers", "2", "--store", tmp_path / "other.db"]
        refused = subprocess.run(second, capture_output=True, env=clean_environment(), timeout=60)
        assert refused.returncode == 1 and b"choose another --host or --port" in refused.stderr
        server.process.kill()
        wait_until(lambda: not is_listening(server.port))


def test_another_servers_workers_never_split_a_conversation_in_memory():
    with HttpServer("fastapi_app:app", "--app-dir", "examples", "--workers", 2, command=UVICORN) as server:
        wait_until(lambda: server.log.count("startup complete") == 2)

        def say(_):
            return server.client.post("/bot/reply", json={"conversation": "u", "text": "はい"}, headers=FRESH)

        responses = []

        def both_have_answered():
            with ThreadPoolExecutor(8) as clients:
                responses.extend(clients.map(say, range(16)))
            return {response.status_code for response in responses} == {200, 503}

        wait_until(both_have_answered)
        assert all("store=" in response.text for response in responses if response.status_code == 503)
        answered = sum(response.status_code == 200 for response in responses)
        wait_until(lambda: server.client.get("/bot/conversations/u", headers=FRESH).json().get("turns") == answered)
        for _ in range(5):
            assert "PROMETHEUS_MULTIPROC_DIR" in server.client.get(f"/bot/metrics?token={TOKEN}", headers=FRESH).text
        assert "GET /bot/metrics" in server.log and TOKEN not in server.log
