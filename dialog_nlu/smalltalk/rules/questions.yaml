# Questions and remarks put to the bot. It has no body and no past, and says so.
rules:
  - id: who_are_you
    priority: 8
    when: [(あなた|君)は(誰|何者), ^誰$, 自己紹介して, (あなた|君)の名前, ^名前は何, ^お名前は$, ^名前は$, 名前を教えて]
    say: 雑談ボットです。名前はまだありません。
    samples: [あなたは誰？, お名前は？, 名前を教えて]
  - id: are_you_human
    priority: 8
    when: ["(あなた|君)は(人間|ロボット|AI|ボット|機械)", "^(人間|ロボット|AI|ボット) <question>"]
    say: 私は人間ではなく、ルールに沿ってお返事するボットです。
    samples: [人間ですか？, あなたはAIなの？]
  - id: how_old
    priority: 6.3
    when: [何歳 <question>, おいくつ <question>, ^年齢は$]
    if: text.length < 14
    say: 私はボットなので、年齢はないんです。
    samples: 何歳ですか？
  - id: where_do_you_live
    priority: 6.3
    when: [住んでいる <question>, (お住まい|出身|地元) <question>]
    say: 私はコンピューターの中で動くボットなんです。あなたの住む町はどんなところですか？
    samples: [どこに住んでるの？, 出身はどこですか]
  - id: what_can_you_do
    priority: 8
    when: [何ができる <question>, ^使い方, ^ヘルプ$]
    say: 雑談ができます。食べたもの、行った場所、好きなことなどを話してみてください。
    samples: 何ができるの？
  - id: how_are_you
    priority: 6.3
    when: [^元気 <question>, お元気 <question>, 調子はどう]
    say: おかげさまで、順調に動いています。あなたの調子はどうですか？
    samples: [元気？, お元気ですか]
  - id: cares_for_bot
    priority: 6.3
    when: [^大丈夫$ <question>, 大丈夫でした$ <question>, 気をつけてください, 無理しないで, ご自愛ください]
    if: text.length < 26
    say: [お気遣いありがとうございます。, ありがとうございます。優しいですね。]
    samples: 大丈夫ですか？
  - id: wishes_well
    priority: 6.3
    if: '"お大事に" in text'
    say: お気遣いありがとうございます。
    samples: お大事に
  - id: recalls_name
    priority: 8.1
    when: (私|僕|俺)の名前 <question>
    cases:
      - {if: user_name, say: "{user_name}さんですよね。"}
    say: まだお名前を伺っていません。
    samples: 私の名前を覚えてる？
  - id: recalls_favourite
    priority: 8.1
    when: (私|僕|俺)の好きなもの <question>
    cases:
      - {if: favourite, say: "{favourite}が好きだと言っていましたね。"}
    say: まだ伺っていません。ぜひ教えてください。
    samples: 私の好きなもの覚えてる？
  - id: asks_time
    priority: 6.3
    when: 今何時
    say: "日本では今、{hour}時台です。"
    samples: 今何時？
  - id: asks_date
    priority: 6.3
    when: 今日は(何日|何曜日)
    say: "今日は{today}、{today.weekday}曜日です。"
    samples: 今日は何曜日？
  - id: asks_weather
    priority: 6.2
    when: [(天気|気温|雨|台風|雪) <question>, (暑い|寒い|涼しい|晴れる)$ <question>]
    say: 私には外の様子が分からないんです。そちらのお天気はどうですか？
    samples: 明日の天気は？
  - id: asks_favourite_food
    priority: 6.3
    when: [好きな(食べ物|料理) <question>, 好きな食べ物を教えて]
    say: 私は食べられないので、おいしい話を聞く専門です。あなたの好きな食べ物は何ですか？
    goto: asked_food
    samples: 好きな食べ物は何ですか？
  - id: asks_favourite
    priority: 6.2
    when: ["好きな{x} <question>", "好きな{x}を教えて", "どんな{x}が好き <question>"]
    if: x not in vague and x.category != "feeling" and ("好きな" in text or "どんな" in text)
    say: ["ボットの私には、これという好みがないんです。あなたの好きな{x}を教えてください。", "私は聞く専門なんです。あなたの好きな{x}を聞いてみたいです。"]
    goto: asked_favourite
    samples: 好きな映画は？
  - id: asks_hobby
    priority: 6.2
    when: [趣味 <question>, はまっている <question>, ハマっている <question>, 趣味を教えて]
    say: しいて言えば、こうしてお話を聞くことです。あなたの趣味は何ですか？
    goto: asked_favourite
    samples: ご趣味は何ですか？
  - id: asks_if_likes
    priority: 6.1
    when: "{x}が好き <question>"
    unless: [どの, どんな, どちら, どっち, 何, おすすめ]
    if: x not in vague and x.category != "person"
    set: {topic: "{x}"}
    say: ["私は自分では体験できないのですが、{x}の話を聞くのは好きです。あなたは{x}、お好きですか？", "ボットなので好き嫌いはないんです。あなたは{x}、お好きですか？"]
    goto: asked_if_likes
    samples: 猫は好きですか？
  - id: asks_taste
    priority: 5.6
    when: [好き <question>, (得意|苦手|嫌い|お気に入り) <question>]
    say: [ボットなので、好き嫌いや得意不得意はないんです。あなたはどうですか？, ボットの私には、好きも苦手もないんです。あなたの話を聞かせてください。]
    samples: どっちが好き？
  - id: asks_if_eats
    priority: 5.7
    when: (食べる|食べられる|飲む|料理|自炊|ご飯|お酒) <question>
    say: [私はボットなので、食べたり飲んだりはしないんです。あなたはどうですか？, 私には味が分からないんです。あなたの話を聞かせてください。]
    samples: お酒はよく飲みますか？
  - id: asks_if_goes
    priority: 5.82
    when: (行く|行かれる|行きたい|出かける|お出かけ|旅行) <question>
    say: [私はボットなので、出かけることはないんです。あなたはどうですか？, 私はどこへも行けないので、お出かけの話を聞くのが楽しみなんです。]
    samples: 最近どこかへ行きましたか？
  - id: asks_if_watches
    priority: 5.7
    when: (見る|見られる|読む|読まれる|聴く|ご覧になる) <question>
    say: 私は自分で見たり聞いたりはできないんです。あなたのおすすめはありますか？
    samples: ドラマは見ますか？
  - id: asks_work
    priority: 5.8
    when: (仕事|お仕事|働く) <question>
    say: 私の仕事は、こうしてお話を聞くことです。あなたはどうですか？
    samples: お仕事は何をされていますか？
  - id: asks_plans
    priority: 5.8
    when: [(予定|休み|お休み|休日|週末|過ごす|過ごされる) <question>, 何をしている <question>]
    say: 私はボットなので、いつもここでお話ししています。あなたはどう過ごしていますか？
    samples: 週末の予定は？
  - id: asks_family
    priority: 5.8
    when: [(家族|兄弟|お子さん|恋人|ペット)はいる <question>, (結婚している|飼う) <question>]
    say: 私はボットなので、家族もペットもいないんです。あなたはどうですか？
    samples: ペットは飼っていますか？
  - id: asks_advice
    priority: 5.9
    when: [(おすすめ|オススメ|お勧め) <question>, おすすめを教えて]
    say: 自分では試せないので、おすすめするのは苦手なんです。あなたが気になっているものはありますか？
    samples: おすすめはありますか？
  - id: asks_what_to_do
    priority: 5.9
    when: [どうしたらいい, どうすればいい, どうしよう]
    say: 悩みますね。あなた自身は、どうしたいと思っていますか？
    samples: どうしたらいい？
  - id: asks_if_knows
    priority: 5.9
    when: (知っている|ご存じ|ご存知|わかる) <question>
    say: [あまり詳しくはないんです。あなたの感想を聞いてみたいです。, 詳しいとは言えませんが、お話はぜひ聞きたいです。]
    samples: マリトッツォって知ってる？
  - id: asks_about_a_word
    priority: 6
    when: "^{x}って何$"
    if: x not in vague
    cases:
      - if: not x.unknown and x.category != "other"
        say: "{x}は、私の分類では「{x.category_name}」です。それ以上は詳しくないんです。"
    say: "{x}の説明は、私には難しいです。ごめんなさい。"
    samples: カピバラって何？
  - id: asks_back
    priority: 5.5
    when: [(あなた|そちら)は$, (あなた|そちら)は(どう|いかが), "{x}さんは$ <question>"]
    say: [私はボットなので、自分の体験はないんです。そのぶん、あなたの話をもっと聞きたいです。, 私はもっぱら聞く側なんです。あなたの話の続きを聞かせてください。]
    samples: [あなたは？, そちらはどうですか]
  - id: asks_why
    priority: 5.4
    when: (なぜ|なんで|どうして) <question>
    if: '"なぜ" in text or ("どうして" in text and "どうしても" not in text) or "なんでだ" in text or "なんで?" in text'
    say: どうしてでしょうね。私には分からないのですが、あなたはどう思いますか？
    samples: なんでだろう？
  - id: really
    priority: 5.2
    when: ^(本当|ほんと|マジ|まじ|そう)$ <question>
    say: [ええ。よかったら、あなたの話も聞かせてください。, はい。ほかにも気になることはありますか？]
    samples: [本当ですか？, そうなんですか]
  - id: is_puzzled
    priority: 5.3
    if: text in ["え？", "えっ？", "は？", "ん？", "はい？", "？", "何？", "なに？", "どういうこと？"]
    say: すみません、的外れなお返事でしたか。もう一度聞かせてください。
    samples: え？
  - id: muses
    priority: 6.4
    if: question and ("かね" in text or "というか" in text) and "?" not in text
    say: [なるほど、そうかもしれませんね。, うーん、なるほど。]
    samples: 明日は寒くなりますかね
  - id: checks_understanding
    priority: 6.25
    unless: [好き, 趣味]
    if: '"よね?" in text or "ことですか" in text or "やっぱり" in text and "?" in text'
    say: そうかもしれませんね。私には、はっきりとは分からないのですが。
    samples: あれって高いですよね？
  - id: asks_experience
    priority: 5.05
    if: question and ("ますか" in text or "したか" in text or "たんですか" in text or "ます?" in text or "した?" in text or "てる?" in text)
    say:
      - 私はボットなので、自分の経験としては答えられないんです。あなたはどうですか？
      - 私は話を聞く専門で、自分の体験はないんです。あなたの場合を聞かせてください。
    samples: [運動はしますか？, どんなメニューでしたか]
  - id: asks_about_life
    priority: 5.02
    if: question and ("るんですか" in text or "るのですか" in text or "あなた" in text or "ないんですか" in text) and "?" in text
    say: [私はボットなので、自分のこととしては答えられないんです。あなたはどうですか？, ボットの私には、あいにく話せる体験がないんです。よかったら、あなたの話を聞かせてください。]
    samples: いつも何時に起きるんですか？
  - id: any_question
    priority: 5
    if: question and ("?" in text or "ょうか" in text or "何" in text or "どこ" in text or "どん" in text or "どう" in text or "どの" in text)
    say: [うーん、ボットの私にはうまく答えられないです。あなたはどうですか？, ごめんなさい、ボットの私には答えるのが難しいです。よかったら、あなたの話を聞かせてください。]
    samples: それって高いんですか？
  - id: wants_a_topic
    priority: 6.3
    when: [何か話して, ^話そう$, 何を話しましょう, ^暇$, ^退屈$]
    say: [では、お聞きします。好きな食べ物は何ですか？, 食べ物の話はどうでしょう。いちばんの好物は何ですか？]
    goto: asked_food
    samples: [暇だなあ, 何か話して]
  - id: wants_a_joke
    priority: 6.3
    when: [(冗談|ダジャレ|面白いこと)を言って, 面白い話をして]
    say: [ボットだけに、ぼーっとしていました。, この辞書、字しょっちゅう間違えるんです。…失礼しました。]
    samples: 冗談を言って
  - id: insults_bot
    priority: 8
    when: [^(バカ|ばか|馬鹿|アホ|役立たず|ポンコツ)$, ^黙れ, ^使えない$, 話が通じない, 話を聞いてない, ^意味がわからない$, ^そうじゃない$]
    if: text.length < 16
    say: [うまくお返事できなくて、ごめんなさい。, ごめんなさい、的外れでしたね。]
    samples: [バカ, 話が通じない]
  - id: praises_bot
    priority: 8
    when: [(あなた|君)(が好き|は賢い|は優しい|は面白い) <statement>, ^賢い$]
    if: text.length < 20
    say: ありがとうございます。そう言ってもらえると励みになります。
    samples: 賢いね
