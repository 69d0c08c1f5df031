"""Grouping words into phrases: a content word with its ending and its particles. Patterns match phrase by phrase."""

import re
from collections.abc import Hashable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.claims import Head
from dialog_nlu.dialogue.patterns.endings import EndingReader
from dialog_nlu.dialogue.patterns.roles import NOMINALS, PREDICATE_HEADS, Role, in_set_phrases, role_of
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.spelling import honorific_verb_keys, spelling
from dialog_nlu.model import Word

NEVER_HEADS = frozenset(("particle", "auxiliary", "symbol"))
_HONORIFIC_VERB_NOUNS = frozenset(("御覧", "拝見", "存知", "存じ"))
# Words after a noun that leave its particle in force: 7時ごろに, 3名様で, 猫たちが.
_TRANSPARENT = frozenset("頃 ごろ 位 程 辺り 過ぎ 様 さん 達 等 程度".split())
_HEDGE = re.compile("(?:(?:って|と|とか|と か) 言う |って )(?:奴|物) |(?:って|と) 言う (?:ん|の) (?=を )|なり 物 ")
_SENTENCE_ENDS = frozenset("。!?")
_QUESTION_ENDS = frozenset((".か ", ".け ", ".かしら ", ".かい "))
# After か, these turn a question into a thought: 行こうかな, 行こうかと思う, 行くかも.
_ONLY_WONDERS = frozenset((".な ", "と ", "も "))
# Before these, a ? only doubts the word: マリトッツォ？を食べた.
_AFTER_A_DOUBT = frozenset(("を ", "に ", "が ", "は ", "の ", "へ ", "とか "))
_INTERROGATIVES = frozenset("何 誰 何処 何時 何れ 何方 どう 何故 幾ら 幾つ どんな 何の 如何".split())
_BEFORE_SAYING = frozenset(("と ", "って ", "そう ", "こう ", "どう ", "ああ "))
_LOCAL_VERBS = frozenset(("行く", "来る", "見る"))
_HONORIFIC_WHEN_PASSIVE = frozenset(("行く", "返る", "戻る", "出掛ける", "住む"))
_HONORIFIC_WHEN_ASKED = _HONORIFIC_WHEN_PASSIVE | {"食べる", "飲む", "買う", "読む", "見る", "作る", "始める"}


class Phrase(Struct, gc=False):
    word: Word
    keys: frozenset[str]
    """The spelling keys that it offers."""
    head: Head | None
    claim: int
    body_end: int
    """Where its ending stops and its particles begin."""
    end: int
    particles: tuple[str, ...]
    role: Role
    comma: bool = False
    ends_sentence: bool = False
    question: bool = False
    """Whether the sentence that it belongs to is one."""
    taken: dict[Hashable, Slot | None] = field(default_factory=dict)
    """What each slot type has made of its word: many patterns ask the same."""

    @property
    def is_predicate(self) -> bool:
        return self.head in ("verb", "adjective")


def _head(word: Word) -> Head | None:
    if word.pos in NOMINALS:
        return "verb" if word.tokens[-1].lemma in _HONORIFIC_VERB_NOUNS else "noun"
    return PREDICATE_HEADS.get(word.pos)


def _is_head(word: Word) -> bool:
    """Kana that the tokeniser gave up on is tagged as a symbol, but is some word."""
    return word.pos not in NEVER_HEADS or (word.pos == "symbol" and len(word.text) > 2 and "ぁ" <= word.text[0] <= "ゖ")


def _continues_a_word(word: Word) -> bool:
    """After an interjection, the sign of a longer word that the tokeniser did not know: はい|から|さん, はい|しゃ."""
    return word.text in ("から", "が", "を", "に") or (
        word.pos == "symbol" and "ぁ" <= word.text[0] <= "ん" and len(word.text) > 1
    )


def _hedge_length(codes: list[str], index: int) -> int:
    """How many words from `index` only say that the noun before is new to the speaker: ってやつ, というもの."""
    if index == len(codes) or codes[index] not in ("って ", "と ", "とか ", "なり "):
        return 0
    found = _HEDGE.match("".join(codes[index : index + 4]))
    return found[0].count(" ") if found else 0


