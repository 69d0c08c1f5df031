"""Whether two nouns that stand together are one compound (旅行|シーズン) or two words (花火|中止, a dropped が)."""

from functools import cache

from dialog_nlu.lexicon.entries import Entry, Lexicon
from dialog_nlu.lexicon.linear import LinearModel
from dialog_nlu.model import Token
from dialog_nlu.words.lexemes import noun_entry

VECTOR_ROLES = ("left", "right", "first", "last", "left word", "right word")

_LONGEST_KNOWN = 5


@cache
def _model() -> LinearModel:
    return LinearModel("breaks")


def known_words(lexicon: Lexicon, run: tuple[Token, ...]) -> dict[tuple[int, int], Entry]:
    """Every lexicon word in the run, by its range of tokens, the longest first."""
    found = {}
    for length in range(min(len(run), _LONGEST_KNOWN), 0, -1):
        for start in range(len(run) - length + 1):
            part = run[start : start + length]
            entry = noun_entry(lexicon, "".join([token.surface for token in part]), part)
            if entry:
                found[start, start + length] = entry
    return found


def _tag(token: Token) -> str:
    return f"{token.pos1} {token.pos2} {token.pos3}"


def _script(character: str) -> str:
    return (
        "latin"
        if character < "ぁ"
        else "hiragana"
        if character < "ァ"
        else "katakana"
        if character <= "ー"
        else "kanji"
    )


def break_features(
    run: tuple[Token, ...], position: int, following: str, known: dict[tuple[int, int], Entry]
) -> list[str]:
    """For the gap before `run[position]`. `following` is the `describe_following` of what comes after the run."""
    left, right = run[position - 1], run[position]
    left_word = next((entry for (_, end), entry in known.items() if end == position), None)
    right_word = next((entry for (start, _), entry in known.items() if start == position), None)
    left_category, right_category = (word.readings[0].category if word else "" for word in (left_word, right_word))
    is_first, is_last = position == 1, position == len(run) - 1
    lengths = f"{min(len(left.surface), 3)} {min(len(right.surface), 3)}"
    features = [
        f"left:{left.lemma}",
        f"right:{right.lemma}",
        f"left tag:{_tag(left)} {is_first}",
        f"right tag:{_tag(right)} {is_last}",
        f"tags:{_tag(left)} {_tag(right)}",
        f"categories:{left_category} {right_category}",
        f"left and right category:{left.lemma} {right_category}",
        f"left category and right:{left_category} {right.lemma}",
        f"scripts:{_script(left.surface[-1])} {_script(right.surface[0])} {lengths}",
        f"place:{min(position, 4)} {min(len(run) - position, 4)}",
        f"inside a known word:{any(start < position < end for start, end in known)}",
        f"between known words:{(0, position) in known} {(position, len(run)) in known}",
        f"after a number:{position > 1 and run[position - 2].pos2 == '数詞'} {_tag(right)}",
    ]
    features += [
        f"{side} word:{word.lemma.lower()}" for side, word in (("left", left_word), ("right", right_word)) if word
    ]
    if is_first:
        features.append(f"first:{left.lemma}")
    if is_last or (position, len(run)) in known:
        features += [f"last:{run[-1].lemma}", f"then:{following}", f"tag and then:{_tag(run[-1])} {following}"]
        features += [f"last and then:{run[-1].lemma} {following}", f"category and then:{right_category} {following}"]
    return features


def describe_following(token: Token | None) -> str:
    if token is None:
        return ""
    is_function_word = token.pos1 in ("助詞", "助動詞", "接尾辞") or token.pos2 == "非自立可能"
    return (token.surface if token.pos1 == "助動詞" else token.lemma) if is_function_word else token.pos1


def is_break(run: tuple[Token, ...], position: int, following: str, known: dict[tuple[int, int], Entry]) -> bool:
    joined, broken = _model().weigh(break_features(run, position, following, known)).total.tolist()
    return bool(broken > joined)
