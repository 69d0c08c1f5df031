"""The analyser alone, in front of a dialogue manager that knows nothing of dialog-nlu.

echo 昨日マリトッツォを食べた | python examples/own_manager.py
"""

import sys
from collections import deque
from typing import ClassVar

from dialog_nlu import Analyzer

SURE_ENOUGH = 0.6


class DiaryManager:
    """Stands for the manager that you already have. It takes a frame, and asks for what its diary still lacks."""

    QUESTIONS: ClassVar = {"meal": "何を食べましたか？", "spot": "どこへ行きましたか？"}

    def __init__(self) -> None:
        self.diary: dict[str, str] = {}

    def step(self, frame: dict[str, str]) -> str:
        self.diary |= frame
        for field, question in self.QUESTIONS.items():
            if field not in self.diary:
                return question
        diary, self.diary = self.diary, {}
        return f"{diary['spot']}で{diary['meal']}、と日記に書きました。"


def frame_of(analyzer: Analyzer, text: str, history: list[str]) -> dict[str, str]:
    """The whole adapter: the analyser's categories become the manager's fields."""
    fields = {"food": "meal", "place": "spot"}
    words = analyzer.analyze(text, history).words
    return {
        field: word.text
        for word in words
        for category, field in fields.items()
        if word.probability(category) >= SURE_ENOUGH
    }


def main() -> None:
    analyzer, manager = Analyzer(), DiaryManager()
    history: deque[str] = deque(maxlen=4)
    for line in sys.stdin:
        text = line.strip()
        reply = manager.step(frame_of(analyzer, text, list(history)))
        history += (text, reply)  # The question just asked tells what a bare unknown word is.
        print(reply, flush=True)


if __name__ == "__main__":
    main()
