"""Evidence from meaning: a nearby word speaks for the sense whose definition, synonyms and uses it resembles."""

from collections.abc import Callable

from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.words.segment import CONTENT, Lexeme

REACH = 20


def vector_row(key: str, lemma: str, last_lemma: str) -> int | None:
    """The row of a word's vector, or of its last token's."""
    row = vectors().row
    return next((found for form in (key, lemma, last_lemma) if (found := row(form.lower())) is not None), None)


def neighbours(
    words: list[Lexeme], index: int, vector: Callable[[str, str, str], Floats | None]
) -> dict[str, tuple[Floats, float]]:
    """The content words around `index`, by lemma: each one's vector, and a weight that falls with distance."""
    found: dict[str, tuple[Floats, float]] = {}
    target = words[index].lemma
    for position in range(max(0, index - REACH), min(len(words), index + REACH + 1)):
        word = words[position]
        if word.pos in CONTENT and (lemma := word.lemma) != target and (position < index or lemma not in found):
            meaning = vector(word.key, lemma, word.tokens[-1].lemma)
            if meaning is not None:
                found[lemma] = meaning, 0.15 + 0.6 / abs(position - index)
    return found
