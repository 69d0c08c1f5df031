"""What a form does with utterances that are no plain answer."""

import pytest

BOT = """
format: 1
rules:
  - {when: 予約, goto: booking}
  - {when: 受診, goto: visit}
  - {when: 発送, goto: parcel}
  - {when: 宿泊, goto: stay}
  - {when: 欠席, goto: absence}
  - {id: details, slots: {date: date, people: "number:人"}, if: date and people and state == "start", goto: booking}
forms:
  booking:
    slots:
      date: {type: date, ask: いつ？, reject: {if: date < today, say: 過去です。}}
      time: {type: time, ask: 何時？, label: 時間}
      people: {type: "number:人", ask: 何名？}
      dishes: {type: food+, optional: true}
      bottles: {type: "number:本", optional: true}
    confirm: よろしい？
    say: 承りました。
  visit:
    slots:
      first: {type: yes_no, ask: 初めてですか？}
      drink: {type: drink, ask: お飲み物は？, optional: true, label: 飲み物}
      car: {type: yes_no, ask: 駐車場を利用しますか？}
      symptom: {type: text, ask: 症状は？, label: 症状}
      date: {type: date, optional: true}
    confirm: よろしい？
    say: 承りました。
  parcel:
    slots:
      from: {type: place, ask: どこから？, when: "{from:place}から"}
      to: {type: place, ask: どこへ？, when: "{to:place}(へ|まで)"}
      item: {type: food, ask: 何を？, label: お菓子}
    rules: [{when: 最初から, say: できません。}]
    say: 承りました。
  stay:
    slots:
      kids: {type: "number:人", ask: 子供は何名？}
      breakfast: {type: yes_no, ask: 朝食はお付けしますか？}
      allergy: {type: food+, ask: アレルギーは？, optional: true}
      arrival: {type: datetime, ask: ご到着は？}
    confirm: よろしい？
    say: 承りました。
  absence:
    slots:
      date: {type: date, ask: いつ休みますか？}
      back: {type: yes_no, ask: 午後は戻りますか？}
    say: 承りました。
"""
FULL = "明日19時に4人で予約、寿司とサラダも"
HELD = {"date": "2027-01-07", "time": "19:00", "people": 4, "dishes": ["寿司", "サラダ"]}
ASKS_CAR = "受診|はい|水"


def values(reply):
    return {name: [s.value for s in v] if isinstance(v, list) else v.value for name, v in reply.slots.items()}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        *(
            (text, {})
            for text in """
                1人は子供です 子供は1人です 1人遅れてきます 9時には帰ります 昨日も行きました 前回は2人でした
                エビは食べられません エビとカニが苦手です 2時間くらいいます 時間に遅れるかもしれません
                時間は大丈夫です 食事が楽しみ はい、個室でお願いします ちょっと待って
                来週また来ます 来週も来ます 来週にしないで 来週は無理 先週でした 今週にして 夜にして
            """.split()
        ),
        *((text, {"time": "20:00"}) for text in "20時で 20時に伺います 20時からでもいいですか".split()),
        *((text, {"people": 5}) for text in "あ、5人でした 5人になりました あと1人来ます 子供が1人増えます".split()),
        *((text, {"people": 3}) for text in "1人キャンセルで 1人来れなくなりました".split()),
        *((text, {"date": None}) for text in "明日は無理になった やっぱり明日はやめます".split()),
        *((text, {"time": None}) for text in "明日の19時は無理です 時間が違います".split()),
        *(
            (text, {"date": None})
            for text in """
                来週にして はい、来週で 来月に変更 3月がいい 別の日にして 来週は空いてますか 来週の夜にして
            """.split()
        ),
        *((text, {"time": None}) for text in "午前中にして もっと遅い時間で".split()),
        *(
            (text, {"date": "2027-01-14"})
            for text in """
                来週にして|木曜で 来週の同じ曜日で 来週は木曜で 明日は無理なので来週で|木曜 再来週じゃなくて来週|14日
            """.split()
        ),
        *((text, {"date": "2027-02-07"}) for text in "来月にして|7日 来月の同じ日に".split()),
        ("来週にして、3人で|木曜", {"date": "2027-01-14", "people": 3}),
        ("20時か21時で", {"time": None}),
        ("翌日にして", {"date": "2027-01-08"}),
        ("やっぱりサラダはやめます", {"dishes": ["寿司"]}),
        ("サラダはやめてピザに", {"dishes": ["寿司", "ピザ"]}),
        ("サラダはいらないから3人で", {"dishes": ["寿司"], "people": 3}),
        ("あとピザ", {"dishes": ["寿司", "サラダ", "ピザ"]}),
        ("やっぱりピザで", {"dishes": ["ピザ"]}),
        ("寿司だけで", {"dishes": ["寿司"]}),
        ("戻る", {"people": None}),
        ("最初からやり直したい", dict.fromkeys(HELD)),
    ],
)
def test_what_a_remark_changes_at_the_confirmation(talk, text, changes):
    reply = talk(f"{FULL}|{text}")
    assert (reply.state, values(reply)) == ("booking", {k: v for k, v in (HELD | changes).items() if v is not None})


