"""The paper's 22 parts of speech (table 2), which are IPADIC's with the particles subdivided, from UniDic's tags."""

from collections.abc import Sequence

from dialog_nlu.model import Token

_NOUN = "名詞"
_UNCHANGED = (_NOUN, "動詞", "助動詞", "形容詞", "副詞", "接続詞", "感動詞", "連体詞", "記号")
_BY_CLASS = {
    **{name: name for name in _UNCHANGED},
    **dict.fromkeys(("代名詞", "形状詞", "接尾辞"), _NOUN),
    **dict.fromkeys(("補助記号", "空白"), "記号"),
    "接頭辞": "接頭詞",
    "助詞": "特殊",
}
_BY_SUBCLASS = {
    **{name: name for name in ("格助詞", "副助詞", "終助詞", "係助詞", "接続助詞", "フィラー")},
    "準体助詞": _NOUN,
    "動詞的": "動詞",
    "形容詞的": "形容詞",
}
_VERBAL_AUXILIARIES = ("れる", "られる", "せる", "させる", "てる", "ちゃう", "とく")
_BY_PARTICLE = {
    ("格助詞", "の"): "連体化",
    ("副助詞", "って"): "格助詞",
    **{(subclass, "か"): "副助詞/並立助詞/終助詞" for subclass in ("副助詞", "終助詞")},
    **{("副助詞", lemma): "並立助詞" for lemma in ("や", "たり", "だの", "やら", "なり")},
    **{("副助詞", lemma): "係助詞" for lemma in ("しか", "さえ", "すら")},
}


def _own_tag(token: Token) -> str:
    if token.pos1 == "助動詞" and token.form == "連用形-ニ":
        return "副詞化"
    if token.pos1 == "助動詞" and token.lemma in _VERBAL_AUXILIARIES:
        return "動詞"
    return (
        _BY_PARTICLE.get((token.pos2, token.lemma))
        or _BY_SUBCLASS.get(token.pos2)
        or _BY_CLASS.get(token.pos1, "その他")
    )


def paper_tags(tokens: Sequence[Token]) -> list[str]:
    """UniDic calls every と and に a case particle, so their neighbours tell their other uses."""
    tags = ["", *map(_own_tag, tokens), ""]
    for place, token in enumerate(tokens, 1):
        if tags[place] == "格助詞" and token.lemma in ("と", "に"):
            is_toka = place < len(tokens) and tokens[place].lemma == "か"
            if tags[place - 1] == "副詞":
                tags[place] = "副詞化"
            elif token.lemma == "と" and (is_toka or tags[place - 1] == tags[place + 1] == _NOUN):
                tags[place] = "並立助詞"
    return tags[1:-1]