def _is_honorific(words: Sequence[Word], codes: list[str], index: int, after: int, claim: int) -> bool:
    """Whether れる only shows respect, as in 行かれました, or in a polite question about the past: 飲まれましたか."""
    lemma, ending = words[index].tokens[0].lemma, codes[index:after]
    if ending[1:2] not in (["れる "], ["られる "]):
        return False
    if lemma in _HONORIFIC_WHEN_PASSIVE and claim & claims.PASSIVE and "ます " in ending:
        return True
    is_polite = "ます " in ending or words[after - 1].text == "です"
    is_asked = codes[after : after + 1] in ([".か "], ["か "], [".ね "], ["? "])
    is_done = claim & (claims.PAST | claims.NEGATIVE) == claims.PAST
    return lemma in _HONORIFIC_WHEN_ASKED and is_polite and is_asked and is_done


def _read_phrase(words: Sequence[Word], reader: EndingReader, index: int) -> tuple[Phrase, int]:
    word, codes, count = words[index], reader.codes, len(words)
    head, keys = _head(word), spelling(word.tokens, word.lemma, word.pos).offered
    last = index
    if word.pos == "interjection" and index + 1 < count and _continues_a_word(words[index + 1]):
        keys = frozenset()
    elif head == "noun" and word.text[0] == "お" and (verb := honorific_verb_keys(word.tokens)):
        if codes[index + 1 : index + 3] == ["に ", "成る "] or codes[index + 1 : index + 2] == ["下さる ! "]:
            head, keys = "verb", keys | verb
        elif codes[index + 1 : index + 2] == ["だ "]:  # お似合いですね
            keys |= verb
    elif "kana イク5" in keys and index and codes[index - 1] in _BEFORE_SAYING and word.tokens[0].lemma == "言う":
        keys -= {"kana イク5"}
    if head == "noun":
        while last + 1 < count and words[last + 1].tokens[0].lemma in _TRANSPARENT and len(words[last + 1].tokens) == 1:
            last += 1
        if last + 2 < count and codes[last + 1] == "の " and codes[last + 2] in ("事 ", "方 "):
            last += 2 * (words[last + 2].text != "かた")
        last += _hedge_length(codes, last + 1)
    claim, after = reader.read(last, head or "noun")
    role: Role = "modifier" if head is None else "argument"
    if head in ("verb", "adjective"):
        role = role_of(words, codes, index, after, claim)
        is_greeting = codes[index] in ("返る ", "休む ") and codes[index + 1 : after] in ([], ["為さる ! "])
        if is_greeting and index and codes[index - 1] == "御 ":  # おかえり, おやすみなさい
            claim = claims.UNREAL
        for helper in words[index + 2 : after]:
            if helper.tokens[0].lemma in _LOCAL_VERBS and helper.text[0] > "ヿ":  # 歩いて行った is also 行った.
                keys |= spelling(helper.tokens, helper.lemma, helper.pos).offered
        if claim & (claims.PASSIVE | claims.POTENTIAL) and _is_honorific(words, codes, index, after, claim):
            claim &= ~(claims.PASSIVE | claims.POTENTIAL)
        if after + 1 < count and codes[after] in ("事 ", "ん ") and codes[after + 1] in ("が ", "は ", "を "):
            after += 1
    elif after > last + 1:
        role = "closing"
    end = words[after - 1].end
    phrase = Phrase(word, keys, head, claim, end, end, (), role)
    return phrase, _read_particles(phrase, words, codes, after)