@pytest.mark.parametrize(
    ("texts", "slot", "value"),
    [
        *(
            (f"予約|{text}", "date", "2027-01-08")
            for text in """
                明日は無理なので明後日で 明日は仕事があるので金曜で 明日は不在なので明後日は空いてますか
                明後日は無理ですか？ 明後日しか空いてない 明後日は問題ないです 明後日は予定が空いてます
                明後日は都合がいいです 明後日の予定です 明後日は誕生日なんです
            """.split()
        ),
        *((f"予約|{text}", "date", None) for text in "明日はちょっと 火曜以外なら 明日は都合が悪い".split()),
        ("明日は無理なので明後日に2名で", "date", "2027-01-08"),
        ("昨日から熱があるので明日予約したい", "date", "2027-01-07"),
        ("予約、今日チラシが入ってました", "date", None),
        ("明日予約したかったんですが", "date", "2027-01-07"),
        ("予約|来週の火曜は無理なので水曜で", "date", "2027-01-13"),
        ("来週予約したい|金曜", "date", "2027-01-15"),
        ("来週予約したい|明日", "date", "2027-01-07"),
        ("今週予約したい|月曜", "date", "2027-01-11"),
        ("来週旅行に行くので金曜に予約したい", "date", "2027-01-08"),
        ("3月に結婚するので予約したい|金曜", "date", "2027-01-08"),
        ("欠席|先週|金曜", "date", "2027-01-01"),
        ("明日の夜に予約|7時", "time", "19:00"),
        ("明日の夜に予約|朝7時", "time", "07:00"),
        ("明後日の15時に宿泊|0|はい|なし|来週にして|木曜の15時", "arrival", "2027-01-14T15:00"),
        ("明後日の15時に宿泊|0|はい|なし|来週にして|15時", "arrival", None),
        ("明日の受診|はい|水|はい|来週で終わる薬があります", "date", "2027-01-07"),
        ("明日の受診|はい|水|はい|やっぱり来週にして", "symptom", None),
        ("宿泊|子供はいません", "kids", 0),
        ("宿泊|0|付けてください", "breakfast", "はい"),
        ("宿泊|0|朝食付きで", "breakfast", "はい"),
        ("宿泊|0|朝食はお願いします", "allergy", None),
        ("宿泊|0|はい|なし", "allergy", None),
        ("宿泊|0|はい|エビは食べられません", "allergy", ["エビ"]),
        ("宿泊|0|はい|なし|明日の13時は無理なので14時で", "arrival", "2027-01-07T14:00"),
        ("明後日の15時に宿泊|やっぱり16時で", "arrival", "2027-01-08T16:00"),
        ("欠席|明日は行けません", "date", "2027-01-07"),
        ("明日予約|18時に仕事が終わるので19時で", "time", "19:00"),
        ("予約|前回と同じ4人で", "people", 4),
        ("子供2人連れて4人で予約", "people", 4),
        ("子供3人で予約", "people", 3),
        ("大人2人と子供1人で予約", "people", 3),
        ("2.5人で予約", "people", None),
        ("発送|大阪まで|東京", "to", "大阪"),
        ("発送|大阪まで|東京", "from", "東京"),
        ("寿司を2つとピザを1つ発送", "item", None),
        ("お菓子を発送", "item", None),
        *((f"受診|{text}", "first", "はい") for text in "初めてです はじめてです いいえ|やっぱり初めてです".split()),
        *((f"受診|{text}", "first", "いいえ") for text in "初めてじゃないです 初めてではありません".split()),
        *((f"受診|{text}", "first", None) for text in "初めてかも 間違えた 初めてですか？".split()),
        *((f"{ASKS_CAR}|{text}", "car", "はい") for text in "利用します します 駐車場をお願いします".split()),
        *(
            (f"{ASKS_CAR}|{text}", "car", "いいえ")
            for text in "しません 利用しないです やめておきます 駐車場はやめます はい|頭痛|駐車場はやめます".split()
        ),
        *((f"{ASKS_CAR}|{text}", "car", "はい") for text in "使います 駐車場はいります".split()),
        *(
            (f"{ASKS_CAR}|{text}", "car", "いいえ")
            for text in "駐車場は使いません 駐車場とかはいりません 特にはいらないです".split()
        ),
        (f"{ASKS_CAR}|電車を使います", "car", None),
        (f"{ASKS_CAR}|駐車場はいいです", "car", None),
        *(
            (f"明日の受診|はい|水|はい|{text}", slot, value)
            for text in (
                "昨日から咳が増えた",
                "飲み物を変えると痛い",
                "やっぱり金曜から薬を追加してもらった方が安心です",
            )
            for slot, value in (("symptom", text), ("date", "2027-01-07"), ("drink", "水"))
        ),
        *(
            (f"明日の受診|はい|水|はい|{text}", "date", "2027-01-08")
            for text in ("すみません、やっぱり明後日に変更してもらえますか", "明日じゃなくて金曜の方がいいです")
        ),
        ("明日欠席|戻ります", "back", "はい"),
        (f"{ASKS_CAR}|はい|最初から痛かった", "symptom", "最初から痛かった"),
        (f"{ASKS_CAR}|はい|頭痛|症状は腹痛です", "symptom", "腹痛"),
        (f"{ASKS_CAR}|はい|頭痛|症状は合ってます", "symptom", "頭痛"),
    ],
)
def test_what_a_slot_takes(talk, texts, slot, value):
    assert values(talk(texts)).get(slot) == value


