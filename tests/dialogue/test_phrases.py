import pytest

from dialog_nlu import Bot

ANSWERS = {
    "affirm": """
        はい はい！ ハイ はーい うん ええ yes ＯＫ OKです オッケー👍 お願いします
        それでお願いします はいお願いします 大丈夫です いいよ いいですね それでいいです それで結構です
        そうです 問題ありません 間違いないです 了解です 合ってます よろしくお願いします もちろん
        うんうん はいはい 構いません はい、間違いありません
    """,
    "deny": """
        いいえ いや いえ、違います ううん no 違う ちがいます だめです 間違ってます 結構です
        いらないです そうじゃない 大丈夫じゃない ちょっと違う よくないです
    """,
    "cancel": """
        キャンセル キャンセルで キャンセルお願いします やめる やっぱりやめます やめとく もういいです
        中止してください 予約を取り消したい やっぱいいや
    """,
    None: """
        うーん ええと ノート はいからさん はい？ はい、でも待って いい天気 そうめん 家です
        キャンセル料はかかりますか キャンセルしないで やめないで お願いがあります 大丈夫ですか いいかも
        うんざり 確定申告 おうちで いいわけない
    """,
}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phrases")
    rules = ", ".join(f"{{intent: {name}, say: x}}" for name in ANSWERS if name)
    (folder / "bot.yaml").write_text(f"format: 1\nrules: [{rules}]", encoding="utf-8")
    return Bot.load(folder)


@pytest.mark.parametrize(("answer", "text"), [(key, text) for key, texts in ANSWERS.items() for text in texts.split()])
def test_short_answer(bot, answer, text):
    assert bot.reply(text, text).rule == answer
