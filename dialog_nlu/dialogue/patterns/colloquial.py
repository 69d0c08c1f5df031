"""Reading Kansai endings and clipped or drawn-out words, which the tokeniser does not know, as their standard forms."""

import re
from collections.abc import Iterator

from dialog_nlu.dialogue.patterns.respelling import Respelling
from dialog_nlu.text.normalize import normalize
from dialog_nlu.text.tokenizer import tokenize

_END = "(?![ぁ-ゖァ-ヺ一-鿿])"
_ENDS_A_CLAUSE = f"(?={_END}|わ|よ|ね|な|ん|や|で{_END}|けど|から|し{_END}|のに)"
_STANDARD = {
    f"(?<=[てで])もう?た{_ENDS_A_CLAUSE}": "しまった",
    f"(?<=[てで])へん(?=かった|の|{_ENDS_A_CLAUSE})": "ない",
    f"(?<=[^っん]て|って|んで)ん(?=けど|{_END}[^?？]|$)": "た",
    "(?:(?<=好き)|(?<=すき)|(?<=嫌い))(?:く(?:ない|ねえ|ねー)|(?:と|や)?ちゃう(?![?？んか]))": "じゃない",
    "(?:(?<=好き)|(?<=すき)|(?<=嫌い))やない(?![?？んか])": "じゃない",
    f"(?<=た)(?:[あぁ]++[いぃ]|ぃ)[いぃ]*+{_END}": "い",
}
_FORMS = re.compile("|".join(f"({form})" for form in _STANDARD))
_WRITTEN = ["", *_STANDARD.values()]
_CLIPPED = re.compile(f"(?<![っッ])[っッ]++{_END}")
_DRAWN_OUT = re.compile(f"(?<=[いしきつむまご一-鿿])[ー〜～~]++{_END}")
_MAY_HAVE_ONE = re.compile(f"{_DRAWN_OUT.pattern}|もう?た|へん|[てで]ん|た[あぁぃ]|[きい][くとやち]|{_CLIPPED.pattern}")
_CONTEXT = 6


def standard_forms(text: str, start: int, end: int) -> Iterator[Respelling]:
    """食べてもうた as 食べてしまった, 好きちゃう as 好きじゃない, 暑っ and 暑ー as 暑い."""
    if not _MAY_HAVE_ONE.search(text, start, end):
        return
    for form in _FORMS.finditer(text, start, end):
        written = _WRITTEN[form.lastindex or 0]
        if written in ("じゃない", "い") or _is_te_form(_before(text, form.start())):
            yield Respelling(*form.span(), written)
    for clipped in _CLIPPED.finditer(text, start, end):
        if is_adjective_stem(_before(text, clipped.start())):
            yield Respelling(clipped.start() - 1, clipped.end(), text[clipped.start() - 1] + "い")
    for drawn_out in _DRAWN_OUT.finditer(text, start, end):
        stem_end = drawn_out.start() - (text[drawn_out.start() - 1] == "い")
        if is_adjective_stem(_before(text, stem_end)):
            yield Respelling(stem_end - 1, drawn_out.end(), text[stem_end - 1] + "い")


def _before(text: str, end: int) -> str:
    return normalize(text[max(0, end - _CONTEXT) : end]).text


def _is_te_form(text: str) -> bool:
    tokens = tokenize(text + "しまった")[-4:]
    return len(tokens) == 4 and (tokens[0].pos1, tokens[1].pos2) == ("動詞", "接続助詞")


def is_adjective_stem(text: str) -> bool:
    """Not that of ない or たい: そうだなっ and 食べたっ are only emphatic."""
    last = tokenize(text + "い")[-1]
    return (last.pos1, last.pos2) == ("形容詞", "一般") and not last.surface.endswith(("ない", "たい"))
