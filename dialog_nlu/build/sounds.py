"""Compiling which of the vocabulary's nouns in kanji each string of hiragana may spell."""

import re
import unicodedata
from collections import defaultdict

from dialog_nlu.build.sources import Sources, read_tsv
from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import save_table
from dialog_nlu.model import Token
from dialog_nlu.text.normalize import lookup_key, to_hiragana
from dialog_nlu.text.tokenizer import tokenize

_WITH_KANJI = re.compile("(?=.*[一-鿿])(?!.*好き)[ぁ-ー一-鿿々]+")
_VOICEABLE = "かきくけこさしすせそたちつてとはひふへほ"
_LEFT_OUT = ABSTRACT | {"organization", "service"}
_LEAST_DIALOGUES, _LEAST_FOR_A_COMPOUND = 3, 6
_LONGEST = 12
_MOST_WORDS = 3
# UniDic gives these readings only in other contexts.
_OTHER_SOUNDS = {
    "こめ": "米",
    "にほん": "日本",
    "にほんしゅ": "日本酒",
    "からだ": "体",
    "くるま": "車",
    "さかな": "魚",
    "しばいぬ": "柴犬",
    "かわ": "川",
    "さけ": "鮭",
    "たまご": "卵",
}
# Far more often grammar, or a piece of another word.
_CHANCE_SOUNDS = frozenset(
    """
    うち ほう もの しな へん くら その やく べい だい しき しょ しゅ つき むろ みな やつ ざい つう もと たく いん どう
    よい きた つけ てん こう しゃ せい みん じん いた おう との あげ けい ぞく から しん とう やけ こん ぱい はん かく
    あえ こと ふつ りん もし はい さん みた やう ひき そう みえ つれ ひえ きき たて おき さく かん やき たま なら がし
    みや とも
    """.split()
)


def _sounds(tokens: list[Token]) -> list[str]:
    """A compound's last part may be voiced, and UniDic does not say whether it is: ほん|だな."""
    *front, last = (to_hiragana(token.reading if max(token.surface) > "ー" else token.surface) for token in tokens)
    sounds = ["".join(front) + last]
    written = tokens[-1].surface
    is_native = tokens[-1].pos1 == "名詞" and written > "ヿ" and (len(written) == 1 or written[-1] < "ヿ")
    if front and is_native and last[0] in _VOICEABLE and tokens[-2].pos1 != "接頭辞":
        sounds.append("".join(front) + unicodedata.normalize("NFC", last[0] + "\u3099") + last[1:])
    return sounds


def build_sounds(sources: Sources) -> None:
    by_category: dict[str, dict[str, str]] = defaultdict(dict)
    for word, _, dialogues in read_tsv(sources.resources / "vocabulary.tsv"):
        entry = shipped_entry(lookup_key(word))
        if not (entry and entry.readings and _WITH_KANJI.fullmatch(word)) or entry.readings[0].category in _LEFT_OUT:
            continue
        tokens = tokenize(f"{word}を")[:-1]
        is_plain = all(token.reading and not token.conjugation and token.pos2 != "数詞" for token in tokens)
        if is_plain and int(dialogues) >= (_LEAST_DIALOGUES if len(tokens) == 1 else _LEAST_FOR_A_COMPOUND):
            for sound in _sounds(tokens):
                if max(2, len(word)) <= len(sound) <= _LONGEST and sound not in _CHANCE_SOUNDS:
                    by_category[sound].setdefault(entry.readings[0].category, word)
    for sound, word in _OTHER_SOUNDS.items():
        by_category[sound][""] = word
    spellings = {sound: list(dict.fromkeys(words.values())) for sound, words in by_category.items()}
    save_table("sounds", {sound: " ".join(words[:_MOST_WORDS]) for sound, words in spellings.items()})
