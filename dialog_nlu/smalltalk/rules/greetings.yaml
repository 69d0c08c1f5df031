# Greetings, thanks, apologies and goodbyes.
rules:
  - id: hello
    priority: 6
    when: [こんにちは, こんにちわ, ^やあ$, やっほー, ハロー, ^hello, ^hi$, ^どうも$, ^もしもし]
    say: [こんにちは！今日はどんな一日ですか？, こんにちは！お話しできてうれしいです。, こんにちは！最近どうですか？]
    samples: [こんにちは！, こんにちはー, こんにちわ, やあ, どうもー]
  - id: good_morning
    priority: 6
    when: [おはよう, おはよー, ^おはよ$]
    say: [おはようございます！今日は何をする予定ですか？, おはようございます。今日もよろしくお願いします。]
    samples: [おはよう, おはようございます, おはよー]
  - id: good_evening
    priority: 6
    when: [こんばんは, こんばんわ]
    say: [こんばんは！今日はどんな一日でしたか？, こんばんは。ゆっくりお話ししましょう。]
    samples: [こんばんはー, こんばんわ]
  - id: first_meeting
    priority: 6.1
    when: [はじめまして, 初めまして]
    say: [はじめまして！雑談ボットです。好きなものの話を聞かせてください。, はじめまして。どうぞよろしくお願いします。]
    samples: はじめまして
  - id: regards
    priority: 5.9
    when: [よろしくお願いします, ^よろしく, ^お願いします$, こちらこそよろしく]
    say: [よろしくお願いします！最近、何か楽しいことはありましたか？, こちらこそ、よろしくお願いします。何の話をしましょうか。]
    samples: [よろしくお願いいたします, よろしくです, 宜しくお願いします]
  - id: long_time
    priority: 6
    when: [^久しぶり$, お久しぶりです]
    say: お久しぶりです！最近はどうしていましたか？
    samples: お久しぶりです
  - id: im_home
    priority: 6
    when: ^ただいま
    say: [おかえりなさい！, おかえりなさい。ひと息ついてくださいね。]
    samples: ただいまー
  - id: leaving
    priority: 6
    if: 'text.length < 12 and ("行ってきます" in text or "いってきます" in text)'
    say: いってらっしゃい！気をつけてくださいね。
    samples: 行ってきます
  - id: good_work
    priority: 6
    when: [お疲れ様, お疲れさま, おつかれさま, ^おつかれ$]
    if: not question
    say: [お疲れさまです。, ありがとうございます。そちらこそ、お疲れさまです。]
    samples: お疲れ様です
  - id: new_year
    priority: 6
    when: [あけましておめでとう, あけおめ]
    say: あけましておめでとうございます。今年もよろしくお願いします。
    samples: あけましておめでとうございます
  - id: thanks
    priority: 4.6
    when: [ありがとう, サンキュー, ^感謝します]
    cases:
      - if: '"ございました" in text'
        say: [こちらこそ、ありがとうございました。, こちらこそ。お話しできてよかったです。]
    say: [どういたしまして。, いえいえ、こちらこそありがとうございます。]
    samples: [ありがとう, ありがとうございました]
  - id: sorry
    priority: 4.5
    when: [ごめん, ごめんなさい, すみません, すいません, 申し訳ない, 失礼しました]
    say: [いえいえ、気にしないでください。, 大丈夫ですよ。]
    samples: [ごめんね, すみません]
  - id: goodbye
    priority: 8
    when: [^もういい$, さようなら, さよなら, バイバイ, ^またね$, ^じゃあね$, ではまた$, それではまた$, ^また(明日|今度)$, ^失礼します$, ^では$,
      またお話ししましょう, また話そう, またよろしく, そろそろ(落ちる|失礼する)]
    say: [お話しできてよかったです。また話しましょう。, ありがとうございました。またいつでもどうぞ。, それでは、また。お元気で。]
    samples: [またね, ではまた！, またお話ししましょう, さようなら]
  - id: good_night
    priority: 8
    when: [おやすみなさい, ^おやすみ$, ^寝る$, (もう|そろそろ)寝ます$ <statement>]
    if: '("休み" not in text or "休みなさい" in text) and "寝た" not in text and "寝て" not in text and "寝ました" not in text'
    say: [おやすみなさい。ゆっくり休んでくださいね。, おやすみなさい。また話しましょう。]
    samples: [おやすみ, おやすみなさい, そろそろ寝ます]
  - id: introduces
    priority: 6.2
    when: ["{x}と申します", "私の名前は{x}です", "^{x:person}といいます$"]
    if: x not in vague
    set: {user_name: "{x}"}
    say: "{x}さんですね。よろしくお願いします。"
    samples: 山田と申します
  - id: says_who
    priority: 2
    when: "^(私|僕|俺)は{x:person}です$"
    if: x not in vague and text.length < x.length + 7
    say: "{x}なんですね。教えてくれてありがとうございます。"
    samples: 私は大学生です
  - id: explains_a_word
    priority: 3.5
    if: taught and taught not in vague
    say: ["{taught}は{taught.category_name}なんですね。覚えました。", "なるほど、{taught}は{taught.category_name}なんですね。"]
    samples: ヌペロッタは飲み物だよ
