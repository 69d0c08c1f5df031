import pytest

from dialog_nlu.lexicon.concepts import category_of, concept
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.senses.focus import focus
from dialog_nlu.senses.tagger import SenseTagger
from dialog_nlu.words.segmenter import Segmenter

SEGMENTER = Segmenter(Lexicon())
METHODS = ("vote", "first-match")
DOG, NOODLE = "02084071-n", "07699584-n"


def tag(text, word, category=None, usual=None, topic=None, method="vote"):
    sentence, start = SEGMENTER.segment(text), text.index(word)
    return SenseTagger(method).tag(sentence, sentence.index_at(start, start + len(word)), category, usual, topic)


@pytest.mark.parametrize(
    ("text", "word", "english"),
    [
        ("パンを食べた", "食べ", "eat"),
        ("映画をみました", "み", "watch"),
        ("おいしいですね", "おいしい", "delectable"),
        ("この店は高い", "高い", "expensive"),
        ("背が高い", "高い", "tall"),
        ("電話をかけた", "かけ", "call"),
        ("写真をとった", "とっ", "photograph"),
        ("家に帰れた", "帰れ", "go home"),
    ],
)
def test_common_chat_words(text, word, english):
    assert concept(tag(text, word)[0]).english == english


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("category", ["body", "person", "other"])
def test_a_nouns_sense_is_in_its_category(method, category):
    sense, rules = tag("頭がいい", "頭", category, method=method)
    assert category_of(sense) == category
    assert rules[0].details["sense"] == sense


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("text", "word", "letter"), [("意見を述べた", "述べ", "v"), ("鋭い指摘", "鋭い", "a")])
def test_a_sense_has_the_words_part_of_speech(method, text, word, letter):
    assert tag(text, word, method=method)[0][-1] == letter


@pytest.mark.parametrize("method", METHODS)
def test_the_concept_stands_in_when_no_sense_is_in_the_category(method):
    assert tag("犬がいる", "犬", "food", NOODLE, method=method)[0] == NOODLE


def test_a_bots_own_category_allows_any_sense():
    assert tag("犬がいる", "犬", "pets")[0] == DOG


def test_the_concept_is_preferred_in_chat_but_not_in_a_known_genre():
    senses = SEGMENTER.segment("問題").words[0].entry.senses
    in_prose = tag("問題がある", "問題", "other", topic="j")[0]
    other = next(sense for sense in senses if category_of(sense) == "other" and sense != in_prose)
    assert tag("問題がある", "問題", "other", other)[0] == other
    assert tag("問題がある", "問題", "other", other, topic="my own class")[0] == other
    assert tag("問題がある", "問題", "other", other, topic="j")[0] == in_prose


@pytest.mark.parametrize("method", METHODS)
def test_an_unknown_word_has_no_sense(method):
    assert tag("ヌペロッタを食べた", "ヌペロッタ", "food", method=method) == (None, ())


def test_first_match_reports_one_rule_and_the_vote_several_in_order():
    text = "政府は新しい計画を発表した。"
    assert len(tag(text, "計画", topic="a", method="first-match")[1]) == 1
    weights = [rule.weight for rule in tag(text, "計画", topic="a")[1]]
    assert len(weights) > 1
    assert weights == sorted(weights, reverse=True)


@pytest.mark.parametrize(("text", "letter"), [("結果を発表する", "v"), ("結果の発表がある", "n")])
def test_grammar_chooses_the_part_of_speech_of_a_free_span(text, letter):
    words, index = focus(SEGMENTER, text, SEGMENTER.segment(text), 3, 5, "発表")
    assert SenseTagger().tag_freely(words, index, "a")[0][-1] == letter


@pytest.mark.parametrize(
    ("text", "span", "lemma", "expected"),
    [
        ("地区試合に出る", (2, 4), "試合", ["地区", "試合", "に", "出る"]),
        ("本を持っている", (2, 7), "持っている", ["本", "を", "持っている"]),
        ("本を利用する", (2, 6), "利用する", ["本", "を", "利用"]),
        ("ﾊﾟﾝを食べた", (4, 7), None, ["パン", "を", "食べる", "た"]),
        ("本を勉強した", (2, 6), None, ["本", "を", "勉強", "する", "た"]),
    ],
)
def test_a_span_may_lie_inside_or_across_words(text, span, lemma, expected):
    words, index = focus(SEGMENTER, text, SEGMENTER.segment(text), *span, lemma)
    assert [word.lemma for word in words][: index + 1] == expected[: index + 1]
    assert len(words) == len(expected)
    assert words[index].entry.senses


@pytest.mark.parametrize(("text", "lemma"), [("ー\u200b", None), ("猫\ufe0f", "猫"), ("ｶﾞム", None)])
def test_a_span_of_only_a_mark_that_normalising_drops_is_blank(text, lemma):
    assert focus(SEGMENTER, text, SEGMENTER.segment(text), 1, 2, lemma) is None


def test_a_word_that_only_sounds_like_a_common_one_keeps_its_own_senses():
    assert tag("虫を捕る", "捕る")[0] in SEGMENTER.segment("捕る").words[0].entry.senses
