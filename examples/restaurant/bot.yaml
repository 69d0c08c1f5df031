# An Italian restaurant: bookings in SQLite, and questions about dishes that are on the menu or not.
format: 1
include: [menu.yaml, booking.yaml]

fallback:
  say: すみません、よく分かりませんでした。ご予約、メニュー、営業時間についてお答えできます。
  buttons: [予約する, メニュー, 営業時間]

rules:
  - id: greet
    when: [こんにちは, こんばんは, おはよう, もしもし]
    say: いらっしゃいませ。トラットリア・ソーレです。
    buttons: [予約する, メニュー, 営業時間]

  - id: hours
    when: [営業時間, 何時まで, 何時から, 定休日, ラストオーダー, 休み <question>]
    samples: [何時までやってますか, お休みはいつですか]
    say: 営業は17時から23時まで、定休日は火曜です。

  - id: access
    when: [場所, 住所, アクセス, 最寄り, 駐車場]
    say: 駅の東口から歩いて3分です。駐車場はございません。

  - id: thanks
    when: ありがとう
    say: [こちらこそ、ありがとうございます。, どういたしまして。]
