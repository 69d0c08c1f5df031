"""Reading what a predicate claims from the auxiliaries and set phrases that follow it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from dialog_nlu.dialogue.patterns.claims import (
    BEGUN,
    CAUSATIVE,
    CONDITIONAL,
    DESIRE,
    EASY,
    EXCESS,
    EXPERIENCE,
    FINISHED,
    HARD,
    NEGATIVE,
    OBLIGATION,
    PASSIVE,
    PAST,
    PERMISSION,
    POTENTIAL,
    PURPOSE,
    REQUEST,
    SEEMING,
    UNREAL,
    VOLITION,
    WISH,
    Head,
)
from dialog_nlu.model import Token, Word
from dialog_nlu.text.normalize import to_katakana

_SETTLED = 1 << 21
"""What follows is about the claim, and its tense is not the claim's: 食べるんだった."""
_IF_PAST_UNREAL = 1 << 22

# Endings are read from one code for each word (see `_code`): its lemma, with + before a conjunctive particle and
# . before a final one. Every code ends in a space. The first row that fits applies, and reading goes on after it.
_NOT = "(?:(?:有る|御座る) )?(?:ます )?ない "
_FOCUS = "(?:は |も |なんか |何 か |など )?"
_CASE = "(?:が |は |も |なんて |なんか |など |すら |さえ |って )?"
_MUST_NOT = "(?:(?:行く|成る) (?:可 )?(?:ます )?ない |駄目 )"
_ASKED = r"(?=(?:だ )?(?:\.?か |\? |\.の |\.かしら ))"
_EVER = "(?:(?:一度|一回|1度|1回|未だ|余り|あんまり|全く|全然|殆ど) (?:も |は )?){0,3}"
_HELPERS = "居る|有る|仕舞う|来る|行く|見る|置く|呉れる|貰う|頂く|下さる|上げる|遣る|いらっしゃる|参る|御座る"
_ANY_HEAD = [
    (rf"ない (?:\+ちゃ {_MUST_NOT}?|(?:\+ば |\+て は |\+?と ){_MUST_NOT})", OBLIGATION | _SETTLED),
    (r"ない \+?と (?=$|[.。]|だ )", OBLIGATION | _SETTLED),
    (rf"(?:\+て は |\+ちゃ ){_MUST_NOT}", NEGATIVE | REQUEST | _SETTLED),
    (r"ない (?:\+て|で) (?:下さる (?:! )?|欲しい )", NEGATIVE | REQUEST),
    ("ない ", NEGATIVE),
    (r"(?:た |だ )?\+ば ", CONDITIONAL | _SETTLED),
    (rf"た (?:事|経験|試し) {_CASE}{_EVER}(?:(?:有る|御座る) |(?=ない ))", PAST | EXPERIENCE),
    (rf"た (?:方 が (?:良い|宜しい) |事 に 為る |気 に 成る |(?:覚え|記憶) {_CASE}{_NOT})", UNREAL),
    (r"(?:た )?\+?と 為る (?:\+て も |た \+ば |\+ば |\+と )", CONDITIONAL | _SETTLED),
    ("た 過ぎる ", DESIRE),
    ("(?:と|って) 言う (?=訳 |ん )", _SETTLED),
    ("た 所 ", PAST | _SETTLED),
    (r"た |\+たって (?=[.。?]|$|言う|聞く)", PAST),
    (r"\+たって |\+と (?!思う|言う|聞く)", CONDITIONAL | _SETTLED),
    ("たい |たがる ", DESIRE),
    (rf"(?:ん|訳) で {_FOCUS}{_NOT}{_ASKED}", _SETTLED),
    (rf"(?:ん|訳) で {_FOCUS}{_NOT}|(?:訳|筈) {_CASE}{_NOT}", NEGATIVE | _SETTLED),
    (r"\.?か (?:どう|否) \.?か |振り (?:を )?(?=為る|だ)", UNREAL),
    (r"\.?か (?:は |も )?(?=分かる|覚える|忘れる|知る|思い出す|迷う|悩む)", UNREAL),
    (rf"(?:と|って) {_FOCUS}(?:思う|言う|限る) (?:可 )?(?:てる |\+て 居る )?(?:ます )?ない (?!{_ASKED})", UNREAL),
    (rf"\.?か も (?:知れる {_NOT}|知る 可 {_NOT})?|ん |筈 |訳 |みたい |らしい |そう |気 が 為る ", _SETTLED),
    ("様 (?:に (?:成る|為る) |(?=だ |で ))|事 に (?:為る|成る) ", _SETTLED),
    ("(?:積り|予定) ", _SETTLED | _IF_PAST_UNREAL),
    ("そうだ ", SEEMING),
    ("過ぎる ", EXCESS),
    ("ます (?:! )?|だ |な (?=ん |訳 |筈 )|御座る ", 0),
    (r"\+て 良い た ", PAST | _SETTLED),
    (rf"\+て (?:も )?(?:良い|宜しい|大丈夫|構う {_NOT[:-1]}) ", PERMISSION | _SETTLED),
    (r"\+て (?:堪る ない|仕方 (?:が )?ない|仕様 が ない) ", 0),
    (r"\+て も (?!居る|見る|ない)", CONDITIONAL | _SETTLED),
    ("たり (?:も )?為る ", 0),
    (f"う (?:と {_FOCUS}為る )?", VOLITION | _SETTLED),
    ("! ", REQUEST),
    ("可 ", POTENTIAL),
]
_VERBS = [
    (rf"事 {_CASE}出来る ", POTENTIAL),
    (rf"(?:事|気|必要) {_CASE}(?={_NOT})|来る (?=ない )", 0),
    (r"(?:物|もん) \.か ", NEGATIVE | _SETTLED),
    (rf"で {_NOT}", _SETTLED),
    ("所 だ た ", UNREAL),
    (r"(?:させる|せる) \+て (?:頂く|貰う) ", 0),
    ("させる |せる ", CAUSATIVE),
    ("られる ", POTENTIAL),
    ("れる ", PASSIVE),
    (r"\+て (?:欲しい |(?:貰う|頂く) たい )", REQUEST | WISH),
    (r"(?:\+て )?(?:下さる ! |頂戴 |為さる ! )", REQUEST),
    (
        rf"(?:\+て (?:呉れる|下さる|貰う 可|頂く 可)|頂く 可) (?:ます )?(?:ない )?{_ASKED}",
        REQUEST,
    ),
    (r"\+て (?:貰う|頂く) 可 ", 0),
    (r"\+て みたい ", DESIRE),  # The tokeniser may take てみたいな for "seems".
    (rf"\+て (?:{_HELPERS}) |\+て [はも] (?:居る|見る) |\+て {_FOCUS}(?=ない )", 0),
    (
        "(?:てる|ちゃう|つう|たる|ちまう|とく|てく|とる|てらっしゃる|やがる|捲る|捲くる|続ける|切る|直す|致す|為さる) ",
        0,
    ),
    (f"に 成る |{_FOCUS}為る |成る |[はも] (?={_NOT})|有る (?=ます ない )", 0),
    ("(?:損ねる|損なう|損じる|そびれる|忘れる|掛ける|逃す|遅れる|渋る|あぐねる) ", UNREAL),
    ("兼ねる ", NEGATIVE | POTENTIAL),
    ("始める |出す ", BEGUN),
    ("終わる |終える ", FINISHED),
    ("易い ", EASY),
    ("難い |辛い ", HARD),
    ("に (?:は |も )?(?=行く|来る|出掛ける|参る|伺う)", PURPOSE),
]
_COPULA = [(f"で {_FOCUS}(?:(?:有る|御座る) |(?=ない ))", 0)]
_ADJECTIVES = [(f"[はも] (?={_NOT})|有る (?=ます ない )|(?:に )?成る ", 0)]
_OPENS_A_NOUN_ENDING = re.compile(
    rf"だ (?!\+ば )|で {_FOCUS}(?:ない|有る|御座る) |な (?:ん|訳|筈) |らしい |みたい |\.?か も |\.?か どう か |"
    "そうだ |御座る "
)
_STATES = frozenset(
    f"{verb} " for verb in "有る 居る 成る 分かる 思う 出来る 違う 困る 迷う 見える 疲れる 憧れる".split()
)
_NEGATIONS = frozenset(("ない", "無い", "ず", "へん", "ぬ", "まい"))


