"""A pattern matches the regular inflections of its own wording, and only those that make the same claim."""

import pytest

from dialog_nlu.dialogue.patterns import compile_pattern, match

# Among the commonest in chat.
FIVE_STEP_VERBS = """
    思う 願う 買う 言う 作る 聞く 使う 飲む 知る 入る 読む 違う 分かる 持つ 頑張る 飼う 変わる 住む
    話す 終わる 困る 過ごす 乗る 合う 売る 探す 楽しむ 出す 取る 遊ぶ 歩く 試す 走る 上がる 続く 減る
    焼く 会う 残る 選ぶ 書く 悩む 流行る 置く 落ち着く 決まる 働く 動く 助かる 済む 驚く 迷う 喜ぶ
    思い出す 笑う 当たる 戻る 空く 切る 休む 頼む 癒す 待つ 習う 行う 太る 怒る 進む 歌う 冷やす 止まる
    混む 付く 回る 弾く 飛ぶ 泣く 祈る 盛り上がる 伺う 経つ 触る 始まる 描く 動かす 下がる 泳ぐ 集まる
    流す 打つ 召し上がる 見つかる 並ぶ 立つ 育つ 死ぬ 狙う 通る 抜く 落とす 呼ぶ 届く 泊まる 干す 吹く
    似合う 洗う 鳴く 眠る 限る 座る 見習う 凝る 誘う 残す 開く 引っ越す 直す 手伝う 焦る 向く 履く
    目指す 溜まる 伝わる 追う 増やす 暮らす 酔う 塗る 回す 乾く 気付く 吸う 割る 許す 起こる 踊る 戦う
    亡くなる 崩す 学ぶ 広がる 出会う 送る 収まる 壊す 逃す 減らす 勝つ
""".split()
ONE_STEP_VERBS = """
    食べる 見る 出る 考える 入れる 寝る 始める 増える 調べる 起きる 出かける 付ける 教える 見える 覚える
    忘れる 育てる 続ける 決める 疲れる 過ぎる 慣れる 落ちる 捨てる 憧れる 見つける 着る 似る 取れる 勧める
    飽きる 見かける 変える 生きる 合わせる 受ける 晴れる 足りる 連れる 流れる 離れる 壊れる 生まれる 知れる
    売れる 痩せる 混ぜる 負ける 避ける 辞める 開ける 比べる 集める 聞こえる 超える 借りる 触れる 立てる
    控える 見せる 倒れる 伸びる 覚める 諦める 冷える 鍛える 乗せる 居る 揃える 上げる 買い替える 耐える
    逃げる 間違える 分かれる 片付ける 止める 伝える 炒める 眺める
""".split()
ADJECTIVES = """
    多い 良い 美味しい 楽しい 暑い 面白い 怖い 高い 難しい 早い 辛い 大きい 涼しい 長い 欲しい 安い
    小さい 強い 嬉しい 悪い 近い 甘い 羨ましい 少ない 可愛い 凄い 新しい 痛い 寒い 詳しい 素晴らしい
    懐かしい 久しい 若い 忙しい 深い 遠い 珍しい 短い 冷たい 厳しい 遅い 軽い 寂しい 弱い 優しい 重い
    眠い 古い 悲しい 広い 危ない 明るい 偉い 恥ずかしい 薄い 暗い 熱い 柔らかい 激しい 低い 恐ろしい 濃い
    細かい 賢い 細い 狭い 浅い 白い 苦い
""".split()
VERBAL_NOUNS = """
    仕事 料理 旅行 予定 運動 一緒 心配 勉強 関係 散歩 影響 記憶 経験 生活 意味 冷凍 想像 掃除 洗濯
    帰省 観光 自転 安心 練習 体験 オン 在宅 家事 食事 熱中 結婚 購入 感染 尊敬 感動 応援 外出 意識
    準備 外食 通勤 不足 作業 睡眠 世話 我慢 運転 失礼 挑戦 検索 配信 限定 機能 授業 適当 冷蔵 失敗
    会話 自炊 感覚 参考 利用 苦労 期待 読書 満足 登山 成長 注意 予約 乾燥 水泳 放送 用意 制限 常備
    移動 理解 贅沢 演奏
""".split()
STEMS = {
    "う": "わ い った",
    "く": "か き いた",
    "ぐ": "が ぎ いだ",
    "す": "さ し した",
    "つ": "た ち った",
    "ぬ": "な に んだ",
    "ぶ": "ば び んだ",
    "む": "ま み んだ",
    "る": "ら り った",
}


def verb_claims(verb):
    """The wordings of each claim. The first of each is its pattern."""
    endings = STEMS[verb[-1]].split() if verb in FIVE_STEP_VERBS else ("", "", "た")
    irrealis, stem, past = (verb[:-1] + ending for ending in endings)
    te = past[:-1] + ("て" if past[-1] == "た" else "で")
    return [
        [past, stem + "ました", past + "んです", te + "きた"],
        [irrealis + "ない", stem + "ません", te + "ない", irrealis + "なかった"],
        [stem + "たい", te + "みたい", stem + "たかった"],
    ]


def adjective_claims(adjective):
    stem = adjective[:-1]
    return [
        [adjective, adjective + "です", stem + "かった", adjective + "なあ"],
        [stem + "くない", stem + "くありません", stem + "くなかった"],
    ]


def noun_claims(noun):
    return [
        [noun + "した", noun + "しました", noun + "しちゃった"],
        [noun + "しない", noun + "しません", noun + "してない"],
        [noun + "したい", noun + "してみたい"],
    ]


@pytest.mark.parametrize(
    ("particle", "claims"),
    [
        *(("を", verb_claims(verb)) for verb in FIVE_STEP_VERBS + ONE_STEP_VERBS),
        *(("が", adjective_claims(adjective)) for adjective in ADJECTIVES),
        *(("を", noun_claims(noun)) for noun in VERBAL_NOUNS),
    ],
    ids=lambda value: value[0][0],
)
def test_each_wording_matches_the_pattern_of_its_claim_and_no_other(types, say, particle, claims):
    patterns = [compile_pattern("{x}" + particle + wordings[0], types) for wordings in claims]
    for own, wordings in zip(patterns, claims, strict=True):
        for wording in wordings:
            utterance = say("荷物" + particle + wording)
            found = [(pattern, one.slots["x"].text) for pattern in patterns if (one := match(pattern, utterance))]
            assert found == [(own, "荷物")], wording
