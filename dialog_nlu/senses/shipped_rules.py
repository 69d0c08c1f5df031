"""The shipped weights of the vote's rules, by class. A class's are unpacked when it is first met."""

from collections.abc import Iterator, KeysView, Mapping, Sequence
from functools import lru_cache

from dialog_nlu.lexicon.storage import load_array, load_json, load_keys
from dialog_nlu.senses.vote import Weights

STEPS = 100
"""Weights are stored as whole numbers, times this."""


class _FileWeights(Mapping[str, float]):
    """A lexicographer file's thousands of rules, read where they lie: unpacking them would stall an analysis."""

    def __init__(self, numbers: dict[str, int], row: Sequence[int]) -> None:
        self._numbers, self._row = numbers, row

    def __getitem__(self, piece: str) -> float:
        return self._row[self._numbers[piece]] / STEPS

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def keys(self) -> KeysView[str]:
        return self._numbers.keys()


class ShippedRules:
    def __init__(self) -> None:
        self._evidence: list[str] = load_json("sense-evidence")
        self._classes, self._bounds = load_keys("sense-classes"), load_array("sense-class-bounds").data
        self._numbers, self._weights = load_array("sense-class-evidence").data, load_array("sense-class-weights").data
        table = load_array("sense-file-weights")
        numbers = {piece: number for number, piece in enumerate(self._evidence[: table.shape[1]])}
        self.of_files: list[Weights] = [_FileWeights(numbers, row.data) for row in table]
        self.of_class = lru_cache(maxsize=10_000)(self._of_class)

    def _of_class(self, name: str) -> Weights:
        number = self._classes.get(name)
        if number is None:
            return {}
        places = range(self._bounds[number], self._bounds[number + 1])
        return {self._evidence[self._numbers[place]]: self._weights[place] / STEPS for place in places}
