"""The set phrases that steer any dialogue: yes, no, never mind, and "make that …"."""

import re
from functools import lru_cache
from typing import Literal

from dialog_nlu.model import Analysis
from dialog_nlu.text.normalize import lookup_key, to_hiragana

LONGEST = 80
"""A longer utterance is no plain yes or no."""

ENDING = "(?:です|でーす|だ|ですよ|だよ|ですね|だね|よ|ね)?"
PLEASE = "(?:お願い|おねがい)(?:します|いたします|致します)?"
_YES = re.compile(
    "(?:(?:あ|じゃあ|では|それでは) ?)?(?:はー?い|うん|ええ|おう|yes|yeah|y|ok|okay|おっけー?|おーけー|おけ"
    "|いえす|もちろん|勿論|ぜひ|是非"
    f"|了解|りょうかい|承知|そうそう|そう{ENDING}(?= |$)|その(?:通り|とおり)"
    f"|よろしく|宜しく|(?:それで|これで)?{PLEASE}"
    f"|(?:それで|これで|その内容で)(?:結構|けっこう|ok|進めて|すすめて|予約|注文|$)"
    "|(?:確定|決定|進めて|わかりました|分かりました|わかった|分かった)"
    f"|(?:それで|これで)?(?:(?:いい|良い|よい|よろしい){ENDING}(?= |$)|大丈夫|だいじょうぶ)"
    "|(?:合|あ)って(?:い?ます|い?る)|〇)"
)
_NO = re.compile(
    "(?:(?:あ|えっと|うーん|はい|すみません) ?)?(?:いいえ|いえいえ|いえ|いいや|いやー?|ううん|no|nope|n|のー|だめ|駄目"
    "|結構です|けっこうです|(?:ちょっと|少し|全然)?(?:(?:違|ちが)(?:う|います|いました)"
    "|(?:間違|まちが)(?:い(?:です|ました)|えた|えました|ってい?(?:る|ます)))"
    "|(?:そう(?:じゃ|では|でも)|よく|良く|(?:合|あ)ってい?|大丈夫じゃ|[い要][らり])(?:ない|ません|ありません))"
)
# These sound negative and mean yes.
_NO_OBJECTION = re.compile(
    "(?:問題|もんだい|間違い|まちがい)は?(?:ない|なし|ありません|ございません)|(?:構|かま)(?:いません|わない)"
)
_RESERVATION = re.compile(
    "ない|なく|なかっ|ません|違|ちが|でも|けど|ですが|ただ|しかし|待|まって|やっぱ|変更|変え|訂正|前に|だめ|いや|いいえ|かも"
)
_CANCEL = re.compile(
    "(?:(?:きゃんせる|cancel|中止|中断|取り?消し|取りやめ|すとっぷ)(?:で|を|に)?"
    f"(?:する|します|して(?:ください|下さい)?|したい(?:ん?です)?|させて(?:ください|下さい)|{PLEASE}|です)?"
    "|取り?消(?:す|します|して(?:ください|下さい)?|したい(?:ん?です)?)"
    "|(?:や|止|辞)め(?:る|ます|た|たい(?:ん?です)?|よう|ましょう|て(?:ください|下さい)?|(?:と|てお)(?:く|きます)|に(?:する|します))?"
    "|(?:もう|やっぱり?|やはり) ?(?:いい|結構|けっこう|いらない|いりません|なしで?)(?:です|や)?)(?:よ|ね|わ)?$"
)
_MAY_DECLINE = re.compile("(?:あ )?(?:(?:大丈夫|だいじょうぶ)(?:です)?|いいです)")
_LEAD_IN = re.compile("(?:やっぱり?|やはり|もう|すみません|ごめん(?:なさい)?|あ|いえ|いいえ|いや|今回は| )*")
_CORRECTION = re.compile(
    "やっぱ|やはり|じゃなく|ではなく|でなく|変更|訂正|変え|かえて|間違|まちが|いや[ 、]|やめて|にして"
    "|増[えや]|減[っりるら]|追加|[来こ行]ら?[れけ]なくな"
)
_UNCHANGED = re.compile(
    "[はも]?(?:そのまま|このまま|同じ|それで|大丈夫|[合あ]って|いい|問題な|変[えわ]ら?(?:ない|ず|ません)|変更(?:なし|しない|しません))"
)
_NOT_LETTERS = re.compile(r"[\W_]+|(?<![a-z])w+$")

Answer = Literal["affirm", "deny", "cancel"]


@lru_cache(maxsize=1)  # A turn asks several times.
def letters(text: str) -> str:
    """In hiragana and lower case, with one space for each run of punctuation."""
    return _NOT_LETTERS.sub(" ", to_hiragana(lookup_key(text))).strip()


def short_answers(analysis: Analysis, is_question: bool) -> tuple[Answer, ...]:
    """Whether the utterance says yes or no, and whether it calls things off. A yes with a "but" is no yes."""
    if len(analysis.text) > LONGEST:
        return ()
    text = _NO_OBJECTION.sub("〇", letters(analysis.text))
    answers: list[Answer] = []
    if _opens_with(_NO, text, analysis):
        answers.append("deny")
    elif not is_question and _opens_with(_YES, text, analysis) and not _RESERVATION.search(text):
        answers.append("affirm")
    if not is_question and _CANCEL.search(text):
        answers.append("cancel")
    return tuple(answers)


def _opens_with(phrase: re.Pattern[str], text: str, analysis: Analysis) -> bool:
    """The phrase must not be part of a longer word or phrase: ノート, お願いがあります."""
    found = phrase.match(text)
    if found is None:
        return False
    if text[found.end() : found.end() + 1] in ("", " ") or "〇" in found[0]:
        return True
    wanted = found[0].replace(" ", "")
    return any(
        letters(analysis.text[: word.start]).replace(" ", "") == wanted
        and (word.pos != "particle" or word.tokens[0].pos2 == "終助詞")
        for word in analysis.words[1:7]
    )


def only_cancels(text: str) -> bool:
    """For where any text is an answer, and 「タバコをやめたい」 must not end the form."""
    plain = letters(text)
    found = _CANCEL.search(plain)
    return found is not None and _LEAD_IN.fullmatch(plain[: found.start()]) is not None


def may_decline(text: str) -> bool:
    """「大丈夫です」 agrees to a summary, but to an offer it is as often a no."""
    return _MAY_DECLINE.fullmatch(letters(text)) is not None


def corrects(text: str) -> bool:
    return _CORRECTION.search(letters(text)) is not None


def leaves_unchanged(after_label: str) -> bool:
    """「時間はそのままで」 names a slot only to keep it."""
    return _UNCHANGED.match(after_label) is not None