@pytest.mark.parametrize(
    ("texts", "reply"),
    [
        *(
            (f"明日予約|{text}", "いつ？")
            for text in "戻る もどる 前に戻って 一つ前の質問に戻りたいです 間違えた すみません、戻ってください".split()
        ),
        *(
            (f"明日19時に予約|{text}", "最初からやり直します。\nいつ？")
            for text in "最初から やり直し はじめからお願いします 最初に戻る 間違えたのでやり直したい リセット".split()
        ),
        *((f"明日予約|{text}", "何時？") for text in "うーん え？ ちょっと待ってください もう一回言って".split()),
        *(
            (f"受診|はい|{text}", "駐車場を利用しますか？")
            for text in "いらない 特にないです スキップ 大丈夫です やっぱりいらない 飲み物はなしで /deny".split()
        ),
        *(
            (f"{FULL}|{text}", "承りました。")
            for text in """
                はい、その内容で予約してください はい、その日程で はい、楽しみにしています OKです、明日伺います
            """.split()
        ),
        ("予約|戻る", "いつ？"),
        ("明日4人で予約|19時|戻る", "何時？"),
        (f"{FULL}|戻る|戻る", "何時？"),
        ("受診|はい|なし|戻る", "お飲み物は？"),
        ("受診|はい|なし|はい|頭痛|飲み物を変更", "お飲み物は？"),
        ("受診|はい|なし|最初から|はい", "お飲み物は？"),
        ("受診|はい|キャンセル", "わかりました。取りやめます。"),
        (f"{ASKS_CAR}|やめる", "わかりました。取りやめます。"),
        (f"{FULL}|明日の予約をキャンセル", "わかりました。取りやめます。"),
        (f"{ASKS_CAR}|はい|戻る", "駐車場を利用しますか？"),
        ("発送|最初から", "できません。\nどこから？"),
        ("予約|明日か明後日", "どれか一つに決めていただけますか。\nいつ？"),
        ("予約|来週", "どれか一つに決めていただけますか。\nいつ？"),
        (f"{FULL}|来週にして", "いつ？"),
        ("昨日から熱があるので予約", "いつ？"),
        ("予約|昨日", "過去です。\nいつ？"),
    ],
)
def test_what_the_bot_says(talk, texts, reply):
    assert talk(texts).text == reply
