import runpy
import subprocess
import sys
from pathlib import Path

from starlette.testclient import TestClient

from tests.http_server import clean_environment

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_bot_inside_a_fastapi_app():
    app = runpy.run_path(str(EXAMPLES / "fastapi_app.py"))["app"]
    with TestClient(app, "http://localhost") as client:
        assert "マリトッツォ" in client.post("/chat", json={"text": "昨日マリトッツォ食べた"}).json()["text"]
        assert client.post("/chat", json={"text": "あ" * 10_001}).status_code == 400
        client.post("/chat", json={"text": "はい"})
        assert client.get(f"/bot/conversations/visitor:{client.cookies['visitor']}").json()["turns"] == 2
        assert "chat.js" in client.get("/bot").text


def test_the_analyser_before_another_manager():
    done = subprocess.run(
        [sys.executable, EXAMPLES / "own_manager.py"],
        input="こんにちは\nヌペロッタを食べた\n京都です\n",
        capture_output=True,
        encoding="utf-8",
        env=clean_environment(PYTHONUTF8="1"),
        check=True,
    )
    assert done.stdout.split() == [
        "何を食べましたか？",
        "どこへ行きましたか？",
        "京都でヌペロッタ、と日記に書きました。",
    ]
