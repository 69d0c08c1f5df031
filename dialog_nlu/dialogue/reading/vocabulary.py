"""Reading a bot's own categories, regexes, words and examples into its analyser."""

from collections.abc import Iterator
from pathlib import Path

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import Definition, Place
from dialog_nlu.dialogue.reading.problems import Problems, at, entries, name_in, names_in, place_of
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.text.marks import read_marked
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.suggestions import suggest
from dialog_nlu.text.yaml_files import Node


class VocabularyReader:
    def __init__(self, bot: Definition, analyzer: Analyzer, problems: Problems) -> None:
        self.bot, self.analyzer, self.problems = bot, analyzer, problems
        self.undeclared: dict[str, Place] = {}
        """Categories that only words.csv or examples.txt name."""
        self._own: dict[str, str] = {}

    def declarations(self, keys: dict[str, Node]) -> None:
        for name, node in entries(keys, "categories").items():
            with self.problems.noted():
                self._declare(name, node)
        for name, node in entries(keys, "regexes").items():
            with self.problems.noted():
                at(node, self.bot.types.add_regex, name, name_in(node, "a regex"))

    def words(self, path: Path) -> None:
        from dialog_nlu.store.word_lists import read_word_list

        for row in read_word_list(path):
            with self.problems.noted():
                place = Place(str(path), row.line)
                at(place, self.analyzer.add_word, row.word, self._category(row.category, place), row.canonical)

    def examples(self, path: Path) -> None:
        for line, example in read_marked(path):
            with self.problems.noted():
                place = Place(str(path), line)
                marks = tuple(mark._replace(label=self._category(mark.label, place)) for mark in example.marks)
                at(place, self.analyzer.add_example, example._replace(marks=marks))

    def _declare(self, name: str, node: Node) -> None:
        is_mapping = isinstance(node.value, dict)
        keys = self.problems.keys(node, "a category", schema.CATEGORY) if is_mapping else {"words": node}
        category = builtin_category(name) or self._own.get(lookup_key(name))
        if category and keys.keys() & {"like", "closed"}:
            raise node.error(f"the category {name!r} exists already: only add words to it, or choose another name")
        if category is None:
            like = None
            if "like" in keys and not (like := builtin_category(wanted := name_in(keys["like"], "like"))):
                raise keys["like"].error(f"there is no built-in category {wanted!r}: {suggest(wanted, categories())}")
            category = self._add(name, place_of(node), "closed" in keys and keys["closed"].flag("closed"), like)
        for word, canonical in _words(names_in(keys, "words", "word")):
            at(word, self.analyzer.add_word, name_in(word, "a word"), category, canonical)

    def _category(self, name: str, place: Place) -> str:
        if known := builtin_category(name) or self._own.get(lookup_key(name)):
            return known
        self.undeclared[name] = place
        return self._add(name, place)

    def _add(self, name: str, place: Place, closed: bool = False, like: str | None = None) -> str:
        at(place, self.bot.types.add_category, name, closed=closed, like=like)
        self._own[lookup_key(name)] = name
        self.bot.categories.add(name)
        return name


def _words(nodes: list[Node]) -> Iterator[tuple[Node, str | None]]:
    """Each word with its canonical form, if it is given one."""
    for node in nodes:
        if not isinstance(node.value, dict):
            yield node, node.text("a word").strip()
            continue
        for canonical, others in node.value.items():
            for word in (others._replace(value=canonical), *names_in(node.value, canonical, "word")):
                yield word, canonical
