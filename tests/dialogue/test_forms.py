import pytest

from dialog_nlu import Bot

BOT = """
format: 1
fallback: ？
rules:
  - {id: book, when: 予約, intent: book, goto: booking}
  - {id: hours, when: 何時まで, say: 22時までです。}
  - {id: parking, when: 駐車場, say: あります。}
  - {id: trip, when: 切符, goto: trip}
  - {id: entry, when: 入場, goto: entry}
  - {id: note, when: 伝言, goto: note}
  - {id: order, when: 注文, goto: order}
  - {id: operator, when: オペレーター, priority: 1, say: 代わります。, goto: human}
  - id: map
    when: 地図
    say: 送りますか？
    next: [{intent: affirm, say: 送りました。}]
states:
  human:
forms:
  booking:
    slots:
      date:
        type: date
        ask: いつ？
        label: 日付
        reject: {if: date.weekday == "水", say: 定休日です。}
      time:
        type: time
        ask: 何時？
        label: 時間
        reject:
          - {if: date.weekday == "日" and time > "20:00", say: 日曜は20時まで。}
          - {if: time < "11:00", say: 11時からです。}
      people:
        type: number:人
        ask: 何名？
        reject: {if: not 1 <= people <= 8, say: 8名まで。}
    confirm: "{date} {time} {people}名？"
    do: reserve
    cases: [{if: full, say: 満席です。, ask: time}]
    say: "{number}番です。"
  trip:
    slots:
      from: {type: place, ask: どこから？, when: "{from:place}から"}
      to: {type: place, ask: どこまで？, when: ["{to:place}まで", "{to:place}に行く"]}
    confirm: "{from}→{to}？"
    say: 発券しました。
  entry:
    slots:
      adults: {type: "number:人", ask: 大人は？, label: 大人}
      children: {type: "number:人", ask: 子供は？, label: 子供}
    say: "{adults}+{children}"
  note:
    slots:
      name: {type: text, ask: お名前は？}
      people: {type: "number:人", ask: 何名？}
      message: {type: text, ask: 内容は？}
    say: "{name}/{people}/{message}"
  order:
    slots:
      dishes: {type: food+, ask: 何を？}
      deliver: {type: yes_no, ask: 配達？}
      town: {type: place, ask: どちらへ？, if: deliver == "はい"}
      day: {type: date, optional: true}
    say: '{dishes}/{town or "店頭"}/{day or "すぐ"}'
"""
FULL = "明日19時に2人で予約 > 1月5日 19:00 2名？\n"

