import pytest

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.words.phrases import link
from dialog_nlu.words.segmenter import Segmenter

SEGMENTER = Segmenter(Lexicon())


@pytest.mark.parametrize(
    ("text", "particle", "head"),
    [
        ("パンを食べた", "を", "食べる"),
        ("パン食べた", "", "食べる"),
        ("パンを早く食べた", "を", "食べる"),
        ("パンを注文した", "を", "注文"),
        ("パンの店に行く", "の", "店"),
        ("パンと牛乳を買う", "と", "牛乳"),
        ("友達と映画を見た", "と", "見る"),
        ("昨日、映画を見た", "", "見る"),
        ("脂ののった魚", "の", "のる"),
        ("背が高い人に会う", "が", "高い"),
        ("空がすごく青い", "が", "青い"),
        ("兄は昨日買った本を読む", "は", "読む"),
        ("好物はカレー。", "は", "カレー"),
        ("パンを。食べた", "を", None),
    ],
)
def test_the_head_of_the_first_noun(text, particle, head):
    words = SEGMENTER.segment(text).words
    found = link(words, 0)
    assert (found.particle, words[found.head].lemma if found.head >= 0 else None) == (particle, head)
