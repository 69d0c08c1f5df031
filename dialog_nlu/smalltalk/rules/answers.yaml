# What follows the bot's own questions. The rule that asks leaves its word in `topic`.
# A long answer has news of its own, which the global rules take.
states:
  asked_taste:
    turns: 1
    rules:
      - id: tasted_good
        priority: 3
        when: [おいしい, うまい, 最高]
        intent: affirm
        if: text.length < 16
        say: ["それはよかったです。{topic}、また食べたくなりそうですね。", "何よりです。おいしい{topic}に出会えるとうれしいですね。"]
        samples: おいしかったよ
      - id: tasted_so_so
        priority: 4.5
        when: [まあまあ, 普通, 微妙, まずい, おいしくない]
        intent: deny
        if: text.length < 16
        say: "そうでしたか。次はおいしい{topic}に当たるといいですね。"
  asked_if_enjoyed:
    turns: 1
    rules:
      - id: enjoyed
        priority: 3
        when: [楽しい, 面白い, よかった, 最高]
        intent: affirm
        if: text.length < 16
        say: ["{topic}、楽しめたようでよかったです。", "それは何よりです。{topic}のどこがいちばんよかったですか？"]
      - id: did_not_enjoy
        priority: 4.5
        when: [まあまあ, 普通, 微妙, つまらない, いまいち]
        intent: deny
        if: text.length < 16
        say: "{topic}は、いまひとつだったんですね。そういうこともありますよね。"
  asked_how_often:
    turns: 1
    rules:
      - id: often
        priority: 3
        when: [^毎日, ^毎週, ^よく, ^いつも, ^しょっちゅう]
        intent: affirm
        if: text.length < 9
        say: ["{topic}は身近な存在なんですね。", "そうなんですね。{topic}とは長い付き合いになりそうですね。"]
      - id: sometimes
        priority: 3
        when: [たまに, ときどき, 時々, たまたま]
        if: text.length < 12
        say: "{topic}は、たまになんですね。それくらいがちょうどいいのかもしれません。"
      - id: seldom
        priority: 3
        when: [^あまり, ^あんまり, ^全然, ^初めて$, ^めったに]
        intent: deny
        if: text.length < 12
        say: "なるほど、{topic}は普段はあまり縁がないんですね。"
  asked_if_likes:
    turns: 1
    rules:
      - id: does_like
        priority: 3
        when: ^好き$
        intent: affirm
        if: text.length < 10
        set: {favourite: "{topic}"}
        say: ["{topic}のどんなところが好きですか？", "いいですね。{topic}を好きになったきっかけは何ですか？"]
      - id: does_not_like
        priority: 4.5
        when: [^あまり, ^あんまり, ^嫌い$, ^苦手$, ^普通$, ^別に$]
        intent: deny
        if: text.length < 12
        say: "{topic}はそれほどでもないんですね。"
  asked_food:
    turns: 1
    expect: food
    rules:
      - id: names_food
        priority: 3
        when: "{x:food}$"
        if: x not in vague and text.length < x.length + 9
        set: {favourite: "{x}", last_dish: "{x}"}
        say: ["{x}、いいですね。聞いているだけでおいしそうです。", "{x}ですか。おいしそうですね。"]
        samples: ヌペロッタです
  asked_sport:
    turns: 1
    expect: sport
    rules:
      - id: names_sport
        priority: 3
        when: "{x:sport}$"
        if: x not in vague and text.length < x.length + 9
        set: {favourite: "{x}"}
        say: "{x}ですか。いい運動になりそうですね。"
        samples: モルック
  asked_favourite:
    turns: 1
    rules:
      - id: names_favourite
        priority: 3
        when: "{x}$"
        if: x not in vague and text.length < x.length + 7 and x.category not in ["other", "feeling", "time", "illness"]
        set: {favourite: "{x}"}
        say: ["{x}ですか。どんなところが好きですか？", "{x}なんですね。好きになったきっかけは何ですか？"]
        samples: 釣りです