SCRIPTS = {
    "asks for what is missing": "予約したい > いつ？\n明日 > 何時？\n19時で > 何名？\n"
    "3 > 1月5日 19:00 3名？\nはい > 7番です。",
    "any order": "予約 > いつ？\nふたりで19時 > いつ？\n明日でお願いします > 1月5日 19:00 2名？",
    "a bare number fills only the asked slot": "予約 > いつ？\n"
    "たぶん100 > すみません、よく分かりませんでした。 / いつ？",
    "a correction midway": "2人で予約 > いつ？\nやっぱり4人で > 4人に変更しました。 / いつ？",
    "a denied value": FULL + "2人じゃなくて5人 > 5人に変更しました。 / 1月5日 19:00 5名？",
    "a yes with a change is no yes": FULL + "はい、でも4人で > 4人に変更しました。 / 1月5日 19:00 4名？",
    "a yes that repeats a value": FULL + "はい、2人でお願いします > 7番です。",
    "a yes that repeats the trigger": FULL + "はい、予約してください > 7番です。",
    "a yes that cancels is asked again": FULL
    + "はい、キャンセルで > すみません、よく分かりませんでした。 / 1月5日 19:00 2名？",
    "a no": FULL + "いいえ > どこを変更しますか？\n時間 > 何時？\n18時 > 1月5日 18:00 2名？\nお願いします > 7番です。",
    "a yes after a no is asked again": FULL
    + "いいえ > どこを変更しますか？\n"
    + "はい > すみません、よく分かりませんでした。 / 1月5日 19:00 2名？",
    "an hour that only the evening allows": "明日7時に予約 > 何名？\n2人 > 1月5日 19:00 2名？",
    "a morning stays a morning": "明日予約 > 何時？\n朝7時 > 11時からです。 / 何時？",
    "labels tell values apart": "入場 > 大人は？\n子供は1人で大人は2人 > 2+1",
    "a polite no that sounds like a yes": "ピザを注文 > 配達？\n"
    "大丈夫です > すみません、よく分かりませんでした。 / 配達？",
    "one more, two fewer": FULL
    + "1人増えます > 3人に変更しました。 / 1月5日 19:00 3名？\n"
    + "5人に増えます > 5人に変更しました。 / 1月5日 19:00 5名？\n"
    + "2人減りました > 3人に変更しました。 / 1月5日 19:00 3名？",
    "a corrected hour stays in the evening": "明日22時に予約 > 何名？\n11時にして > 23:00に変更しました。 / 何名？",
    "adding to a list": "ピザを注文 > 配達？\nサラダも > ピザ、サラダに変更しました。 / 配達？",
    "a yes in the question's words": "ピザを注文 > 配達？\n配達でお願いします > どちらへ？",
    "a no in the question's words": "ピザを注文 > 配達？\n配達はいりません > ピザ/店頭/すぐ",
    "a label": FULL + "日付を変更したい > いつ？\n木曜 > 1月7日 19:00 2名？",
    "a rejected value": "20人で予約 > 8名まで。 / いつ？\n明後日 > 定休日です。 / いつ？",
    "a check across slots": "明日21時に2人で予約 > 1月5日 21:00 2名？\n"
    "やっぱり日曜 > 1月10日に変更しました。 / 日曜は20時まで。 / 何時？",
    "cancelling": FULL + "やっぱりやめます > わかりました。取りやめます。\nはい > ？\n予約 > いつ？",
    "cancelling by the trigger's name": "予約 > いつ？\n予約をキャンセルしたい > わかりました。取りやめます。",
    "a digression": "予約 > いつ？\n駐車場はありますか > あります。 / いつ？\n明日 > 何時？",
    "a digression keeps its values to itself": FULL + "金曜は何時までですか？ > 22時までです。 / 1月5日 19:00 2名？",
    "a follow-up inside a form": FULL + "地図がほしい > 送りますか？\nはい > 送りました。 / 1月5日 19:00 2名？",
    "a follow-up passed over": "予約 > いつ？\n地図 > 送りますか？\n明日 > 何時？",
    "a form inside a form": "明日予約 > 何時？\n東京から大阪まで切符 > 東京→大阪？\nはい > 発券しました。 / 何時？",
    "a hand-off ends the form": "予約 > いつ？\nオペレーター > 代わります。\n明日 > ？",
    "a case asks again": "明日12時に2人で予約 > 1月5日 12:00 2名？\nはい > 満席です。 / 何時？\n"
    "13時 > 1月5日 13:00 2名？\nはい > 7番です。",
    "a second booking starts empty": FULL + "はい > 7番です。\n予約 > いつ？",
    "slots of one type": "大阪までの切符 > どこから？\n東京 > 東京→大阪？\n"
    "東京じゃなくて横浜 > 横浜に変更しました。 / 横浜→大阪？",
    "free text": "伝言 > お名前は？\n山田です > 何名？\n3人 > 内容は？\n"
    "1人は駐車場で待ちます > 山田/3/1人は駐車場で待ちます",
    "free text that mentions giving up": "3人で伝言 > お名前は？\n山田 > 内容は？\n酒をやめたい > 山田/3/酒をやめたい",
    "free text and a correction": "3人で伝言 > お名前は？\nやっぱり4人で > 4人に変更しました。 / お名前は？\n"
    "やっぱりやめる > わかりました。取りやめます。",
    "a list, a no and a skipped slot": "注文 > 何を？\nピザとサラダ > 配達？\nいいえ > ピザ、サラダ/店頭/すぐ",
    "a yes and an optional slot": "明日ピザを注文 > 配達？\nはい > どちらへ？\n渋谷 > ピザ/渋谷/1月5日",
    "payloads": '/book{"date": "2027-01-07", "people": 3} > 何時？\n/inform{"time": "19:30"} > 1月7日 19:30 3名？\n'
    "/affirm > 7番です。",
    "payloads are checked": '/book{"date": "猫", "people": 99, "time": {"a": 1}} > 8名まで。 / いつ？',
    "a bad payload does not confirm": FULL
    + '/affirm{"people": "猫"} > すみません、よく分かりませんでした。 / 1月5日 19:00 2名？',
}


def reserve(call):
    return {"full": True} if call.values["time"] == "12:00" else {"number": 7}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    (folder / "bot.yaml").write_text(BOT, encoding="utf-8")
    return Bot.load(folder, actions={"reserve": reserve})


@pytest.mark.parametrize("name", SCRIPTS)
def test_dialogue(loaded, play, name):
    play(loaded.copy(), SCRIPTS[name])


def test_reply_names_the_form_and_its_slots(loaded, play):
    bot = loaded.copy()
    started = play(bot, "明日予約 > 何時？")
    assert (started.rule, started.state, started.slots["date"].value) == ("book", "booking", "2027-01-05")
    answered = play(bot, "19時 > 何名？")
    assert (answered.rule, set(answered.slots)) == ("booking", {"date", "time"})
    assert bot.reply("ふむふむ").rule is None
    assert set(started.slots) == {"date"}


def test_failed_action_leaves_the_form_awaiting_its_yes(loaded, play):
    outcomes = [{"number": 7}, 1]
    bot = loaded.copy(actions={"reserve": lambda call: outcomes.pop()})
    play(bot, FULL + "はい > すみません、エラーが発生しました。もう一度お試しください。\nはい > 7番です。")


def test_forms_that_loop_without_a_question_end_in_the_error_reply(make_bot):
    bot = make_bot("rules: [{when: 開始, goto: f}]\nforms: {f: {slots: {d: {type: date, optional: true}}, goto: f}}")
    reply = bot.reply("開始")
    assert "loop" in reply.error
    assert reply.state == "start"
