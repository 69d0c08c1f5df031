"""No test here opens a socket: the addresses are only written into the ASGI scope."""

import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from dialog_nlu import InputError
from dialog_nlu.server import create_app

TOKEN = "s3cret+/="
SITE = "https://shop.example"
BODY = {"conversation": "u", "text": "数えて"}
GUARDED = [
    ("POST", "/reply"),
    ("POST", "/analyze"),
    ("POST", "/webhooks/rest/webhook"),
    ("POST", "/model/parse"),
    ("GET", "/conversations/u"),
    ("DELETE", "/conversations/u"),
    ("GET", "/metrics"),
    ("GET", "/conversations/health"),
    ("GET", "/static/chat.js/x"),
]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "127.0.0.1:5005"},
        {"Host": "[::1]:5005"},
        {"Host": "LOCALHOST"},
        {"Origin": "http://localhost:5005"},
        {"Origin": "http://localhost:5005", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_this_machine_needs_no_token(client, headers):
    assert client.post("/reply", json=BODY, headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": SITE, "Content-Type": "text/plain"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example:5005", "Origin": "http://rebound.example:5005", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Host": ""},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=192.0.2.1"},
    ],
)
def test_other_sites_and_proxies_are_refused(client, bot, headers):
    for method, path in GUARDED:
        response = client.request(method, path, json=BODY, headers=headers)
        assert (path, response.status_code) == (path, 403)
        assert "access-control-allow-origin" not in response.headers
    assert bot.conversation("u") is None


def test_a_link_from_another_site_opens_the_page_but_a_rebound_name_does_not(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200
    assert client.get("/", headers={"Host": "rebound.example"}).status_code == 403


@pytest.mark.parametrize(("url", "peer"), [("http://192.0.2.1", "127.0.0.1"), ("http://127.0.0.1", "192.0.2.2")])
def test_any_other_address_needs_a_token_however_the_app_is_run(connect, url, peer):
    headers = {"Host": "localhost", "Authorization": f"Bearer {TOKEN}"}
    refused = connect(url, peer).post("/reply", json=BODY, headers=headers)
    assert refused.status_code == 403 and "DIALOG_NLU_TOKEN" in refused.json()["error"]
    assert connect(url, peer, token=TOKEN).post("/reply", json=BODY, headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("query", "authorization", "status"),
    [
        ("", f"Bearer {TOKEN}", 200),
        ("", f"bearer {TOKEN}", 200),
        (f"?token={TOKEN}", "", 200),
        ("?a=1&token=s3cret%2B%2F%3D", "", 200),
        ("?token=", "Bearer", 401),
        ("?token=%ff", b"Bearer \xff", 401),
        (f"?token={TOKEN}x", f"Bearer {TOKEN[:-1]}", 401),
    ],
)
def test_the_token(connect, query, authorization, status):
    response = connect(token=TOKEN).post(f"/reply{query}", json=BODY, headers={"Authorization": authorization})
    assert response.status_code == status


def test_a_token_from_the_environment_guards_all_that_holds_data(connect, monkeypatch):
    monkeypatch.setenv("DIALOG_NLU_TOKEN", TOKEN)
    client = connect()
    assert {client.request(method, path, json=BODY).status_code for method, path in GUARDED} == {401}
    assert {client.get(path).status_code for path in ("/", "/docs", "/health", "/openapi.json")} == {200}
    assert "bearer" in client.get("/openapi.json").json()["components"]["securitySchemes"]


def test_cors_admits_the_named_origin_alone(connect):
    client = connect(cors=["https://Shop.example:443/"])
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    assert client.options("/reply", headers={"Origin": SITE, **asking}).status_code == 200
    for body, status in ((BODY, 200), ({}, 400)):
        response = client.post("/reply", json=body, headers={"Origin": SITE, "Sec-Fetch-Site": "cross-site"})
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (status, SITE)
    assert client.post("/reply", json=BODY, headers={"Origin": "https://other.example"}).status_code == 403


@pytest.mark.parametrize(
    "options",
    [{"cors": ["*"]}, {"cors": ["shop.example"]}, {"cors": [f"{SITE}/chat"]}, {"token": ""}, {"token": "a b"}],
)
def test_unsafe_or_useless_settings_are_refused(bot, options):
    with pytest.raises(InputError):
        create_app(bot, **options)


def test_a_mounted_app_keeps_its_guard(bot):
    outer = FastAPI()
    outer.mount("/guarded", create_app(bot, token=TOKEN))
    outer.mount("/inside", create_app(bot, behind_auth=True))
    client = TestClient(outer, SITE)
    assert client.get("/guarded/health").status_code == 200
    assert client.post("/guarded/reply", json=BODY).status_code == 401
    assert client.post(f"/guarded/reply?token={TOKEN}", json=BODY).json()["text"] == "1"
    assert client.post("/inside/reply", json=BODY, headers={"Origin": SITE}).json()["text"] == "2"
    assert client.post("/inside/reply", json=BODY, headers={"Origin": "https://other.example"}).status_code == 403
