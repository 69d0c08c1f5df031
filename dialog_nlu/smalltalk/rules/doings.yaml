# What the user did, does, or wants to do.
rules:
  - id: ate
    priority: 2
    when: "{dish:food}を食べた"
    if: dish not in vague
    set: {topic: "{dish}", last_dish: "{dish}"}
    say: ["{dish}を食べたんですね。おいしかったですか？", "{dish}、おいしそうですね。お口に合いましたか？"]
    goto: asked_taste
    samples: [昨日マリトッツォ食べた, お昼にカレーを食べました]
  - id: eats
    priority: 2
    when: "{x:food}を食べる"
    if: x not in vague
    say: ["{x}を食べるんですね。おいしそうです。", "{x}ですか。お気に入りの食べ方はありますか？"]
    samples: 毎朝納豆を食べます
  - id: wants_to_eat
    priority: 2
    when: "{x:food}が食べたい"
    if: x not in vague
    say: ["{x}、一度思い浮かぶと食べたくなりますよね。", "{x}の気分なんですね。近いうちに食べられますように。"]
    samples: 寿司が食べたい
  - id: feels_like_eating
    priority: 1.8
    when: 食べたい
    say: 食べ物の話をしていると、食べたくなるものですよね。
    samples: なんだか食べたくなってきた
  - id: cooked
    priority: 2
    when: "{x:food}を(作った|焼いた)"
    if: x not in vague and confidence > 0.6
    set: {topic: "{x}", last_dish: "{x}"}
    say: ["手作りの{x}、いいですね。おいしくできましたか？", "{x}を作ったんですね。うまくできましたか？"]
    goto: asked_taste
    samples: 餃子を作った
  - id: cooks
    priority: 2
    when: "{x:food}を作る"
    if: x not in vague and confidence > 0.6
    say: ["{x}を作るんですね。何かコツはありますか？", "手作りの{x}、おいしそうですね。"]
    samples: よくカレーを作ります
  - id: was_tasty
    priority: 2
    when: "{x:food|drink}がおいしい"
    if: x not in vague and x in text
    say: ["おいしい{x}、いいですね。", "{x}、聞いているだけでおいしそうです。"]
    samples: あの店はパンがおいしい
  - id: ate_and_liked
    priority: 2.2
    when: おいしかった
    slots: {dish: food}
    cases:
      - {if: dish and dish not in vague, say: "{dish}、おいしかったんですね。何よりです。"}
    say: おいしかったなら何よりです。
    samples: カレー食べた。おいしかった
  - id: had_a_good_time
    priority: 2.2
    when: [楽しかった, 面白かった, 最高だった]
    say: [楽しめたようで何よりです。, いい時間だったんですね。]
    samples: 京都に行った。楽しかった
  - id: hungry
    priority: 2
    when: [お腹がすいた, お腹が減った, 腹減った, 腹ペコ]
    cases:
      - {if: last_dish, say: "お腹がすきますよね。さっき話に出た{last_dish}はどうですか？"}
    say: お腹がすきますよね。今、何が食べたいですか？
    goto: asked_food
    samples: お腹すいた
  - id: thirsty
    priority: 2
    when: 喉が渇いた
    say: 水分補給は大事ですよ。何か飲んでくださいね。
    samples: 喉が渇いた
  - id: drank
    priority: 2
    when: "{x:drink}を飲んだ"
    if: x not in vague
    say: ["{x}を飲んだんですね。お味はどうでしたか？", "{x}でひと息ついたんですね。"]
    samples: タピオカミルクティーを飲んだ
  - id: drinks
    priority: 2
    when: "{x:drink}を飲む"
    if: x not in vague
    say: ["{x}を飲むんですね。どんなときに飲みたくなりますか？", "{x}ですか。お気に入りの飲み方はありますか？"]
    samples: 毎朝コーヒーを飲みます
  - id: wants_to_drink
    priority: 2
    when: "{x:drink}が飲みたい"
    if: x not in vague
    say: "{x}の気分なんですね。ゆっくり味わえるといいですね。"
    samples: ビールが飲みたい
  - id: sees_a_doctor
    priority: 4.1
    when: [薬を飲む, (病院|歯医者|医者)に(行く|通う), 通院]
    say: [体のことは大事ですからね。どうかお大事に。, そうなんですね。無理はしないでくださいね。]
    samples: [薬を飲んだ, 病院に行った]
  - id: visits_a_grave
    priority: 2.5
    when: [墓参り, お墓参り, お墓, 法事, お見舞い]
    say: そういう時間は大切ですね。
    samples: お墓参りに行った
  - id: goes_to_work
    priority: 2.2
    when: (会社|学校|仕事|職場|バイト|大学)に行く
    say: [お疲れさまです。通うだけでもひと仕事ですよね。, そうなんですね。いつもお疲れさまです。]
    samples: 会社に行った
  - id: runs_errands
    priority: 2.2
    when: (スーパー|コンビニ|買い物|銀行|郵便局|役所)に行く
    say: 用事を済ませるのも、意外と時間がかかりますよね。
    samples: スーパーに行った
  - id: went
    priority: 2
    when: "{x:place|event}に行った"
    if: x not in vague
    set: {topic: "{x}"}
    say: ["{x}に行ったんですね。どうでしたか？", "{x}ですか。行ってみて、どうでしたか？"]
    goto: asked_if_enjoyed
    samples: [ジブリパークに行った, 花火大会に行ってきた]
  - id: goes
    priority: 2
    when: "{x:place|event}に行く"
    if: x not in vague
    say: ["{x}に行くんですね。", "{x}ですか。何かお目当てはありますか？"]
    samples: 来週京都に行きます
  - id: wants_to_go
    priority: 2
    when: "{x:place|event|activity}に行きたい"
    if: x not in vague
    say: ["{x}、行けるといいですね。", "{x}ですか。行けたら何をしたいですか？"]
    samples: 北海道に行ってみたい
  - id: lives_in
    priority: 2
    when: "{x:place}に住む"
    if: x not in vague
    say: ["{x}での暮らし、住み心地はどうですか？", "{x}ですか。住んでみないと分からないこともありそうですね。"]
    samples: 札幌に住んでいます
  - id: comes_from
    priority: 2
    when: ["{x:place}出身", "(出身|地元|実家)は{x:place}"]
    if: x not in vague
    say: "{x}なんですね。地元のおすすめはありますか？"
    samples: 出身は福岡です
  - id: stayed
    priority: 2
    when: "{x:place}に泊まった"
    if: x not in vague
    say: "{x}に泊まったんですね。ゆっくりできましたか？"
    samples: 旅館に泊まった
  - id: climbed
    priority: 2
    when: "{x:place}に登った"
    say: "{x}に登ったんですね。眺めはどうでしたか？"
    samples: 富士山に登った
  - id: watched
    priority: 2
    when: "{x:work}を見た"
    if: x not in vague and confidence > 0.6
    set: {topic: "{x}"}
    say: ["{x}を見たんですね。面白かったですか？", "{x}、見てみてどうでしたか？"]
    goto: asked_if_enjoyed
    samples: 昨日映画を見た
  - id: watches
    priority: 2
    when: "{x:work|service|sport}を見る"
    if: x not in vague and confidence > 0.6
    say: ["{x}を見るんですね。見どころはどこですか？", "{x}ですか。見始めると時間を忘れそうですね。"]
    samples: よくアニメを見ます
  - id: wants_to_watch
    priority: 2
    when: "{x}が見たい"
    if: x not in vague
    say: "{x}、見られるといいですね。"
    samples: オーロラが見たい
  - id: saw_an_animal
    priority: 2
    when: "{x:animal}を(見た|見かけた)"
    if: x not in vague and confidence > 0.6
    say: "{x}を見たんですね。どんな様子でしたか？"
    samples: 公園でリスを見た
  - id: saw
    priority: 1.9
    when: "{x}を見た"
    if: x not in vague and "見た目" not in text
    say: "{x}を見たんですね。どうでしたか？"
    samples: 虹を見た
  - id: read
    priority: 2
    when: "{x:work}を読んだ"
    if: x not in vague
    set: {topic: "{x}"}
    say: "{x}を読んだんですね。面白かったですか？"
    goto: asked_if_enjoyed
    samples: 小説を読んだ
  - id: reads
    priority: 2
    when: "{x:work}を読む"
    if: x not in vague
    say: ["{x}を読むんですね。どんなところに引かれますか？", "{x}ですか。読み始めると止まらなくなりそうですね。"]
    samples: 漫画をよく読みます
  - id: listens
    priority: 2
    when: "{x:work|organization}を聴く"
    if: x not in vague and confidence > 0.6
    say: ["{x}を聴くんですね。どんなときに聴きたくなりますか？", "{x}ですか。お気に入りがあったら教えてください。"]
    samples: ジャズを聴きます
  - id: plays_instrument
    priority: 2
    when: "{x:device}を(弾く|吹く|演奏する)"
    if: x not in vague
    say: "{x}を演奏できるなんて素敵ですね。"
    samples: ピアノを弾きます
  - id: plays_game
    priority: 2
    when: "{x:game}(をやる|をする|で遊ぶ)"
    if: x not in vague and confidence > 0.6
    say: ["{x}ですか。つい夢中になりそうですね。", "{x}で遊ぶんですね。どんなところが面白いですか？"]
    samples: スプラトゥーンやってる
  - id: cleared_game
    priority: 2
    when: "{x:game}をクリアした"
    say: "{x}、クリアおめでとうございます！"
    samples: ドラクエをクリアした
  - id: plays_sport
    priority: 2
    when: "{x:sport}を(する|やる)"
    if: x not in vague and confidence > 0.6
    say: ["{x}ですか。体を動かすのはいいことですね。", "{x}ですか。始めたきっかけは何でしたか？"]
    samples: テニスをしています
  - id: wants_exercise
    priority: 2.1
    when: [運動したい, 体を動かしたい, 運動しなきゃ]
    say: 体を動かすと気分も変わりますよね。やってみたい運動はありますか？
    goto: asked_sport
    samples: 運動したいな
  - id: walks
    priority: 1.8
    when: [散歩, お散歩, ウォーキング]
    say: [歩くのは、いい気分転換になりそうですね。, お散歩ですか。お気に入りのコースはありますか？]
    samples: 毎朝散歩してます
  - id: keeps_pet
    priority: 2
    when: "{x:animal}を飼う"
    if: x not in vague
    say: ["{x}との暮らし、にぎやかそうですね。", "{x}ですか。どんな性格の子か気になります。"]
    samples: 猫を飼っています
  - id: wants_pet
    priority: 2
    when: "{x:animal}を飼いたい"
    if: x not in vague
    say: "{x}のいる暮らし、憧れますよね。"
    samples: 犬を飼いたい
  - id: grows
    priority: 2
    when: "{x:plant|food}を(育てる|植える)"
    if: x not in vague
    say: "{x}を育てるんですね。成長が楽しみですね。"
    samples: ベランダでトマトを育てています
  - id: bloomed
    priority: 2
    when: "{x:plant}が咲く"
    say: "{x}が咲くと、季節を感じますね。"
    samples: 桜が咲いた
  - id: bought_food
    priority: 2
    when: "{x:food|drink}を買った"
    if: x not in vague and confidence > 0.6
    say: "{x}を買ったんですね。おいしそうです。"
    samples: ケーキを買った
  - id: bought_clothes
    priority: 2
    when: "{x:clothing}を買った"
    if: x not in vague and confidence > 0.6
    say: "{x}を買ったんですね。身につけるのが楽しみですね。"
    samples: スニーカーを買った
  - id: bought_device
    priority: 2
    when: "{x:device|vehicle}を買った"
    if: x not in vague and confidence > 0.6
    say: "{x}を買ったんですね。使い心地はどうですか？"
    samples: 新しいパソコンを買った
  - id: bought
    priority: 2
    when: "{x}を買った"
    if: x not in vague
    say: ["{x}を買ったんですね。決め手は何でしたか？", "{x}を買ったんですね。どうでしたか？"]
    samples: ヌペロッタを買った
  - id: wants
    priority: 2
    when: "{x}(が欲しい|を買いたい)"
    if: x not in vague
    say: ["{x}が欲しいんですね。", "{x}、手に入るといいですね。"]
    samples: 自転車が欲しい
  - id: was_given
    priority: 2
    when: "{x:food|drink|goods|clothing|device|plant}をもらった"
    if: x not in vague
    say: "{x}をもらったんですね。"
    samples: 友達に花束をもらった
  - id: uses
    priority: 2
    when: "{x:device|service|goods}を使う"
    if: x not in vague and confidence > 0.6
    say: ["{x}を使うんですね。使い心地はどうですか？", "{x}ですか。使い勝手はどうですか？"]
    samples: メルカリを使っています
  - id: wears
    priority: 2
    when: "{x:clothing}を(着る|履く|かぶる)"
    if: x not in vague
    say: "{x}ですか。身につけるもので気分も変わりますよね。"
    samples: 浴衣を着た
  - id: rides
    priority: 2
    when: "{x:vehicle}に乗る"
    if: x not in vague
    say: ["{x}ですか。乗り心地はどうですか？", "{x}での移動なんですね。"]
    samples: 新幹線に乗った
  - id: travels_by
    priority: 1.9
    when: "{x:vehicle}で(行く|通う|帰る)"
    if: x not in vague and confidence > 0.6
    say: "{x}での移動なんですね。時間はどのくらいかかりますか？"
    samples: 自転車で通っています
  - id: met
    priority: 2
    when: "{x:person}(に|と)会った"
    if: x not in vague
    say: "{x}に会ったんですね。どんな話をしましたか？"
    samples: 友達に会った
  - id: supports
    priority: 2
    when: ["{x:organization|person}を応援する", "{x:organization|person}のファン"]
    if: x not in vague
    say: "{x}を応援しているんですね。きっかけは何でしたか？"
    samples: 阪神を応援しています
  - id: works_at
    priority: 2
    when: "{x:organization|place}(で働く|に勤める)"
    if: x not in vague
    say: "{x}でのお仕事なんですね。お疲れさまです。"
    samples: 銀行で働いています
  - id: learns
    priority: 2.1
    when: "{x}を(勉強する|習う|練習する)"
    if: x not in vague
    say: ["{x}に取り組むなんて、えらいですね。", "{x}ですか。続けると力になりそうですね。"]
    samples: 英語を勉強しています
  - id: began
    priority: 2.1
    when: "{x}を始めた"
    if: x not in vague
    say: "{x}を始めたんですね。きっかけは何でしたか？"
    samples: モルックを始めた
  - id: did
    priority: 1.9
    when: "{x}をやった"
    if: x not in vague and (x.unknown or x.category == "activity")
    say: "{x}をやったんですね。どうでしたか？"
    samples: ヌペロッタをやった
  - id: gave_up
    priority: 2.5
    when: "{x}を(やめた|辞めた)"
    if: x not in vague
    say: "{x}をやめたんですね。ひとつの区切りですね。"
    samples: タバコをやめた
  - id: does_chores
    priority: 1.8
    when: [掃除, 洗濯, 家事, 片付け, 皿洗い]
    say: [家のことは終わりがないですよね。お疲れさまです。, 家事は毎日のことですものね。]
    samples: 部屋の掃除をした
  - id: moved_house
    priority: 1.8
    when: [引っ越し, 引っ越す]
    say: 引っ越しは、環境が大きく変わりますよね。
    samples: 先月引っ越しました
  - id: rests
    priority: 1.8
    when: [のんびり, ゴロゴロ, まったり, ダラダラ, 昼寝, ゆっくりする]
    say: [ゆっくりする時間も大事ですよね。, のんびり過ごすのも、いいものですね。]
    samples: 家でのんびりしてた
  - id: sleepy
    priority: 1.8
    when: [眠い, 眠たい]
    say: 眠いときは、無理をしないのがいちばんですね。
    samples: 眠いなあ
  - id: succeeded
    priority: 2.6
    when: [合格した, 受かった, 優勝した, 昇進した, 内定をもらった, 当選した]
    say: [それはおめでたいですね！, すごい！それはうれしい知らせですね。]
    samples: 試験に合格した
  - id: celebrates
    priority: 2.6
    when: [今日は誕生日, 結婚しました$, (子供|赤ちゃん|娘|息子|孫)が生まれた$]
    say: おめでとうございます！
    samples: 今日誕生日なんだ
  - id: will_try
    priority: 2.8
    if: '"てみます" in text or "でみます" in text or "みようと" in text or "みようかな" in text'
    say: [ぜひ。どうだったか、また聞かせてください。, いいですね。試したら感想を教えてください。]
    samples: 今度調べてみます
  - id: would_like_to
    priority: 1.7
    when: [やりたい, 行きたい, 見たい, 読みたい, 挑戦したい, 試したい, 飲みたい]
    say: [いい機会があるといいですね。, そのうち実現するといいですね。]
    samples: いつかやってみたいです
