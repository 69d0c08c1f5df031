# yaml-language-server: $schema=bot.schema.json
format: 1
fallback: すみません、分かりませんでした。「予約したい」のように話しかけてください。

rules:
  - id: greet
    when: [こんにちは, こんばんは, おはよう]
    say: こんにちは。最近、何を食べましたか？

  # This also takes dishes that no dictionary has.
  - id: ate
    when: "{dish:food}を食べた"
    say: "{dish}、おいしそうですね。"
    samples: 昨日ラーメン食べたよ

  - id: book
    when: 予約
    goto: booking
    samples: 明日2人で予約したい

forms:
  booking:
    slots:
      date: {type: date, ask: 何日にしますか？}
      people: {type: "number:人", ask: 何名様ですか？}
    confirm: "{date}に{people}名様でよろしいですか？"
    say: ご予約を承りました。