@cache
def _endings(head: Head | None) -> tuple[re.Pattern[str], list[int]]:
    """The head's own rows, or for None those that follow them. Those are long, and so are compiled only once."""
    rows = {"verb": _VERBS, "adjective": _COPULA + _ADJECTIVES, "noun": _COPULA, None: _ANY_HEAD}[head]
    return re.compile("|".join(f"({ending})" for ending, _ in rows)), [0, *(claim for _, claim in rows)]


def _is_potential(token: Token) -> bool:
    """UniDic files 行ける and 食べれる under 行く and 食べる."""
    if not token.conjugation.startswith("下一段") or len(token.base) < 2 or not token.reading:
        return False
    return "ぁ" <= token.base[-2] <= "ゖ" and to_katakana(token.base[-2:]) != token.reading[-2:]


@lru_cache(maxsize=20_000)
def _code(token: Token) -> str:
    surface, pos1, pos2, form, lemma = token.surface, token.pos1, token.pos2, token.form, token.lemma
    if pos1 == "助詞":
        if pos2 == "接続助詞":
            return "+ちゃ " if surface in ("ちゃ", "じゃ") else f"+{lemma} "
        return "ん " if pos2 == "準体助詞" else f".{lemma} " if pos2 == "終助詞" else f"{lemma} "
    if not form:
        if pos2 == "助動詞語幹" and lemma == "そう":
            return "そうだ " if pos1 == "形状詞" else "そう "
        return "? " if surface == "?" else "。 " if surface in "。!" else lemma.replace(" ", "") + " "
    if lemma in ("だ", "です"):
        return {"で": "で ", "じゃ": "で ", "に": "に ", "な": "な ", "なら": "だ +ば "}.get(surface, "だ ")
    if lemma in _NEGATIONS:
        if surface == "なう":
            return ".なう "
        return "ない +ちゃ " if form == "仮定形-融合" else "ない "
    code = f"{lemma} 可 " if pos1 == "動詞" and _is_potential(token) else f"{lemma} "
    if form.startswith("仮定形") and (lemma == "た" or form.endswith("融合")):
        return code + "+ば "
    if form.startswith("意志"):
        return code if lemma == "た" else code + "う "
    return code + "! " if form.startswith("命令") or surface in ("ください", "下さい") else code


