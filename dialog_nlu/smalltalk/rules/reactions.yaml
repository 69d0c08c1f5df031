# Opinions and short reactions. Each reply fits both the user's own news and a remark on someone else's.
rules:
  - id: looks_tasty
    priority: 1.2
    when: おいしそう
    say: [聞いているだけで、おいしそうですよね。, 想像がふくらみますよね。]
    samples: おいしそう！
  - id: tasty
    priority: 1.2
    when: [おいしい, うまい, 絶品]
    say: [おいしいものの話は、聞いていて楽しいです。, おいしいものがあると、幸せな気分になりそうですね。]
    samples: 美味しいですよね
  - id: spicy
    priority: 1.1
    when: [激辛, 辛口, 辛い]
    say: 辛さの好みは、人によってずいぶん違いますよね。
    samples: [激辛です, 辛いものとか]
  - id: looks_fun
    priority: 1.2
    when: [楽しそう, 面白そう]
    say: [想像するとわくわくしますね。, 聞いているだけでも楽しそうですよね。]
    samples: 楽しそうですね
  - id: fun
    priority: 1.1
    when: [楽しい, 楽しむ, 楽しめる, 盛り上がる]
    say: [楽しいのがいちばんですね。, 楽しさが伝わってきます。]
    samples: 毎日楽しいです
  - id: interesting
    priority: 1.1
    when: [面白い, 興味深い]
    say: [面白いですね。もっと聞きたくなります。, そういう面白さ、いいですね。]
    samples: 面白いですよね
  - id: looks_forward
    priority: 1.3
    when: [楽しみ, ワクワク, 待ち遠しい]
    say: [楽しみがあるのは、いいですね。, 楽しみがあると、毎日に張り合いが出ますよね。]
    samples: 来週が楽しみ
  - id: glad
    priority: 1.2
    when: [嬉しい, 幸せ, ありがたい, ラッキー]
    say: [それはうれしいですね。, 聞いているこちらまで、うれしくなります。]
    samples: 嬉しいです
  - id: relieved
    priority: 1.1
    when: [よかった, 安心, ほっとする, 何より]
    say: [それは何よりです。, 本当に、よかったですね。]
    samples: それはよかったです
  - id: cute
    priority: 1.1
    when: [かわいい, かわいらしい]
    say: [かわいいものには和みますよね。, 想像するだけで和みますね。]
    samples: かわいいですね
  - id: soothing
    priority: 1.1
    when: [癒される, 癒し, 落ち着く, リラックス, 気持ちいい]
    say: ほっとできるのは、いいですね。
    samples: 癒されます
  - id: beautiful
    priority: 1
    when: [きれい, 美しい, 絶景]
    say: きれいだと、気分もよくなりますよね。
    samples: 景色がきれいでした
  - id: stylish
    priority: 1
    when: [かっこいい, おしゃれ, 素敵, 素晴らしい]
    say: [素敵ですよね。, そういうの、いいですよね。]
    samples: 素敵ですね
  - id: amazing
    priority: 0.9
    when: [すごい$, さすが, 尊敬, 偉い]
    say: [本当に、すごいですよね。, すごいですよね。なかなかないことだと思います。]
    samples: すごいですね
  - id: envious
    priority: 1.2
    when: [羨ましい, 憧れる, 憧れ]
    say: [憧れる気持ち、分かる気がします。, そういうの、うらやましくなりますよね。]
    samples: うらやましいです
  - id: surprised
    priority: 1.1
    when: [びっくり, 驚く, 驚き, 意外$, 衝撃]
    say: [それは驚きますよね。, 思いがけないことって、ありますよね。]
    samples: びっくりしました
  - id: moved
    priority: 1.2
    when: 感動
    say: 心を動かされる体験は、ずっと残りますよね。
    samples: 感動しました
  - id: nostalgic
    priority: 1.2
    when: 懐かしい
    say: 懐かしいものに触れると、当時を思い出しますよね。
    samples: 懐かしいなあ
  - id: handy
    priority: 1.1
    when: [便利, 助かる, 手軽, 重宝, 楽ちん]
    say: [そういうのは助かりますよね。, 手間が減るのは、ありがたいですよね。]
    samples: 便利ですよね
  - id: cheap
    priority: 1
    when: [安い, お得, コスパがいい, 節約]
    say: お財布にやさしいのは大事ですよね。
    samples: 安かったです
  - id: pricey
    priority: 1
    when: [高級, 贅沢, 高価]
    say: なかなかの贅沢ですよね。
    samples: 贅沢ですね
  - id: healthy
    priority: 1
    when: [健康的, ヘルシー, (体|健康)にいい, 健康]
    say: 健康は何より大事ですよね。
    samples: 健康的ですね
  - id: important
    priority: 0.9
    when: (大事|大切|重要)$
    say: 本当に、大事なことですよね。
    samples: 睡眠は大事ですね
  - id: famous
    priority: 0.8
    when: [有名, 人気, 流行る]
    say: 話題になるだけのことはありそうですね。
    samples: 人気ですよね
  - id: curious
    priority: 1
    when: 気になる
    say: 気になりますよね。
    samples: 気になります
  - id: did_not_know
    priority: 2.7
    when: [知らなかった, 初めて(聞いた|知った), 初耳, 勉強になる, 参考になる]
    say: [知らないことって、まだまだありますよね。, 話していると、新しい発見がありますね。]
    samples: 初めて聞きました
  - id: does_not_know
    priority: 2.6
    when: [わからない, 知らない, 詳しくない, 覚えていない, 思い出せない, 忘れた]
    say: [分からないことって、ありますよね。, そうなんですね。分かる範囲で大丈夫ですよ。]
    samples: よくわかりません
  - id: encourages
    priority: 2.7
    when: [頑張ってください, 頑張りましょう, ^応援しています$, 楽しんでください]
    say: ありがとうございます。その言葉がうれしいです。
    samples: 頑張ってください
  - id: tries_hard
    priority: 1.3
    when: 頑張る
    say: 頑張りすぎない程度に、応援しています。
    samples: 頑張ります
  - id: congratulates
    priority: 2.7
    when: おめでとう
    say: おめでたい話は、うれしくなりますね。
    samples: おめでとうございます
  - id: recommends
    priority: 1.3
    when: [おすすめ, オススメ, お勧め, ^ぜひ$, ぜひぜひ]
    say: [おすすめ、ありがとうございます。, 教えてくれてありがとうございます。]
    samples: おすすめです
  - id: urges
    priority: 2.8
    if: '"てみてください" in text or "でみてください" in text or "てみて下さい" in text'
    say: おすすめしてくれて、ありがとうございます。
    samples: ぜひ行ってみてください
  - id: time_flies
    priority: 1.1
    when: [あっという間$, 時間が経つのが早い]
    say: 時間がたつのは早いですよね。
    samples: あっという間ですね
  - id: is_fine
    priority: 0.5
    when: [^元気, ^大丈夫$, 絶好調]
    say: それなら何よりです。
    samples: 元気です
  - id: nice
    priority: 0.7
    when: [いい$, 最高$, ^いいですね]
    if: '"いいこと" not in text'
    say: [いいですよね。, そういうの、いいですよね。]
    samples: いいですね
  - id: hopes
    priority: 2.45
    if: '"ばいいの" in text or "ばいいな" in text or "といいな" in text or "といいの" in text or "たらいいな" in text or "ますように" in text'
    say: そうなるといいですね。
    samples: 晴れるといいな
  - id: me_too
    priority: -0.7
    when: [(私|僕|俺|うち)も$, 同じ$, 一緒$, 同感, ^同じく]
    if: text.length < 14
    say: [そうなんですね。もう少し聞かせてください。, あなたもそうなんですね。]
    samples: 私もです
  - id: understands
    priority: -0.7
    when: [^わかる, わかる$]
    if: text.length < 14
    say: [分かってもらえてうれしいです。, そうですよね。]
    samples: わかります
  - id: agrees
    priority: -0.8
    when: [確かに$, その通り, そう思う$, ^本当に$, ^そうそう$, そうです$]
    if: text.length < 16
    say: [ええ。ほかにも何かあれば聞かせてください。, はい。よかったら続きをどうぞ。]
    samples: [確かに, そうですね, そうなんですね]
  - id: acknowledges
    priority: -0.8
    when: [^なるほど$, ^へえ$, ^へー$, ^ふーん$, ^ほう$]
    if: text.length < 14
    say: [ええ。ところで、最近気になっていることはありますか？, はい。あなたの話も、もっと聞かせてください。]
    samples: なるほど
  - id: laughs
    priority: -0.8
    when: [あはは, ははは, ふふふ, ^笑$, 笑った$, ^www, 😂]
    if: text.length < 14
    say: ふふ、こちらまで楽しくなります。
    samples: あはは
  - id: hesitates
    priority: -0.8
    when: [^うーん$, ^えーと$, ^えっと$, ^まあまあ$, ^微妙$, ^別に$, ^特にない$]
    if: text.length < 14 and "ううん" not in text
    say: [ゆっくりで大丈夫ですよ。, そんなときもありますよね。]
    samples: うーん
  - id: says_yes
    priority: -0.9
    intent: affirm
    if: text.length < 9
    say: [はい。続きをどうぞ。, うんうん。よかったら、もう少し聞かせてください。]
    samples: はい
  - id: says_no
    priority: -0.9
    intent: deny
    if: text.length < 9
    say: [そうでしたか。, 分かりました。では、ほかの話をしましょうか。]
    samples: いいえ
  - id: says_nothing
    priority: -0.9
    if: text in ["", " ", "…"]
    say: どうぞ、何でも話してください。
  - id: seeks_agreement
    priority: 0.4
    if: '("よね" in text or "もんね" in text) and "そうですよね" not in text and "んですよね" not in text'
    say: [そうですね。, たしかに、そうかもしれませんね。, 言われてみれば、そうですね。]
    samples: そういうことってありますよね
  - id: remarks
    priority: -1
    if: '("よね" in text or "ものね" in text or "確かに" in text or "たしかに" in text) and "んですよね" not in text'
    say: [そうですね。, なるほど、そうですよね。]
    samples: 確かに時間はかかりますね
