"""The page in headless Chromium."""

import shutil

import pytest

from tests.http_server import HttpServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

_OFFLINE = ("--disable-quic", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


@pytest.fixture(scope="module")
def server(bot_folder):
    with HttpServer(bot_folder) as running:
        yield running


@pytest.fixture(scope="module")
def locked_server(bot_folder):
    with HttpServer(bot_folder, DIALOG_NLU_TOKEN="the-token") as running:
        yield running


@pytest.fixture
def page(browser, server):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    page.goto(server.url)
    yield page
    page.close()
    assert not faults


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def test_a_chat_with_its_analysis_and_buttons(page):
    say(page, "昨日マリトッツォを食べた")
    expect(page.locator(".bot")).to_have_text("マリトッツォ、いいですね。")
    unknown = page.locator("tr.unknown td")
    expect(unknown).to_contain_text(["マリトッツォ", "a kind of", "food 食べ物", "%", "similarity 0."])
    expect(page.locator("tr", has_text="verb 食べる")).to_contain_text("-v")
    say(page, "メニュー")
    page.get_by_role("button", name="大盛り").click()
    expect(page.locator(".bot").last).to_have_text("Lですね。")
    page.locator(".user").first.click()
    expect(unknown.first).to_contain_text("マリトッツォ")


def test_a_new_conversation_starts_afresh(page):
    say(page, "数えて")
    say(page, "数えて")
    expect(page.locator(".bot")).to_have_text(["1", "2"])
    page.get_by_role("button", name="New conversation").click()
    say(page, "数えて")
    expect(page.locator(".bot")).to_have_text(["1"])


def test_enter_does_not_send_while_composing(page):
    field, input_method = page.get_by_label("Message"), page.context.new_cdp_session(page)
    field.focus()
    input_method.send("Input.imeSetComposition", {"text": "かぞえて", "selectionStart": 4, "selectionEnd": 4})
    input_method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    assert field.input_value() == "かぞえて"
    input_method.send("Input.insertText", {"text": "数えて"})
    # What Safari sends for the Enter that ends a composition.
    input_method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    assert (field.input_value(), page.locator(".user").count()) == ("数えて", 0)
    page.keyboard.press("Enter")
    expect(page.locator("#log > *")).to_have_text(["数えて", "1"])


def test_markup_stays_text(page):
    markup = "<script>document.title='x'</script><img src=x onerror=\"document.title='x'\">"
    say(page, markup)
    expect(page.locator("#log > *")).to_have_text([markup] * 3)
    assert (page.title(), page.locator("main script, main img").count()) == ("dialog-nlu", 0)


def test_a_message_whose_answer_was_lost_counts_once(page):
    page.route("**/reply", lambda route: (route.fetch(), route.abort()), times=1)
    say(page, "数えて")
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")
    page.keyboard.press("Enter")
    expect(page.locator("#log > *")).to_have_text(["数えて", "1"])


def test_the_page_asks_for_the_token(page, locked_server):
    page.goto(locked_server.url)
    say(page, "数えて")
    page.get_by_label("Token").fill("the-token")
    page.keyboard.press("Enter")
    expect(page.locator("#log > *")).to_have_text(["数えて", "1"])


def test_a_page_of_another_origin_cannot_drive_the_bot(page, server, locked_server):
    page.goto(f"{locked_server.url}/health")
    options = {"method": "POST", "mode": "no-cors", "body": '{"conversation": "victim", "text": "数えて"}'}
    page.evaluate("([url, options]) => fetch(url, options)", [f"{server.url}/reply", options])
    assert 'route="/reply",status="403"' in server.client.get("/metrics").text
    assert server.client.get("/conversations/victim").status_code == 404


def test_the_reference_lists_the_routes(page):
    page.get_by_role("link", name="API").click()
    expect(page.locator("section", has_text="POST /reply")).to_contain_text("message_id?")
