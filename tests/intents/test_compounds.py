import pytest

from dialog_nlu import Analyzer
from dialog_nlu.intents.combinations import SURE, Found
from dialog_nlu.intents.extractor import with_whole_compounds
from dialog_nlu.intents.listed import ListedValues
from dialog_nlu.intents.pieces import read


@pytest.mark.parametrize(
    ("text", "found", "values"),
    [
        ("ﾜｲﾔﾚｽｲﾔﾎﾝある？", [((0, 1), 0, 0.4), ((1, 2), 0, SURE)], ["ワイヤレスイヤホン"]),
        ("小型電動ブラシと傘", [((n, n + 1), 0, 0.4) for n in (0, 1, 2, 4)], ["小型電動ブラシ", "傘"]),
        ("ワイヤレスイヤホン", [((0, 1), 0, 0.4), ((1, 2), 1, 0.4)], ["ワイヤレス", "イヤホン"]),
        ("ハムチーズで", [((0, 1), 0, SURE), ((1, 2), 0, SURE)], ["ハム", "チーズ"]),
    ],
)
def test_pieces_of_one_word_and_kind_are_one_entity_unless_each_is_sure(text, found, values):
    reading = read(Analyzer().analyze(text), ListedValues({}, {}), {})
    entities = with_whole_compounds([Found(*fields) for fields in found], reading)
    assert [reading.text_of(entity.span) for entity in entities] == values
