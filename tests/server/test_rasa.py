import json

import pytest

from dialog_nlu import Bot

WEBHOOK = "/webhooks/rest/webhook"
MENU = {"text": "サイズは？", "buttons": [{"title": "大盛り", "payload": '/order{"size": "L"}'}]}


@pytest.mark.parametrize(
    ("body", "recipient", "messages"),
    [
        ({"sender": "u", "message": "メニュー", "input_channel": "web"}, "u", [MENU]),
        ({"message": "数えて", "metadata": None}, "default", [{"text": "1"}]),
        ({"sender": 7, "message": ' /order{"size": "L"} '}, "7", [{"text": "Lですね。"}]),
        ({"sender": None, "message": '/order{"size": "XXL"}'}, "default", [{"text": "なるほど。"}]),
        ({"message": "どこから", "metadata": {"channel": "LINE"}}, "default", [{"text": "LINE"}]),
        ({"message": "案内"}, "default", [{"text": "一つ目"}, {"text": "二つ目"}, {"custom": {"handoff": True}}]),
        ({"message": ""}, None, []),
        ({"message": " \n"}, None, []),
        ({}, None, []),
    ],
)
def test_the_webhook(client, body, recipient, messages):
    expected = [{"recipient_id": recipient, **message} for message in messages]
    assert client.post(WEBHOOK, json=body).json() == expected
    streamed = client.post(WEBHOOK + "?stream=true&token=", json=body)
    lines = [json.loads(line) for line in streamed.text.splitlines()]
    assert [list(line) for line in lines] == [list(message) for message in expected]


def test_a_message_id_in_metadata_and_restart(client):
    def texts(message, message_id=None):
        # As `curl -d` sends it.
        body = json.dumps({"message": message, "metadata": {"message_id": message_id}})
        response = client.post(WEBHOOK, content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})
        return [message["text"] for message in response.json()]

    assert [texts("数えて", number) for number in (1, 2, 2, None)] == [["1"], ["2"], ["2"], ["3"]]
    assert (texts("/restart"), texts("数えて")) == ([], ["1"])


def test_parsing(connect, tmp_path):
    (tmp_path / "bot.yaml").write_text("format: 1\n")
    (tmp_path / "nlu.yml").write_text(
        "nlu:\n- intent: greet\n  examples: |\n    - こんにちは\n    - おはよう\n"
        "- intent: order\n  examples: |\n    - [ピザ](dish)をください\n    - [うどん](dish)をください\n",
        "utf-8",
    )
    client = connect(bot=Bot.load(tmp_path))
    result = client.post("/model/parse", json={"text": "ピザをください", "message_id": "1"}).json()
    assert result["intent"] == result["intent_ranking"][0] and result["intent"]["name"] == "order"
    assert [(e["entity"], e["start"], e["end"], e["value"]) for e in result["entities"]] == [("dish", 0, 2, "ピザ")]
    assert client.get("/webhooks/rest/").json() == {"status": "ok"}
