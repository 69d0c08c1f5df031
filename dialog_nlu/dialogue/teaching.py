"""Checking the categories that an operator names."""

from collections.abc import Collection
from difflib import get_close_matches

from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.store.base import Store
from dialog_nlu.store.word_lists import checked_word
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown.form import sound

_SLIP = 0.8


def _sound_of(name: str) -> str:
    return sound(tuple(tokenize(name)))


class CategoryNames:
    """Resolves names in any case or width, and Japanese ones, to ids."""

    def __init__(self, own: Collection[str]) -> None:
        self._own = {lookup_key(name): name for name in own if name not in categories()}
        self._builtin = {name: c.id for c in categories().values() for name in (c.id, c.japanese)}
        self.new: list[str] = []
        """The own categories that `admit` has met for the first time."""

    @classmethod
    def of(cls, store: Store, declared: Collection[str] = ()) -> "CategoryNames":
        marked = (mark.label for line in store.examples.to_load() for mark in parse_marked(line).marks)
        listed = (word.category for words in (store.words.unknown(), store.words.taught()) for word in words)
        return cls([*marked, *listed, *declared])

    def known(self, name: str) -> str:
        """For a caller who knows all the bot's categories."""
        if found := self._find(name):
            return found
        raise InputError(f"there is no category {name!r}: {suggest(name, {*categories(), *self._own.values()})}")

    def admit(self, name: str) -> str:
        """A store does not know a bot's files, so a new name passes as an own category unless it looks like a slip."""
        if found := self._find(name):
            return found
        name = checked_word(name, name).category
        key = lookup_key(name)
        spoken = _sound_of(key)
        alike = [builtin for builtin in self._builtin if _sound_of(builtin) == spoken]
        if close := alike or get_close_matches(key, self._builtin, 1, _SLIP):
            raise InputError(
                f"there is no category {name!r}: did you mean {close[0]!r}? If it is your bot's own, add --own {name}"
            )
        self._own[key] = name
        self.new.append(name)
        return name

    def _find(self, name: str) -> str | None:
        return self._builtin.get(name) or builtin_category(name) or self._own.get(lookup_key(name))
