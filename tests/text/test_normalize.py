import pytest

from dialog_nlu import InputError, LimitError
from dialog_nlu.text.normalize import MAX_TEXT_LENGTH, check_text, normalize


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ﾗｰﾒﾝ", "ラーメン"),
        ("ｶﾞｽ", "ガス"),
        ("か\u3099き", "がき"),
        ("ラ−メン", "ラーメン"),
        ("ラ〜メン", "ラーメン"),
        ("すごーーい", "すごい"),
        ("暑〜い", "暑い"),
        ("お願いしまーす", "お願いします"),
        ("ミラノ〜ローマ", "ミラノ〜ローマ"),
        ("ＰＣ　１２", "PC 12"),
        ("あ゛", "あ"),
        ("(￣▽￣)…", "(￣▽￣)…"),
        ("猫\u200b舌", "猫舌"),
        ("a\0b\ud800c", "a\tb\tc"),
    ],
)
def test_normalized_text(typed, expected):
    assert normalize(typed).text == expected


def test_offsets_lead_back_to_the_original():
    normalized = normalize("ｶﾞｽと水")
    assert normalized.origins == [0, 2, 3, 4, 5]
    assert normalized.offset_of(3) == 2


def test_text_past_the_limit_is_refused_with_the_limit_named():
    assert check_text("あ" * MAX_TEXT_LENGTH)
    with pytest.raises(LimitError, match="10,000"):
        check_text("あ" * (MAX_TEXT_LENGTH + 1))


def test_text_must_be_a_string():
    with pytest.raises(InputError, match="not bytes"):
        check_text(b"x")
