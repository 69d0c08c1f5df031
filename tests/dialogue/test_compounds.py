import pytest

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.compounds import with_whole_compounds
from dialog_nlu.dialogue.patterns import Slot
from dialog_nlu.dialogue.understanding import Intent


@pytest.mark.parametrize(
    ("text", "pieces", "values"),
    [
        ("ﾜｲﾔﾚｽｲﾔﾎﾝある？", {"ﾜｲﾔﾚｽ": 0.6, "ｲﾔﾎﾝ": 0.96}, ["ワイヤレスイヤホン"]),
        ("超音波式加湿器ある？", {"超音波": 0.6, "加湿器": 0.96}, ["超音波式加湿器"]),
        ("小型電動歯ブラシと傘", {"小型": 0.6, "電動歯": 0.7, "ブラシ": 0.6, "傘": 0.6}, ["小型電動歯ブラシ", "傘"]),
        ("イヤホンとリュック", {"イヤホン": 0.6, "リュック": 0.6}, ["イヤホン", "リュック"]),
        ("ハムチーズで", {"ハム": 0.96, "チーズ": 0.96}, ["ハム", "チーズ"]),
    ],
)
def test_pieces_of_one_word_are_one_value_unless_each_is_sure(text, pieces, values):
    found = [
        Slot(piece, piece, "entity", text.index(piece), text.index(piece) + len(piece), confidence=confidence)
        for piece, confidence in pieces.items()
    ]
    slots = with_whole_compounds(Intent("ask", 1.0, {"item": found}), Analyzer().analyze(text)).slots["item"]
    assert [slot.value for slot in slots] == values
    assert all(text[slot.start : slot.end] == slot.text for slot in slots)
