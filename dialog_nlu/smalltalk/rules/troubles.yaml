# Bad news, dislikes and denials. They outrank every cheerful rule.
# 〜ですよね fits both a user who complains and one who sympathises.
rules:
  - id: in_danger
    priority: 9.5
    when: [死にたい, 消えたい, 自殺したい, 自殺しよう, 自殺を考える, 生きていたくない, 生きるのが(つらい|嫌), 生きる意味がない, 生きるのに疲れた, リストカット]
    say: 話してくれてありがとうございます。とてもつらい状況なのだと思います。私はボットなので、どうか身近な人や相談窓口にも話してください。今すぐ危ないときは119番に電話してください。
    samples: [もう死にたい, 消えたいです]
  - id: furious
    priority: 9
    when: 殺したい
    say: それほど強い気持ちなんですね。どうか行動には移さず、信頼できる人に話してください。
    samples: あいつを殺したい
  - id: bereaved
    priority: 9
    when: [死別, 葬式, 葬儀, 訃報, 流産, "{x:person|animal}が死んだ", 天国に行った, 息を引き取る]
    unless: ["{x:game}", 虫, ゴキブリ, セミ]
    say: [そうでしたか…。お悔やみ申し上げます。, それは悲しいことですね。話してくれてありがとうございます。]
    samples: [飼っていた犬が死んじゃった, 昨日お葬式に行った]
  - id: passed_away
    priority: 9
    when: [亡くなる, 亡くす, 他界, 通夜]
    if: '"亡" in text or "他界" in text or "通夜" in text'
    say: そうでしたか…。それは悲しいことですね。
    samples: [恩師を亡くしました, 先月他界しました]
  - id: lost_family
    priority: 9
    when: "{x:person}が亡くなった"
    if: x in family
    say: そうでしたか…。お悔やみ申し上げます。
    samples: 母がなくなりました
  - id: mistreated
    priority: 7.5
    when: [いじめられる, いじめ, パワハラ, セクハラ, 虐待, 暴力, 殴られる, 無視される, 悪口, 裏切られる]
    say: それはつらいことですね。一人で抱え込まないでくださいね。
    samples: 学校でいじめられてる
  - id: in_hospital
    priority: 7.3
    when: [入院, 手術, 救急車, 倒れる, 余命, 危篤, 癌, 重症, 骨折]
    say: [それは心配ですね。どうかお大事に。, それは大ごとですね。何より体がいちばんです。]
    samples: [父が入院した, 来週手術なんです]
  - id: recovered
    priority: 7.4
    when: [治った <statement>, 退院した <statement>, 元気になった <statement>, 回復した <statement>]
    if: '"けど" not in text and "ですが" not in text and "また" not in text'
    say: [よくなったのなら何よりです。, それはひと安心ですね。無理はしないでくださいね。]
    samples: 風邪が治りました
  - id: fell_ill
    priority: 7.2
    when: ["{x:illness}(になった|にかかった|をひいた|が出た|がひどい|がある) <statement>"]
    if: x not in vague
    say: ["{x}はつらいですね。どうかお大事に。", "{x}ですか。無理をしないでくださいね。"]
    samples: [風邪をひいた, インフルエンザにかかりました]
  - id: hurts
    priority: 7.2
    when: ["{x:body}が痛い <statement>", "{x:body}を痛めた"]
    if: x not in vague and confidence > 0.6
    say: ["{x}が痛いのはつらいですね。お大事に。", "{x}の痛み、心配ですね。無理はしないでくださいね。"]
    samples: 朝から頭が痛い
  - id: unwell
    priority: 7
    when: [(体調|具合|調子|気分)が悪い <statement>, 体調を崩す, (体|お腹)を壊す, 食中毒, 下痢, 痛い <statement>, だるい, 吐き気, 吐いた, 寝込む, 怪我した, 転んだ, 火傷]
    if: '"痛いほど" not in text'
    say: [それはつらいですね。体を大事にしてくださいね。, それは心配ですね。無理は禁物ですよ。]
    samples: 体調が悪いです
  - id: accident
    priority: 7.1
    when: [(事故|火事|被災|避難|浸水|停電) <statement>, 被害に遭う, 被害が(大きい|出る), 家が燃えた, ぶつけた]
    say: [それは怖いですね。安全がいちばんです。, そういうことがあると、本当に大変ですよね。]
    samples: 車で事故にあった
  - id: disaster
    priority: 7
    when: (地震|大地震|震災|津波|災害|豪雨|洪水|戦争) <statement>
    say: [怖いですよね。何事もないのがいちばんです。, 心配になりますよね。どうか気をつけてくださいね。]
    samples: さっき地震があった
  - id: lost_work
    priority: 7.2
    when: [クビになる, 解雇, リストラ, 失業, 倒産, 借金, 破産]
    say: それは大変なことですね。不安も大きいと思います。
    samples: 会社をクビになった
  - id: heartbreak
    priority: 7.2
    when: [振られた, フラれた, 失恋, 別れた, 離婚, 浮気された, 嫌われた]
    say: [そうでしたか…。気持ちの整理には時間がかかりますよね。, それはつらいですね。よかったら話を聞きますよ。]
    samples: 彼女に振られた
  - id: failed
    priority: 7
    when: [(試験|面接|受験|テスト|大学|抽選)に落ちた, 不合格, 不採用, 落選, 留年, 失敗した, ミスした, うまくいかない, 負けた <statement>]
    say: [それは悔しいですね。, それは残念でしたね。あまり気を落とさないでくださいね。]
    samples: [試験に落ちた, 試合に負けた]
  - id: quarrelled
    priority: 7
    when: [喧嘩した, ケンカした, 怒られた, 叱られた, 揉めた, 怒鳴られた]
    say: [それは気が重くなりますね。, そういうことがあると、こたえますよね。]
    samples: [友達と喧嘩した, 上司に怒られた]
  - id: lost_something
    priority: 7.1
    when: ["{x}を(なくした|落とした|盗まれた)"]
    unless: [見つかった, 戻った, 届ける]
    if: x not in vague and x not in ["体重", "汚れ", "スピード"]
    say: ["{x}がないと困りますね。戻ってくるといいのですが。", "それは大変でしたね。{x}、見つかりますように。"]
    samples: 財布をなくした
  - id: broke_something
    priority: 7.1
    when: ["{x}が(壊れた|故障した|割れた|動かない)", "{x}を壊した"]
    if: x not in vague and x.category in ["device", "goods", "vehicle", "clothing"]
    say: ["{x}が使えないと困りますね。", "それは災難でしたね。{x}、なんとかなるといいのですが。"]
    samples: スマホが壊れた
  - id: mishap
    priority: 4.3
    when: [壊れる, 故障, 盗まれる, 騙される, 詐欺, 寝坊, 遅刻, 乗り遅れる, 渋滞, 中止, キャンセルになる, データが消える, 給料が(下がる|減る), 延期, 売り切れ, 閉店, 枯れる, 焦げる, 腐る,
      漏れる, 刺される, 噛まれる, トラブル, 最悪, ひどい, 散々, 災難, 死んだ, 炎上, 迷子]
    say: [それは困りますね。, そういうのは、まいってしまいますよね。]
    samples: [寝坊して遅刻した, ライブが中止になった]
  - id: sad
    priority: 4.4
    when: [悲しい, しんどい, 苦しい, 落ち込む, へこむ, 凹む, 泣きたい, 泣いた, 憂鬱, ショック, 切ない, 絶望]
    say: [それはつらいですね。, そういうのは、こたえますよね。]
    samples: 今日は悲しい
  - id: feels_low
    priority: 4.4
    when: [元気じゃない, 元気が(ない|出ない), 嬉しくない, 幸せじゃない, いいことがない, 食欲が(ない|湧かない), 誰も(助けて|わかって)くれない, 自信がない]
    say: [そうなんですね。無理に元気を出さなくても大丈夫ですよ。, それはしんどいですね。よかったら話を聞きますよ。]
    samples: [元気じゃない, いいことがない]
  - id: painful
    priority: 4.4
    when: つらい
    if: '"つら" in text'
    say: [それはつらいですね。, つらいですね。無理はしないでくださいね。]
    samples: 仕事がつらい
  - id: painful_or_spicy
    priority: 4.4
    when: 辛い
    unless: ["{x:food}", 激辛, 甘い, 味, 食べる, 好き, 苦手]
    if: '"辛いの" not in text and "辛いも" not in text and "辛い物" not in text'
    say: それはこたえますね。
    samples: 毎日が辛い
  - id: lonely
    priority: 4.4
    when: [寂しい, さみしい, 孤独, 友達がいない]
    say: [それは寂しいですね。, 寂しくなりますよね。話し相手なら、ここにいますよ。]
    samples: ちょっと寂しい
  - id: worried
    priority: 4.3
    when: [不安, 心配, 緊張する]
    say: [心配になりますよね。, それは落ち着かないですよね。]
    samples: 明日の発表が不安です
  - id: gone_missing
    priority: 7
    when: [行方不明, "{x:animal|person}が(いなくなった|逃げた|帰ってこない)"]
    say: それは心配ですね。
    samples: 猫が逃げた
  - id: undecided
    priority: 4
    when: [悩む, 迷う, 悩み, 悩み中, 悩ましい]
    say: [悩ましいところですね。, それは迷いますよね。]
    samples: どっちにするか迷ってる
  - id: afraid
    priority: 4.2
    when: [怖い, 恐ろしい, 恐怖, 危ない, 危険, 怖そう]
    say: [それは怖いですね。, 想像すると怖いですね。]
    samples: 雷が怖い
  - id: angry
    priority: 4.3
    when: [むかつく, ムカつく, イライラ, 腹が立つ, 許せない, うざい, うるさい, 迷惑]
    say: [それは嫌になりますよね。, それはストレスがたまりますね。]
    samples: 本当にイライラする
  - id: tired
    priority: 4.2
    when: [疲れる, くたくた, へとへと, バテる, ストレスがたまる]
    say: [疲れますよね。ゆっくり休む時間も大事にしてくださいね。, それは疲れますね。無理はしないでくださいね。]
    samples: 今日は疲れた
  - id: sleepless
    priority: 4.2
    when: [眠れない, 寝られない, 寝れない, 寝不足, 徹夜, 寝苦しい]
    say: [眠れないのはつらいですよね。, 睡眠が足りないとこたえますよね。]
    samples: 最近眠れない
  - id: busy
    priority: 4.1
    when: [忙しい, 残業, バタバタ, 時間がない, 余裕がない, 休めない]
    say: [忙しいと、なかなか余裕が持てませんよね。, ひと息つける時間がほしいところですね。]
    samples: 仕事が忙しい
  - id: hard
    priority: 4
    when: [大変, 大変そう, きつい, 厳しい, 苦労, 困る, 不便, 過酷]
    say: [本当に、大変ですよね。, それはなかなか大変ですよね。]
    samples: [それは大変でしたね, 子育ては大変]
  - id: difficult
    priority: 4
    when: [難しい, 難しそう, ハードルが高い]
    say: [なかなか難しいところですよね。, 簡単にはいかないものですね。]
    samples: 英語は難しい
  - id: bother
    priority: 4
    when: [面倒, めんどくさい, 面倒くさい, 億劫, やる気が出ない]
    say: [面倒なことは、つい後回しにしたくなりますよね。, 気が進まないこともありますよね。]
    samples: 掃除が面倒
  - id: pity
    priority: 4.1
    when: [残念, もったいない, 悔しい, 後悔, がっかり, がっくり, かわいそう, 可哀想]
    say: [それは残念ですね。, なんとも残念な話ですね。]
    samples: それは残念です
  - id: did_not_work
    priority: 4.1
    when: [だめだった, ダメになる, 台無し, 断念, 間に合わない, 逃す, 見逃す, 断られる, ドタキャン, 潰れる, 外れた]
    say: [それは残念でしたね。, うまくいかないこともありますよね。]
    samples: やっぱりダメだった
  - id: let_down
    priority: 3.7
    if: '"たのに" in text or "なのに" in text'
    say: それは、もどかしいですね。
    samples: 楽しみにしてたのに
  # The passive and 〜てしまった mark much bad news that no list of words has.
  - id: something_happened
    priority: 2.9
    if: '"された" in text or "されちゃ" in text or "られた" in text or "てしまった" in text or "なくなった" in text or "されました" in text or "てしまいました" in text or "なくなりました" in text'
    say: [そんなことがあったんですね。, そうだったんですね。]
    samples: 好きだった俳優が逮捕された
  # What follows でも is the point, and may undo a cheerful opinion before it.
  - id: has_reservations
    priority: 1.65
    if: '"。でも" in text or "！でも" in text or "。ただ" in text or "！ただ" in text'
    say: なるほど、そういう面もあるんですね。
    samples: 健康的ですね。でも続けるとなると別です
  - id: embarrassed
    priority: 4
    when: 恥ずかしい
    say: 恥ずかしく感じること、ありますよね。
    samples: ちょっと恥ずかしい
  - id: expensive
    priority: 4
    when: [値上げ, 値上がり, 高騰, (値段|物価|電気代|家賃)が(高い|上がる), お金がかかる, お金がない, 金欠, 出費]
    say: [お財布にはこたえますよね。, お金のことは悩ましいですよね。]
    samples: 電気代が高い
  - id: gained_weight
    priority: 4
    when: [太る, 体重が増える, 食べすぎる, 運動不足]
    say: [体のことは気になりますよね。無理のない範囲でいきましょう。, 気をつけていても、なかなか難しいですよね。]
    samples: 最近太った
  - id: tasted_bad
    priority: 4.3
    when: [まずい, おいしくない, 口に合わない]
    say: [それは残念ですね。, それはがっかりしますね。]
    samples: [ラーメン食べたけどまずかった, おいしくなかった]
  - id: disappointing
    priority: 4.2
    when: [つまらない, 面白くない, 楽しくない, よくなかった, いまいち, イマイチ, 期待外れ, 飽きる]
    say: [それだと物足りないですよね。, そういうこともありますよね。]
    samples: 映画を見たけどつまらなかった
  - id: dislikes_food
    priority: 4.35
    when: ["{x:food|drink}が(嫌い|苦手|好きじゃない|食べられない|飲めない)"]
    if: x not in vague and confidence > 0.6
    say: ["{x}は苦手なんですね。味の好みは人それぞれですよね。", "{x}は合わないんですね。無理をすることはないと思います。"]
    samples: [ピーマンが嫌い, 納豆は食べられない]
  - id: dislikes
    priority: 4.35
    when: "{x}が(嫌い|苦手|好きじゃない|得意じゃない)"
    if: x not in vague
    say: ["{x}は苦手なんですね。", "{x}は苦手なんですね。誰にでもそういうものはありますよね。"]
    samples: [虫が苦手, ヌペロッタは好きじゃない]
  - id: dislikes_it
    priority: 4
    when: [嫌い, 苦手, 好きじゃない, 得意じゃない, 不得意, 下手, 不器用]
    say: [苦手なものは誰にでもありますよね。, 合う、合わないはありますよね。]
    samples: あれは苦手です
  - id: unpleasant
    priority: 4
    when: [嫌, 気持ち悪い, 臭い, 汚い, うんざり, 辞めたい, やめたい, 行きたくない, したくない, やりたくない]
    if: '"いや、" not in text and "いやー" not in text and "いやいや" not in text'
    say: [それは嫌ですよね。, それは気が進まないですよね。]
    samples: 会社に行きたくない
  - id: cannot
    priority: 3.9
    when: [(できない|無理|行けない|会えない|買えない|続かない)$, 諦める, 挫折, 行けなかった, できなかった]
    if: '"いけない" not in text and "いけません" not in text and "無理せず" not in text'
    say: [なかなか思うようにはいかないものですね。, そう簡単にはいかないですよね。]
    samples: 最近旅行に行けない
  - id: good_after_all
    priority: 4.45
    when: (おいしい|楽しい|よかった|面白い|便利)$ <statement>
    if: '"けど" in text or "ですが" in text or "。でも" in text'
    say: [いいところもあるんですね。, なるほど、そういうよさもあるんですね。]
    samples: 大変だけど楽しいです
  - id: never_tried
    priority: 3.9
    when: ["{x}(を食べた|を見た|に行った|をやった|を読んだ|を飲んだ)ことがない"]
    if: x not in vague and "しか" not in text
    say: ["{x}はまだなんですね。", "{x}は未経験なんですね。機会がないと、そうなりますよね。"]
    samples: 沖縄に行ったことがない
  - id: has_not
    priority: 2.5
    when: [(食べない|飲まない|見ない|読まない|買わない|やらない|作らない)$, "{x:place|event}に行かない", 飼っていない, 持っていない, 習慣がない, 機会がない]
    unless: [いけない, 好き]
    if: '"ないと" not in text and "しか" not in text and "たい" not in text'
    say: [そうなんですね。そのあたりは人それぞれですよね。, なるほど。そういうこともありますよね。]
    samples: [朝ごはんは食べなかった, テレビは見ません]
