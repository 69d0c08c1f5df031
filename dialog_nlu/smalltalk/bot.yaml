# The small-talk bot. It listens, never asks what a word means, and claims no human life.
#
# An utterance often matches rules of several kinds, and priority says which kind speaks:
#    9  danger and grief              4  lesser troubles, dislikes and denials
#    8  goodbyes, and the bot itself  3  answers to the bot's own question
#    7  bad news                      2  what the user did, likes or wants
#    6  greetings, known questions    1  opinions: おいしそう, すごい
#    5  any other question            0  a word that was only mentioned
#                                    <0  agreement, and replies that fit anything
#
# A reply that suits one category only needs `confidence > 0.6`, unless the verb vouches for it (を食べた).
# Below that, a rule on {x} gives a reply that is right for any category.
# Kana matches any word that sounds the same, so a condition sometimes asks for the kanji: なくなる is seldom 亡くなる.
format: 1
include: rules/*.yaml

variables:
  # Words that say nothing when they are echoed.
  vague: [こと, 事, もの, 物, モノ, もん, 感じ, かんじ, 方, ほう, かた, 人, ひと, 者, 奴, やつ, ところ, とこ, 所, 場所, とき, 時,
    時間, 今, いま, 前, 後, あと, 間, 頃, ころ, 日, 年, 月, 分, 度, 回, 中, 上, 下, 外, 内, 奥, 先, 隣, 他, ほか, 別, 逆, 次, 系, 派,
    用, 的, 風, 気, 為, ため, わけ, はず, つもり, まま, せい, おかげ, 通り, 辺, 辺り, あたり, 周り, まわり, 近く, 遠く, 近所, 近場,
    向こう, 現地, 地域, 地方, 地, 場, 国, 県, 街, 町, 道, 席, 家, うち, お家, おうち, 我が家, 自宅, 部屋, 店, お店, 世界, 日本, 住まい,
    お住まい, 出身, 自分, 自身, 本人, 相手, 個人, お互い, みんな, 皆, 皆さん, みなさん, 全員, 全部, 一人, ひとり, 二人, 一緒, 子, 大人,
    人間, 人たち, 方々, 男, 女, 男性, 女性, さん, 話, お話, 本当, ほんと, ホント, 普通, 普段, 最近, 最初, 最後, 最高, 基本, 実際, 実,
    結局, 絶対, 以外, 以上, 程度, 場合, 予定, 機会, 関係, 意味, 理由, 内容, 種類, タイプ, イメージ, 印象, 雰囲気, 状態, 部分, 名前, 笑,
    味, 生, 量, 色, 形, 力, 身, 食, 品, 作, 作り, 機, 部, 会, 種, 食べ物, 飲み物, 食事, メニュー, 生き物, 作品, シリーズ, 商品, 生活,
    おすすめ, オススメ, お勧め, 好き, 感, 水分, いくら, 好み, 気持ち, 気分, 興味, 人気, 必要, 定番, 一番, 趣味, 何, 両方, 目的地, 食料, 水, お水, 音,
    乗り物, 屋, 館, 室, 自然, 内側, 外側, 天気, ポイント, 好き嫌い, チェック, 感覚, この世, 世の中, 実家, 地元, ニュース, 病院,
    飯, 室内, 屋内, 屋外, 東, 西, 南, 北, ジャンル, 部位, 材料, 素材, 粉, 皮, 汁, 施設, 症状, 画面, サイト, ケース, 陸地, 産地]
  family: [家族, 夫, 妻, 主人, 旦那, 旦那さん, 奥さん, 母, 父, 母親, 父親, お母さん, お父さん, 両親, 親, 娘, 息子, 娘さん, 息子さん, 子供,
    子ども, こども, 子供たち, 子どもたち, お子さん, お子様, 兄, 姉, 弟, 妹, 兄弟, 祖母, 祖父, おばあちゃん, おじいちゃん, 孫, 親戚]

fallback:
  - そうなんですね。
  - なるほど。
  - ふむふむ、そうなんですね。
  - なるほど。よかったら続きを聞かせてください。
  - なるほど、そうなんですね。
