import json
import re
from urllib.parse import quote

import jsonschema
import pytest

from dialog_nlu import Bot, StoreError
from dialog_nlu.server.bodies import MAX_BODY_BYTES
from dialog_nlu.server.pages import PAGES
from tests.http_server import metric

WEBHOOK = "/webhooks/rest/webhook"


def say(client, text, conversation="u", **more):
    return client.post("/reply", content=json.dumps({"conversation": conversation, "text": text, **more}))


def test_a_reply_and_an_analysis_are_what_python_gives(client, bot):
    text = "昨日マリトッツォを食べた"
    assert say(client, text).json() == bot.reply(text, "other").to_dict()
    analysis = client.post("/analyze", json={"text": text, "history": ["こんにちは"]}).json()
    assert analysis == json.loads(json.dumps(bot.analyzer.analyze(text, ["こんにちは"]).to_dict()))


@pytest.mark.parametrize("conversation", ["u", "a/b", "田中 ?#%", "../health"])
def test_a_conversation_is_kept_read_and_deleted(client, conversation):
    path = f"/conversations/{quote(conversation, safe='')}"
    assert client.get(path).status_code == 404
    assert [say(client, "数えて", conversation, message_id=m).json()["text"] for m in "abb"] == ["1", "2", "2"]
    assert client.get(path).json() == {"state": "start", "turns": 2, "variables": {"n": 2}, "slots": {}}
    assert [client.delete(path).status_code for _ in range(2)] == [204, 404]


def test_a_word_taught_by_another_worker_reaches_an_analysis(connect, bot_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("dialog_nlu.dialogue.syncing.POLL_SECONDS", 0)
    with Bot.load(bot_folder, tmp_path / "bot.db") as one, Bot.load(bot_folder, tmp_path / "bot.db") as other:
        other.teach("ヌペロッタ", "vehicle")
        (word,) = connect(bot=one).post("/analyze", json={"text": "ヌペロッタ"}).json()["words"]
    assert (word["category"], word["unknown"]) == ("vehicle", False)


@pytest.mark.parametrize("text", ["", " ", "あ\0い", "\ud800ラーメン", "\x1b[31m", "<script>"])
def test_awkward_text_gets_an_ordinary_answer(client, text):
    assert say(client, text, text or "u", explain=True).json()["analysis"]["text"] == text


@pytest.mark.parametrize(
    ("path", "body", "status", "hint"),
    [
        ("/reply", b"", 400, "not JSON"),
        ("/reply", b"[]", 400, "JSON object"),
        ("/reply", b"[" * 100_000, 400, "not JSON"),
        ("/reply", '{"text": "あ"}'.encode("cp932"), 400, "UTF-8"),
        ("/reply", {"text": "あ"}, 400, '"conversation"'),
        ("/reply", {"text": "あ", "conversation": None}, 400, "conversation"),
        ("/reply", {"text": 1, "conversation": "u"}, 400, "text must be a string"),
        ("/reply", {"text": "あ", "conversation": "u", "messageId": "1"}, 400, "message_id"),
        ("/reply", {"text": "あ", "conversation": "u", "now": "soon"}, 400, "now must"),
        ("/reply", {"text": "あ", "conversation": "u", "explain": "no"}, 400, "true or false"),
        ("/reply", {"text": "あ" * 10_001, "conversation": "u"}, 413, "10,000"),
        ("/analyze", {"text": "あ", "history": "い"}, 400, "list"),
        ("/analyze", {"text": "あ", "history": [1]}, 400, "string"),
        ("/analyze", b" " * (MAX_BODY_BYTES + 1), 413, "1,048,576"),
        ("/analyze", iter([b" " * MAX_BODY_BYTES, b"{}"]), 413, "1,048,576"),
        (WEBHOOK, {"message": ["あ"]}, 400, "message must"),
        (WEBHOOK, {"message": "あ", "sender": {}}, 400, "sender must"),
        (WEBHOOK, {"message": "あ", "metadata": "x"}, 400, "metadata must"),
        ("/model/parse", {}, 400, '"text"'),
        ("/model/parse?emulation_mode=wit", {"text": "あ"}, 400, "emulation_mode"),
        ("/nowhere", {}, 404, "Not Found"),
        ("/health", {}, 405, "Not Allowed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_why(client, path, body, status, hint):
    response = client.post(path, content=json.dumps(body) if isinstance(body, dict) else body)
    assert response.status_code == status
    assert hint in response.json()["error"]
    assert client.get("/conversations/u").status_code == 404


def test_failures_keep_their_causes_for_the_log(client, bot, monkeypatch, caplog):
    failed_action = say(client, "壊して")
    monkeypatch.setattr(bot, "parse", lambda text: {}["secret bug"])
    bug = client.post("/model/parse", json={"text": "あ"})
    assert (failed_action.status_code, bug.status_code, list(bug.json())) == (200, 500, ["error"])
    assert "secret" not in failed_action.text + bug.text
    assert "secret detail" in caplog.text and "secret bug" in caplog.text


def test_an_outage_is_a_503_and_passes(client, bot, monkeypatch, caplog):
    def fail(*_):
        raise StoreError("the store /srv/bot.db is full")

    with monkeypatch.context() as patch:
        patch.setattr(bot.store, "_commit", fail)
        patch.setattr(bot.store, "check", fail)
        responses = [say(client, "数えて"), client.post(WEBHOOK, json={"message": "あ"}), client.get("/health")]
    assert {(response.status_code, response.headers["retry-after"]) for response in responses} == {(503, "1")}
    assert "is full" in responses[0].json()["error"] and "/srv" not in responses[2].text
    assert caplog.text.count("is full") == 1
    assert say(client, "数えて").json()["text"] == "1"


def test_metrics_count_and_no_client_can_add_a_series(client):
    def series_after(name):
        for text in ("数えて", "ヌペロッタ", "壊して"):
            say(client, text, name, message_id=text)
        say(client, "数えて", name, message_id="数えて")
        client.get(f"/conversations/{name}")
        client.request(name.upper(), f"/{name}")
        client.get("/metrics")
        return client.get("/metrics").text

    first, second = series_after("a"), series_after("b")
    assert first.count("\n") == second.count("\n")
    for outcome in ("rule", "fallback", "error", "retry"):
        assert metric(second, f'dialog_nlu_turns_total{{outcome="{outcome}"}}') == 2
    assert metric(second, 'dialog_nlu_requests_total{route="/reply",status="200"}') == 8
    assert metric(second, 'dialog_nlu_requests_total{route="other",status="404"}') == 2
    assert metric(second, "dialog_nlu_unknown_words_total") == 2


def test_openapi_describes_the_real_answers(client):
    document = client.get("/openapi.json").json()
    for schema in document["components"]["schemas"].values():
        schema.setdefault("additionalProperties", False)
    calls = [
        ("post", "/reply", {"conversation": "{conversation}", "text": "ヌペロッタを2個食べた", "explain": True}),
        ("post", "/reply", {"conversation": "u", "text": "メニュー"}),
        ("post", "/analyze", {"text": "ヌペロッタが好き", "explain": True}),
        ("post", WEBHOOK, {"message": "案内"}),
        ("post", "/model/parse", {"text": '/order{"size": "L"}'}),
        ("get", "/conversations/{conversation}", None),
        ("get", "/health", None),
    ]
    for method, path, body in calls:
        schema = document["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(client.request(method, path, json=body).json(), document | schema)


@pytest.mark.parametrize("path", PAGES)
def test_pages_load_nothing_from_elsewhere(client, path):
    response = client.get(path)
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert not re.search(r"https?://|[\"'(]//", response.text)
