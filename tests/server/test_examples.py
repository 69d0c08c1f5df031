import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from tests.http_server import clean_environment

EXAMPLES = Path(__file__).parents[2] / "examples"
BLOCKS = re.findall(r"```python\n(.*?)```", (EXAMPLES.parent / "docs/serving.md").read_text("utf-8"), re.DOTALL)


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


@pytest.mark.parametrize("number", range(len(BLOCKS)))
def test_the_python_in_the_manual(number, tmp_path):
    (tmp_path / "block.py").write_text(BLOCKS[number], "utf-8")
    subprocess.run([sys.executable, tmp_path / "block.py"], cwd=EXAMPLES.parent, env=clean_environment(), check=True)