class EndingReader:
    """Reads the endings in one sequence of words."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.codes = [
            _code(word.tokens[0]) if len(word.tokens) == 1 else word.lemma.replace(" ", "") + " " for word in words
        ]
        self._words = words
        self._text = "".join(self.codes)
        self._starts = [0, *accumulate(map(len, self.codes))]

    def _is_prohibition(self, index: int) -> bool:
        """帰るな forbids; 帰るなあ and 分かるな only muse."""
        if self.codes[index + 1 : index + 2] != [".な "] or self._words[index + 1].text != "な":
            return False
        return (
            self._words[index].tokens[-1].form.startswith("終止")
            and self.codes[index] not in _STATES
            and "可" not in self.codes[index]
        )

    def read(self, index: int, head: Head) -> tuple[int, int]:
        """What the ending of the word at `index` claims, and the index of the first word after it."""
        code = self.codes[index]
        position = self._starts[index] + code.index(" ") + 1
        if head == "noun" and not _OPENS_A_NOUN_ENDING.match(self._text, position):
            return 0, index + 1
        claim = POTENTIAL if code.startswith("出来る ") else 0
        if head == "verb" and self._is_prohibition(index):
            return NEGATIVE | REQUEST, index + 2
        if code.startswith("ない "):
            position = self._starts[index]
        (own, own_claims), (common, common_claims) = _endings(head), _endings(None)
        while found := own.match(self._text, position) or common.match(self._text, position):
            if found.end() == position:
                break
            claims = own_claims if found.re is own else common_claims
            position, added = found.end(), claims[found.lastindex or 0]
            if added & _IF_PAST_UNREAL and claim & PAST:
                added |= UNREAL
            if claim & _SETTLED:
                added &= ~PAST
            claim = (claim | added & ~NEGATIVE) ^ (added & NEGATIVE)
        return claim & (_SETTLED - 1), max(index + 1, bisect_left(self._starts, position))