def _read_particles(phrase: Phrase, words: Sequence[Word], codes: list[str], index: int) -> int:
    particles: list[str] = []
    own = None
    while index < len(words) and not _is_head(words[index]):
        word, code = words[index], codes[index]
        if word.pos == "symbol":
            mark = word.tokens[0].surface
            if own is None and len(mark) > 1 and mark.startswith(("@", "http", "www.")):
                own = len(particles)  # Those after it are its own: 寿司を@taroと.
            phrase.comma |= mark in ("、", ",", "・")
            if mark != "?" or _AFTER_A_DOUBT.isdisjoint(codes[index + 1 : index + 2]):
                phrase.ends_sentence |= mark[0] in _SENTENCE_ENDS
                phrase.question |= "?" in mark and len(mark) < 4
        elif code[0] == "." or (code == "か " and phrase.role == "closing"):
            phrase.question |= code in _QUESTION_ENDS and _ONLY_WONDERS.isdisjoint(codes[index + 1 : index + 2])
            phrase.end = word.end
            if phrase.role == "argument" and not particles and code in (".よ ", ".か "):
                particles.append(code[1:-1])
        elif code == "だ +ば ":
            particles.append("なら")
            phrase.end = word.end
        elif word.pos == "particle" or code in ("で ", "に "):
            if phrase.head == "noun" or code[0] != "+" or code == "+と ":
                particles.append(code.strip("+ "))
            phrase.end = word.end
        index += 1
    if len(particles) > 1 and particles[:2] == ["と", "か"]:
        particles[:2] = ["とか"]
    if particles:
        phrase.particles = tuple(particles[:own])
    return index


def _spread_backwards(phrases: list[Phrase]) -> None:
    """Give each phrase what only the end of its sentence tells: the tense of 食べて, and whether it is a question."""
    question, closing = False, None
    for phrase in reversed(phrases):
        if phrase.ends_sentence:
            question, closing = phrase.question, None
        question = phrase.question = question or phrase.question
        if phrase.head == "verb" and phrase.role in ("linked", "modifier") and not phrase.claim & claims.PURPOSE:
            if closing is None:
                is_left_hanging = phrase.end > phrase.body_end and not phrase.particles
                phrase.claim |= claims.REQUEST * (is_left_hanging and phrase.word.tokens[0].lemma != "有る")
            elif closing & (claims.MUST_AGREE | claims.PAST) == claims.PAST and not phrase.particles:
                phrase.claim |= claims.PAST
        elif phrase.role == "closing":
            closing = phrase.claim


def _mark_open_questions(phrases: list[Phrase], adverbial: set[int]) -> None:
    """何食べた is a question without a mark; 何か食べた, いつも食べる and どうしても食べる are not."""
    asked = False
    for phrase in phrases:
        if phrase.word.tokens[0].lemma in _INTERROGATIVES and not {"か", "も", "とか"} & set(phrase.particles):
            asked |= phrase.word.start not in adverbial
        if phrase.ends_sentence:
            phrase.question |= asked
            asked = False
        elif phrase.role in ("closing", "linked"):
            asked = False


def group(words: Sequence[Word]) -> list[Phrase]:
    """The phrases of an utterance. Symbols, and particles with nothing before them, belong to none."""
    reader = EndingReader(words)
    adverbial = in_set_phrases(words)
    phrases = []
    index = 0
    while index < len(words):
        if not _is_head(words[index]) or (reader.codes[index] == "御 " and index + 1 < len(words)):
            index += 1
        else:
            phrase, index = _read_phrase(words, reader, index)
            if phrase.word.start in adverbial and not phrase.ends_sentence:
                phrase.role, phrase.word = "modifier", replace(phrase.word, pos="adverb")
            phrases.append(phrase)
    if phrases:
        phrases[-1].ends_sentence = True
    _mark_open_questions(phrases, adverbial)
    _spread_backwards(phrases)
    return phrases


def is_denied(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether a negation follows the noun at `index`: 京都じゃない, 予約しない, 予約はいらない, 予約なしで."""
    phrase = phrases[index]
    if phrase.claim & claims.NEGATIVE:
        return True
    if phrase.ends_sentence or phrase.role != "argument":
        return False
    verb = phrases[index + 1]
    if verb.word.pos == "adverb" and not verb.ends_sentence:  # 予約はまだしない
        verb = phrases[index + 2]
    if "為る" in verb.keys and phrase.particles in ((), ("は",), ("も",), ("を",), ("が",), ("なんて",), ("なんか",)):
        is_polite_request = verb.claim & claims.POTENTIAL and verb.question  # 予約できませんか
        return bool(verb.claim & claims.NEGATIVE and not is_polite_request)
    if phrase.particles not in ((), ("は",), ("も",)):
        return False
    is_needless = verb.word.tokens[0].reading in ("イル", "アル", "ナイ") and verb.claim & claims.NEGATIVE
    return bool(is_needless) or verb.word.text in ("なし", "無し", "不要", "以外", "抜き")
