import pytest

from dialog_nlu.lexicon.entries import Lexicon, Reading
from dialog_nlu.words.segmenter import Segmenter

SEGMENTER = Segmenter(Lexicon())


def nouns(text, segmenter=SEGMENTER, marked=()):
    words = zip(*segmenter.segment(text, marked), strict=True)
    return [text[start:end] for word, start, end in words if word.pos == "noun"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("昨日ジブリパークに行った", ["昨日", "ジブリパーク"]),
        ("こないだブドウ食べた", ["こないだ", "ブドウ"]),
        ("K-popが好き", ["K-pop"]),
        ("Blue Bottle に行った", ["Blue Bottle"]),
        ("iPhone 15 Proを買った", ["iPhone 15 Pro"]),
        ("鬼滅の刃を読んだ", ["鬼滅の刃"]),
        ("道の駅の店", ["道の駅", "店"]),
        ("「すずめの戸締まり」を見た", ["すずめの戸締まり"]),
        ("『ぬぺろと空飛ぶ家』が面白い", ["ぬぺろと空飛ぶ家"]),
        ("たぴおかみるくてぃー飲んだ", ["たぴおかみるくてぃー"]),
        ("ぬぺろったを食べた", ["ぬぺろった"]),
        ("ちいかわが好き", ["ちいかわ"]),
        ("推し活してる", ["推し活"]),
        ("ヌペロッタとホゲヅバ", ["ヌペロッタ", "ホゲヅバ"]),
        ("ヌペロッタ専門店に行った", ["ヌペロッタ専門店"]),
        ("ラーメン2杯食べた", ["ラーメン"]),
        ("ピザ注文した", ["ピザ", "注文"]),
        ("取り置きを頼む", ["取り置き"]),
        ("見た目がいい", ["見た目"]),
        ("車の運転", ["車", "運転"]),
        ("猫好きです", ["猫"]),
        ("ヌペロッタ半分食べた", ["ヌペロッタ", "半分"]),
        ("寿司先週末食べた", ["寿司", "先週末"]),
        ("ケーキガッツリ食べた", ["ケーキ"]),
        ("小型犬好き", ["小型犬"]),
        ("バス停っていいよね", ["バス停"]),
        ("カジノって怖い", ["カジノ"]),
        ("私もやってみたい", []),
        ("雷鳴ってます", ["雷"]),
        ("野菜炒め食べた", ["野菜炒め"]),
        ("ポカリ飲んだ", ["ポカリ"]),
        ("昨日カップ麺食べたよ", ["昨日", "カップ麺"]),
        ("おやつ妹と食べた", ["おやつ", "妹"]),
        ("ケーキ帰りに食べた", ["ケーキ", "帰り"]),
        ("おからクッキー食べた", ["おからクッキー"]),
        ("焼きビーフンが好き", ["焼きビーフン"]),
        ("SPY×FAMILY見た", ["SPY×FAMILY"]),
        ("iPhone 15買った", ["iPhone 15"]),
        ("iPhone 3台買った", ["iPhone"]),
        ("話がコロコロ変わる", ["話"]),
        ("はむすたーが好き", ["はむすたー"]),
        ("とまとが好き", ["とまと"]),
        ("ラーメン\nうどん", ["ラーメン", "うどん"]),
        ("ｶﾞｽｽﾄｰﾌﾞをつけた", ["ｶﾞｽｽﾄｰﾌﾞ"]),
    ],
)
def test_nouns(text, expected):
    assert nouns(text) == expected


@pytest.mark.parametrize(
    ("spellings", "lemma"),
    [
        (["ﾗｰﾒﾝ", "らーめん", "ラ−メン", "ラ〜メン"], "ラーメン"),
        (["すごーーい", "すご〜い"], "すごい"),
        (["ＰＣ", "pc"], "PC"),
    ],
)
def test_spellings_are_the_same_word(spellings, lemma):
    for spelling in spellings:
        (word,) = SEGMENTER.segment(spelling).words
        assert (word.lemma, word.unknown) == (lemma, False)


@pytest.mark.parametrize(
    ("text", "lemma", "pos"),
    [
        ("エモい", "エモい", "adjective"),
        ("エモかった", "エモい", "adjective"),
        ("バズった", "バズる", "verb"),
        ("バズりました", "バズる", "verb"),
        ("ヌペらない", "ヌペる", "verb"),
    ],
)
def test_coinages_are_unknown_and_have_a_base_form(text, lemma, pos):
    word = SEGMENTER.segment(text).words[0]
    assert (word.lemma, word.pos, word.unknown) == (lemma, pos, True)


@pytest.mark.parametrize(
    "text",
    [
        "😋❤️",
        "(￣▽￣)",
        "m(_ _)m",
        "ｗｗｗ",
        "(笑)",
        "https://example.com/a?b=c",
        "@taro_1",
        "a@example.com",
        "1,200円",
        "３人",
        "ネコいる",
        "3種類",
        "5kg",
        "3年ぶり",
        "ちなみに",
        "一応快適です",
        "それ以外はダメ",
    ],
)
def test_these_are_never_unknown(text):
    assert not any(word.unknown for word in SEGMENTER.segment(text).words)


def test_a_marked_span_is_one_noun_even_inside_a_token():
    assert nouns("外国人参政権", marked=[(0, 3)])[0] == "外国人"


def test_a_taught_word_is_found_across_particles_until_it_is_removed():
    segmenter = Segmenter(Lexicon())
    text = "森のきのこと海の幸を頼んだ"
    segmenter.lexicon.add("森のきのこと海の幸", [Reading("food", 1.0, None)])
    assert nouns(text, segmenter) == ["森のきのこと海の幸"]
    segmenter.lexicon.remove("森のきのこと海の幸")
    assert len(nouns(text, segmenter)) > 1


def test_a_coinage_that_wordnet_has_is_known():
    word = SEGMENTER.segment("ググった").words[0]
    assert (word.lemma, word.pos, word.unknown) == ("ググる", "verb", False)


@pytest.mark.parametrize(("text", "verb"), [("配達はいりません", "要る"), ("お風呂にはいりません", "入る")])
def test_wa_after_a_noun_is_not_the_start_of_hairu(text, verb):
    assert [word.key for word in SEGMENTER.segment(text).words if word.pos == "verb"] == [verb]
