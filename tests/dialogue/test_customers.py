"""Ways of speaking that real customers have, and that a form must not misread."""

import pytest

BOT = """
format: 1
categories:
  pasta: {like: food, words: [カルボナーラ, ペペロンチーノ]}
rules:
  - {id: book, when: 予約, goto: booking}
  - {id: undo, when: 予約をキャンセル, say: 取消}
  - {id: note, when: 伝言, goto: note}
  - {id: parking, when: 駐車場, say: あります}
  - {id: price, when: "{x:food}はいくら", say: 千円}
  - {id: have, when: "{x:pasta|food}がある", say: "{x.category}"}
forms:
  booking:
    slots:
      date: {type: date, ask: いつ？, label: 日にち, reject: {if: date.weekday == "火", say: 休み}}
      people: {type: "number:人", ask: 何名？}
      name: {type: person_name, ask: お名前は？, label: 名前}
      dishes: {type: food+, optional: true}
      time: {type: time, optional: true}
    confirm: よろしい？
    say: "{dishes or 「なし」}"
  note:
    slots:
      date: {type: date, ask: いつ？, label: 日にち}
      message: {type: text, ask: 内容は？}
      dishes: {type: food+, optional: true}
    confirm: よろしい？
    say: 了解
"""
ASKS_NAME = "明日2人で予約"


@pytest.mark.parametrize(
    ("texts", "slot", "value"),
    [
        (f"{ASKS_NAME}|えっと、高橋で", "name", "高橋"),
        (f"{ASKS_NAME}|さとうです", "name", "さとう"),
        (f"{ASKS_NAME}|いとう", "name", "いとう"),
        (f"{ASKS_NAME}|私は林です", "name", "林"),
        (f"{ASKS_NAME}|John Smith", "name", "John Smith"),
        (f"{ASKS_NAME}|山田さんで", "name", "山田"),
        (f"{ASKS_NAME}|サクラ商事の佐藤です", "name", "佐藤"),
        (f"{ASKS_NAME}|山田|名前は山田じゃなくて山口です", "name", "山口"),
        ("予約したい田中と申します", "name", "田中"),
        ("予約お願いします。名前は、ヌペロッタです", "name", "ヌペロッタ"),
        ("田中さんの紹介で予約したい", "name", None),
        *(
            (f"{ASKS_NAME}|{text}", "name", None)
            for text in "はい いいえ わからない なんで？ あああ 駐車場 秘密".split()
        ),
        ("大人2人と子供1人で予約", "people", 3),
        ("4人で予約、うち子供1人", "people", 4),
        ("3、4人で予約", "people", None),
        ("明日か明後日に予約", "date", None),
        ("来週の火曜に予約|じゃあ水曜で", "date", "2027-01-13"),
        ("2月3日に予約|やっぱり5日", "date", "2027-02-05"),
        ("来週の金曜に予約|やっぱり明日", "date", "2027-01-07"),
        ("明日、佐々木で予約できますか？", "name", "佐々木"),
        ("19時に予約|30分遅らせて", "time", "19:30"),
        ("9時に予約|1時間早めてもらえますか", "time", "08:00"),
        ("明日の予約|1日遅らせて", "date", "2027-01-08"),
        ("明日の予約|1週間延ばして", "date", "2027-01-14"),
        ("明日の予約|1日ずらして", "date", "2027-01-07"),
        ("5人で予約|子供が1人います", "people", 5),
        (f"{ASKS_NAME}|山田|日にちはそのままで", "date", "2027-01-07"),
        (f"{ASKS_NAME}|山田|明日じゃないです", "date", None),
        ("明日の伝言|さとうです", "message", "さとう"),
        ("明日の伝言|日にちを変えたい", "message", None),
        ("明日の伝言|やっぱり明後日で", "message", None),
    ],
)
def test_what_a_slot_takes(talk, texts, slot, value):
    taken = talk(texts).slots.get(slot)
    assert (taken and taken.value) == value


@pytest.mark.parametrize(
    ("texts", "reply"),
    [
        ("予約|カルボナーラはいくら？", "千円\nいつ？"),
        (f"{ASKS_NAME}|山田|寿司と天ぷらも|それでお願いします", "寿司、天ぷら"),
        (f"{ASKS_NAME}|山田|寿司と天ぷらも|やっぱり寿司はいらない|はい", "天ぷら"),
        ("予約|やっぱり予約しません", "わかりました。取りやめます。"),
        ("予約|予約はいらないです", "わかりました。取りやめます。"),
        ("予約|予約できませんか", "いつ？"),
        ("予約|予約しないと入れないですよね", "すみません、よく分かりませんでした。\nいつ？"),
        ("予約キャンセルしたいんですけど", "取消"),
        ("カルボナーラありませんか", "pasta"),
        ("ナポリタンはありますか", "pasta"),
        ("カルボナーラはありません", "すみません、よく分かりませんでした。"),
    ],
)
def test_what_the_bot_says(talk, texts, reply):
    assert talk(texts).text == reply
