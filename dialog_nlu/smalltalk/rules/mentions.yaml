# A word that was only mentioned. The news may be good or bad, so these replies are neither glad nor sorry.
# `x in text` leaves out a それ, which would bring back a word of an earlier turn.
rules:
  - id: mentions_food
    when: "{x:food}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。よく食べるんですか？", "{x}の話ですね。普段からよく食べますか？"]
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: 今夜はハンバーグ
  - id: mentions_seasoning
    priority: 0.32
    when: "{x:調味料}"
    if: x not in vague and x in text and confidence > 0.6 and "漬" not in x
    say: "{x}ですか。味の決め手になりますよね。"
    samples: 醤油とか
  - id: mentions_drink
    when: "{x:drink}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。よく飲むんですか？", "{x}は普段からよく飲みますか？"]
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: 麦茶とか
  - id: mentions_animal
    when: "{x:animal}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。{x}はお好きですか？", "{x}の話ですね。あなたは{x}、好きなほうですか？"]
    set: {topic: "{x}"}
    goto: asked_if_likes
    samples: カピバラだ
  - id: mentions_plant
    when: "{x:plant}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。植物の話は季節を感じますね。"
    samples: 紫陽花の季節
  - id: mentions_place
    when: "{x:place}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。よく行くんですか？", "{x}には、よく行きますか？"]
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: 鎌倉です
  - id: mentions_work
    when: "{x:work}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。お好きなんですか？", "{x}の話ですね。あなたは好きなほうですか？"]
    set: {topic: "{x}"}
    goto: asked_if_likes
    samples: ジブリ映画とか
  - id: mentions_game
    when: "{x:game}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。よく遊ぶんですか？"
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: マリオカートとか
  - id: mentions_sport
    when: "{x:sport}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。お好きなんですか？", "{x}の話ですね。あなたは好きなほうですか？"]
    set: {topic: "{x}"}
    goto: asked_if_likes
    samples: バスケとか
  - id: mentions_vehicle
    when: "{x:vehicle}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。よく乗るんですか？"
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: 夜行バスです
  - id: mentions_clothing
    when: "{x:clothing}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。選ぶときのこだわりはありますか？"
    samples: カーディガンとか
  - id: mentions_device
    when: "{x:device}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。よく使うんですか？", "{x}は普段からよく使いますか？"]
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: タブレットです
  - id: mentions_service
    when: "{x:service}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。よく利用するんですか？"
    set: {topic: "{x}"}
    goto: asked_how_often
    samples: ネットフリックスとか
  - id: mentions_goods
    priority: -0.3
    when: "{x:goods}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。何かこだわりはありますか？", "なるほど、{x}ですか。"]
    samples: 万年筆です
  - id: mentions_organization
    priority: -0.3
    when: "{x:organization}"
    if: x not in vague and x in text and confidence > 0.6 and text.length < 22
    say: ["なるほど、{x}ですか。", "{x}の話なんですね。"]
    samples: トヨタです
  - id: mentions_event
    when: "{x:event}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}ですか。何か思い出はありますか？", "なるほど、{x}の話ですね。"]
    samples: もうすぐ運動会
  - id: mentions_activity
    priority: -0.3
    when: "{x:activity}"
    if: x not in vague and x in text and "すね" not in text and confidence > 0.6 and text.length < 22
    say: ["なるほど、{x}ですか。", "{x}の話、もう少し聞かせてください。"]
    samples: キャンプとか
  - id: mentions_body
    priority: -0.3
    when: "{x:body}"
    if: x not in vague and x in text and confidence > 0.6 and text.length < 12
    say: "{x}のことは気になりますよね。体は大事にしたいですね。"
    samples: 肩のあたり
  - id: mentions_weather
    when: "{x:weather}"
    if: x not in vague and x in text and confidence > 0.6
    say: "{x}ですか。お天気には左右されますよね。"
    samples: 明日は曇り
  - id: mentions_in_passing
    priority: 0.3
    when: "{x:food|drink|place|work|game|sport|vehicle|clothing|device|service|animal|event}"
    if:
      - x not in vague and x in text and confidence > 0.6
      - text.length > 34 or "ない" in text or "ません" in text or "ました" in text or "でした" in text or "すよ" in text or "ので" in text
    say: ["なるほど、{x}の話ですね。", "そうなんですね。{x}の話、もう少し聞かせてください。"]
    samples: 餃子のときは何もつけないです
  - id: had_a_dish
    priority: 0.45
    when: "{x:food}"
    if: x not in vague and x in text and confidence > 0.6 and ("食べました" in text or "食べた。" in text or "にしました" in text or "にします" in text or "でした" in text and text.length < 22)
    say: "{x}ですか。おいしそうですね。"
    samples: 食べました！親子丼！
  - id: has_a_habit
    priority: 0.35
    when: [多いです, 毎日, 毎朝, 毎晩, いつも, 毎週, 通う, 定番]
    if: '"ね" not in text and "かも" not in text and "ほしい" not in text and "かった" not in text and "ような" not in text'
    say: [なるほど、普段からそうなんですね。, それが日常なんですね。]
    samples: 朝はパンが多いです
  - id: mentions_illness
    priority: 3.8
    when: "{x:illness}"
    if: x not in vague and x in text and confidence > 0.6
    say: ["{x}は厄介ですよね。体には気をつけてくださいね。", "{x}のことは気がかりですよね。"]
    samples: 花粉症なんです
  - id: mentions_family
    priority: -0.2
    when: "{x:person}"
    if: x in family and x in text and text.length < 24
    say: [ご家族のお話ですね。もう少し聞かせてください。, そうなんですね。家族のことは、いろいろありますよね。]
    samples: 母がそう言っていました
  - id: mentions_person
    priority: -0.4
    when: "{x:person}"
    if: x not in vague and x in text and confidence > 0.6 and text.length < 18
    say: ["なるほど、{x}のお話なんですね。", "{x}のお話、もう少し聞かせてください。"]
    samples: 織田信長とか
  - id: mentions_work_life
    priority: 0.2
    when: [仕事, お仕事, 職場, バイト, 在宅勤務, 出勤]
    say: [お仕事のことは、いろいろありますよね。, 仕事との付き合い方は、人それぞれですよね。]
    samples: 明日は仕事です
  - id: mentions_travel
    priority: 0.2
    when: [旅行, 海外旅行, 観光, 一人旅]
    say: [旅行の話ですね。思い出に残っている場所はありますか？, 旅ですか。次に行くならどこがいいですか？]
    samples: 家族旅行より一人旅
  - id: mentions_cooking
    priority: 0.2
    when: [料理, 自炊, 献立]
    say: [料理の話ですね。普段はどんなものを作りますか？, 毎日の食事は、考えることが多いですよね。]
    samples: 今日から自炊
  - id: mentions_meal
    priority: 0.1
    when: [朝ごはん, 昼ごはん, 晩ごはん, 夕飯, 朝食, 昼食, 夕食, ランチ, ご飯, 外食]
    say: [食事の話ですね。最近おいしかったものはありますか？, ごはんは毎日のことですものね。定番のメニューはありますか？]
    samples: これから夕飯です
  - id: mentions_day_off
    priority: 0.1
    when: [休み, お休み, 休日, 連休, 夏休み]
    say: お休みの話ですね。休みの日はどう過ごすことが多いですか？
    samples: 明日は休みです
  - id: mentions_time
    priority: -0.3
    when: "{x:時}"
    if: x in ["春", "夏", "秋", "冬", "梅雨", "年末", "真夏", "真冬"]
    say: ["{x}ですか。季節によって、いろいろ変わりますよね。", "{x}ならではのことって、ありますよね。"]
    samples: もうすぐ春
  - id: mentions_feeling
    priority: -0.4
    when: "{x:feeling}"
    if: x not in vague and x in text and confidence > 0.6 and text.length < 14
    say: そんなふうに感じるんですね。
    samples: 罪悪感がある
  - id: mentions_other
    priority: -0.5
    when: "^{x:other}$"
    if: x not in vague and x in text and "ね" not in text
    say: "なるほど、{x}ですか。"
    samples: 哲学です
  - id: mentions_something
    priority: -0.6
    when: "{x}"
    if: x not in vague and x in text and x.unknown and x.length > 2 and (x.category != "other" or text.length < x.length + 5)
    say: ["なるほど、{x}ですか。", "{x}の話、もう少し聞かせてください。"]
    samples: ヌペロッタ
  - id: hot
    priority: 2.4
    when: [暑い, 暑そう, 蒸し暑い, 猛暑, 暑さ, 残暑]
    say: [暑いのはこたえますよね。水分をしっかりとってくださいね。, 暑いと体力を使いますよね。]
    samples: 今日は暑いね
  - id: cold
    priority: 2.4
    when: [寒い, 肌寒い, 冷える, 寒さ]
    say: [寒いのはこたえますよね。暖かくして過ごしてくださいね。, 冷える日は、暖かくしていたいですよね。]
    samples: 寒くなってきた
  - id: mild
    priority: 2.35
    when: [涼しい$, 過ごしやすい, 暖かい$]
    say: 過ごしやすいと、ほっとしますよね。
    samples: 涼しくなりましたね
  - id: sunny
    priority: 2.35
    when: [いい天気, 天気がいい, 晴れる$, 快晴]
    say: 晴れていると、気分も明るくなりますよね。
    samples: いい天気ですね
  - id: rainy
    priority: 2.4
    when: [雨, 大雨, 土砂降り]
    say: [雨だと、出かけるのもひと苦労ですよね。, 雨の降り方は気になりますよね。]
    samples: 雨が降ってきた
  - id: snowy
    priority: 2.4
    when: [雪, 大雪]
    say: 雪ですか。積もると足元が心配ですね。
    samples: 雪が積もった
  - id: stormy
    priority: 3.8
    when: [台風, 雷, 暴風]
    unless: [去る, 過ぎる, それる]
    say: 荒れた天気は心配ですよね。気をつけてくださいね。
    samples: 台風が来ている
