"""Which particles may stand for a pattern's, and which phrases may stand between two of its elements."""

import re
from collections.abc import Sequence

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.pattern import Element
from dialog_nlu.dialogue.patterns.phrases import Phrase

FIXED = frozenset(("から", "まで", "より", "だけ", "しか"))
"""Without these the meaning changes (東京から来た, 東京来た), so they cannot be dropped."""
MAX_LIST = 20

_FOCUS = frozenset(
    "は も って なんか なんて だけ ばかり ばっかり とか など こそ さえ すら くらい ぐらい ほど ずつ たら なら".split()
)
_TWINS = {"に": ("へ",), "へ": ("に",), "は": ("が",), "も": ("が", "を"), "って": ("と", "が"), "や": ("と",)}
_TAKE_EITHER_OBJECT_MARK = frozenset(("好き", "嫌い", "欲しい", "分かる"))
_COORDINATING = (("と",), ("や",), ("とか",), ("か",), ("やら",), ("も",))
_ADVERBIAL_NOUNS = frozenset(
    """
    全部 全て 皆 沢山 一杯 一人 二人 一緒 最近 結局 実際 本当 半分 一番 久々 久し振り 初 絶対 大分 結構
    両方 基本 正直 一気 丸ごと 世界一 日本一
    """.split()
)

_PARTS_OF_A_SCHEDULE = frozenset("時間 時刻 日程 日時 日付 日付け 期限 期間 締め切り".split())
"""Words of time that name a thing (営業時間教えて), as 予約日 does, rather than say when."""

_PORTION = re.compile("(?i:[SML]|LL|X[SL])|.{1,5}サイズ|[大中小特並]盛り?|並|ホット|トール|グランデ|単品")
"""After の, these only say how much of the thing is meant."""

EXACT, LOOSE = 2, 1


def _case(particles: tuple[str, ...], kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    return tuple(
        particle for particle in particles if particle not in _FOCUS or (particle in FIXED and particle in kept)
    )


def with_twins(particle: str) -> tuple[str, ...]:
    """The case particles that may ever stand for a pattern's."""
    return ("が", "を") if particle in ("が", "を") else (particle, *_TWINS.get(particle, ()))


def is_adverbial(phrase: Phrase) -> bool:
    """A noun that needs no particle, and so has not dropped one: 昨日, 全部, 3杯."""
    word, last = phrase.word, phrase.word.tokens[-1]
    if word.pos == "number" or last.lemma in _ADVERBIAL_NOUNS or word.text in _ADVERBIAL_NOUNS:
        return True
    if last.lemma in _PARTS_OF_A_SCHEDULE or (last.lemma == "日" and word.tokens[0].pos3.startswith("サ変")):
        return False
    return word.category == "time" or (last.pos3 == "副詞可能" and word.category in ("other", None))


def particle_fit(element: Element, found: tuple[str, ...], predicate: Phrase | None) -> int:
    """EXACT for the pattern's particle or its twin, LOOSE if it was dropped or replaced, 0 for another one."""
    wanted = element.particles
    if found == wanted:
        return EXACT
    if predicate is None and len(found) > 1 and found[-1] == "の" and "の" not in wanted:  # 3人での予約
        found = found[:-1]
    wanted_case, found_case = _case(wanted, wanted), _case(found, wanted)
    if not wanted_case:
        is_argument = len(found_case) == 1 and found_case[0] in ("が", "を", "に", "へ", "で")
        twins = _TWINS.get(wanted[0], ()) if wanted else ()
        return LOOSE if not found_case or found_case[0] in twins or (is_argument and not wanted) else 0
    if found_case == wanted_case:
        return EXACT
    if not found_case:
        return LOOSE if FIXED.isdisjoint(wanted_case) else 0
    if len(wanted_case) > 1 or len(found_case) > 1:
        return 0
    pair = {wanted_case[0], found_case[0]}
    if found_case[0] in _TWINS.get(wanted_case[0], ()) or (wanted_case == ("まで",) and found == ("まで", "に")):
        return EXACT
    if predicate is None:
        return 0
    if pair == {"を", "が"}:
        is_stative = predicate.claim & (claims.DESIRE | claims.POTENTIAL)
        return EXACT if is_stative or not predicate.keys.isdisjoint(_TAKE_EITHER_OBJECT_MARK) else 0
    is_suggestion = predicate.claim & (claims.DESIRE | claims.VOLITION)  # お茶でも飲みたい
    return LOOSE if found == ("で", "も") and is_suggestion else 0


def joins_next(phrases: Sequence[Phrase], index: int) -> int | None:
    """The index of the noun that the noun at `index` is listed with: AとB, A、B, Aや冷たいB."""
    phrase = phrases[index]
    if phrase.ends_sentence or phrase.role != "argument":
        return None
    if phrase.particles not in _COORDINATING and not (phrase.comma and not phrase.particles):
        return None
    for following in range(index + 1, min(index + 4, len(phrases))):
        other = phrases[following]
        if other.head == "noun" and other.particles != ("の",):
            return following
        if other.ends_sentence or not (other.role == "modifier" or other.particles == ("の",)):
            break
    return None


def last_of_its_kind(phrases: Sequence[Phrase], index: int) -> int:
    """The last noun of a list whose particle the noun at `index` shares. 友達と映画を is no list."""
    if phrases[index].particles == ("の",) and index + 1 < len(phrases):  # マルゲリータのLを
        return index + (_PORTION.fullmatch(phrases[index + 1].word.lemma) is not None)
    for _ in range(MAX_LIST):
        following = joins_next(phrases, index)
        if following is None:
            break
        is_same_kind = phrases[following].word.category == phrases[index].word.category
        if not (is_same_kind or phrases[index].particles in (("や",), ("とか",))):
            break
        index = following
    return index


def may_stand_between(element: Element, fit: int, phrase: Phrase, is_first: bool) -> bool:
    """Whether `phrase` may come between the element, whose particle fitted as `fit`, and the next."""
    if phrase.ends_sentence:
        return False
    if element.modifies:
        return fit == EXACT and (phrase.role == "modifier" or phrase.particles == ("の",))
    if phrase.role != "argument":
        # A verb straight after the noun takes the noun for itself: ケーキを作った人が食べた.
        return phrase.role == "modifier" or (phrase.role == "relative" and not is_first)
    if is_adverbial(phrase) or (phrase.word.pos == "pronoun" and not phrase.particles and "何" not in phrase.keys):
        return True
    wanted, found = _case(element.particles), _case(phrase.particles)
    if wanted == found == ("を",):
        return False
    if fit == EXACT or wanted not in (("を",), ("が",), ("に",), ("へ",)):
        return True
    # Another noun has the role that this one would need: 猫は魚が好き.
    if wanted in (("に",), ("へ",)):
        return found not in (("に",), ("へ",), ()) or phrase.word.category != "place"
    return found != wanted and (bool(phrase.particles) or phrase.word.category == "person")
