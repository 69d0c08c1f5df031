version: "3.1"
nlu:
- intent: order
  examples: |
    - [ラーメン](dish)を注文したい
    - [カレー](dish)をお願いします
    - [ピザ](dish)を届けて
    - [寿司](dish)の出前を頼みたい
    - [ぎょうざ](dish:餃子)をください
- intent: route
  metadata:
    topic: travel
  examples:
  - text: |
      [東京]{"entity": "city", "role": "from"}から[大阪]{"entity": "city", "role": "to"}まで行きたい
    metadata:
      sentiment: neutral
  - text: '[京都]{"entity": "city", "role": "to"}への行き方を教えて'
  - text: '[札幌]{"entity": "city", "role": "from"}から乗ります'
  - text: '[仙台]{"entity": "city", "role": "from"}から[福岡]{"entity": "city", "role": "to"}までの経路'
  - text: '[大阪]{"entity": "city", "role": "to"}まで電車で行きたい'
- intent: track
  examples: |
    - 注文番号[AB-1234](order_id)の荷物はどこですか
    - [XY-9876](order_id)がまだ届きません
    - 配送状況を知りたい
    - 荷物はいつ届きますか
    - [水](day)曜の配達を確認したい
    - [金](day)曜の配達はどうなっていますか
    - [社長][{"entity": "person", "group": "1"}, {"entity": "title"}]あての荷物を追跡して
- synonym: ラーメン
  examples: |
    - 中華そば
- lookup: dish
  examples: |
    - 森のめぐみセット
- regex: order_id
  examples: |
    - [A-Z]{2}-\d{4}
