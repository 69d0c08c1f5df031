# What the user likes. An unsure category falls through to `likes`.
rules:
  - id: likes_food
    priority: 2.3
    when: "{x:food}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。お気に入りの食べ方はありますか？", "{x}、いいですね。どんなところが好きですか？"]
    samples: ラーメンが好き
  - id: likes_drink
    priority: 2.3
    when: "{x:drink}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。どんなときに飲みますか？", "好きな{x}でひと息つく時間、いいですね。"]
    samples: 紅茶が好きです
  - id: likes_animal
    priority: 2.3
    when: "{x:animal}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。どんなところに引かれますか？", "{x}ですか。見ていて飽きなさそうですね。"]
    samples: 猫が大好き
  - id: likes_plant
    priority: 2.3
    when: "{x:plant}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。眺めていると和みそうです。"
    samples: ひまわりが好き
  - id: likes_place
    priority: 2.3
    when: "{x:place}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。おすすめの過ごし方はありますか？", "{x}ですか。お気に入りの場所があるのはいいですね。"]
    samples: 京都が好き
  - id: likes_work
    priority: 2.3
    when: "{x:work}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。いちばんの魅力はどこですか？", "{x}ですか。好きになったきっかけは何でしたか？"]
    samples: アニメが好き
  - id: likes_game
    priority: 2.3
    when: "{x:game}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。時間を忘れて遊んでしまいそうです。"
    samples: 将棋が好き
  - id: likes_sport
    priority: 2.3
    when: "{x:sport}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。するのと見るのと、どちらが多いですか？"
    samples: サッカーが好き
  - id: likes_person
    priority: 2.3
    when: "{x:person}が好き"
    if: x not in vague and x not in family and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。どんなところに引かれますか？"
    samples: 大谷翔平が好き
  - id: likes_organization
    priority: 2.3
    when: "{x:organization}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。好きになって長いんですか？"
    samples: 任天堂が好き
  - id: likes_vehicle
    priority: 2.3
    when: "{x:vehicle}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。乗ると気分が上がりそうです。"
    samples: バイクが好き
  - id: likes_clothing
    priority: 2.3
    when: "{x:clothing}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。選ぶときのこだわりはありますか？"
    samples: スニーカーが好き
  - id: likes_device
    priority: 2.3
    when: "{x:device}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。こだわりがありそうです。"
    samples: カメラが好き
  - id: likes_event
    priority: 2.3
    when: "{x:event}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。あの雰囲気は特別ですよね。"
    samples: 夏祭りが好き
  - id: likes_time
    priority: 2.3
    when: "{x:時}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: "{x}が好きなんですね。どんなふうに過ごすのが好きですか？"
    samples: 秋が好き
  - id: likes_activity
    priority: 2.3
    when: "{x:activity}が好き"
    if: x not in vague and confidence > 0.6
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。いい気分転換になりそうです。", "{x}ですか。楽しめることがあるのはいいですね。"]
    samples: キャンプが好き
  - id: likes
    priority: 2.3
    when: "{x}が好き"
    if: x not in vague and x not in family and x.category != "person"
    set: {favourite: "{x}"}
    say: ["{x}が好きなんですね。どんなところが好きですか？", "{x}ですか。好きになったきっかけは何でしたか？"]
    samples: ヌペロッタが好き
  - id: likes_exercise
    priority: 2.4
    when: "{x:sport}が好き"
    if: x in ["スポーツ", "運動"]
    say: いいですね。どんなスポーツが好きですか？
    goto: asked_sport
    samples: スポーツが好きです
  - id: is_into
    priority: 2.3
    when: "{x}に(はまる|ハマる|夢中)"
    if: x not in vague
    set: {favourite: "{x}"}
    say: ["{x}に夢中なんですね。きっかけは何でしたか？", "{x}ですか。夢中になれるものがあるのはいいですね。"]
    samples: 最近サウナにはまってる
  - id: hobby_is
    priority: 2.3
    when: ["趣味は{x}です", "{x}が趣味"]
    if: x not in vague
    set: {favourite: "{x}"}
    say: "{x}が趣味なんですね。始めたきっかけは何でしたか？"
    samples: 趣味は釣りです
  - id: is_curious_about
    priority: 2
    when: "{x}に興味がある"
    if: x not in vague
    say: "{x}に興味があるんですね。きっかけは何でしたか？"
    samples: 陶芸に興味がある
  - id: likes_it
    priority: 1.6
    when: [好き$, お気に入り, 気に入る, はまる, ハマる]
    say: [好きなものがあるのは、いいことですね。, いいですね。どんなところが好きですか？]
    samples: 私も大好きです
