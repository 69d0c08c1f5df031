"""Each command on a usual input and on one ten times larger, both generated.

    python -m benchmarks.commands [WORD ...]

Prints a Markdown table of the CPU time of whole processes. With WORDs, only the rows whose names contain one.
Not for Windows.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import COMMAND, VERBS
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown.examples import example_base

RULES_IN_A_STATE, TURNS_IN_A_SCRIPT, EXAMPLES_OF_AN_INTENT = 20, 10, 50
SYLLABLES = "カキクケコサシスセソタチツテトナニヌネノマミムメモラリルレロ"


class Sentence(NamedTuple):
    before: str
    word: str
    category: str
    after: str

    def marked(self) -> str:
        return f"{self.before}[{self.word}]({self.category}){self.after}"


@cache
def sentences() -> list[Sentence]:
    """The shipped examples, each with its first mark, in a fixed random order."""
    found = []
    for line in example_base().lines():
        text, (mark, *_) = parse_marked(line)[:2]
        found.append(Sentence(text[: mark.start], text[mark.start : mark.end], mark.label, text[mark.end :]))
    return random.Random(0).sample(found, len(found))


def some_sentences(count: int) -> list[Sentence]:
    """All different: once the shipped ones run out, they come again with made-up words."""
    endless = enumerate(cycle(sentences()))
    return [it if n < len(sentences()) else it._replace(word=made_up(n)) for n, it in islice(endless, count)]


def made_up(number: int) -> str:
    return "ズ" + "".join(SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(4))


@cache
def nouns() -> list[str]:
    words = dict.fromkeys(sentence.word for sentence in sentences())
    return [word for word in words if len(word) > 1 and [token.pos3 for token in tokenize(word + "で")] == ["一般", ""]]


def write(path: Path, lines: list[str]) -> str:
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def wording(rule: int, food: str) -> str:
    return f"{nouns()[rule // len(VERBS) % len(nouns())]}で{food}を{VERBS[rule % len(VERBS)]}"


def write_bot(folder: Path, rules: int) -> str:
    """Half of the rules are global, and the others are in a chain of states. Each has a sample."""
    lines = ["format: 1", "fallback: そうなんですね。", "rules:"]
    for n in range(rules):
        state, place = divmod(n - rules // 2, RULES_IN_A_STATE)
        if state >= 0 and not place:
            lines += ["states:"] * (state == 0) + [f"  s{state}:"]
        lines += [
            f"  - id: r{n}",
            f'    when: "{wording(n, "{x:food}")}"',
            f"    samples: [{wording(n, 'カレー')}]",
            '    say: "{x}ですね。"',
        ]
        if place == RULES_IN_A_STATE - 1 and state >= -1 and n < rules - 1:
            lines.append(f"    goto: s{state + 1}")
    write(folder / "bot.yaml", lines)
    return str(folder)


def on_a_bot(command: str) -> Callable[[Path, int], list[str]]:
    return lambda folder, rules: [command, write_bot(folder, rules)]


def scripts(folder: Path, turns: int) -> list[str]:
    lines = []
    for n in range(turns):
        lines += [f"=== {n}"] * (n % TURNS_IN_A_SCRIPT == 0)
        lines += [f"user: {wording(n % 40, 'カレー')}", "bot: カレーですね。"]
    write(folder / "tests" / "script.txt", lines)
    return ["test", write_bot(folder, 100)]


def intents(folder: Path, examples: int) -> list[str]:
    """The examples of an intent share a category and a last word."""
    lines = ["nlu:"]
    for n, sentence in enumerate(sorted(some_sentences(examples), key=lambda sentence: sentence.category)):
        intent, place = divmod(n, EXAMPLES_OF_AN_INTENT)
        lines += [f"- intent: i{intent}", "  examples: |"] * (place == 0)
        lines.append(f"    - {sentence.marked()}{VERBS[intent % len(VERBS)]}")
    write(folder / "nlu.yml", lines)
    write(folder / "bot.yaml", ["format: 1"])
    return ["parse", str(folder), "昨日カレーを食べた"]


def senses(folder: Path, count: int) -> list[str]:
    lines = [f"{it.before}{it.word}{it.after}。[電話]({it.category})だ" for it in some_sentences(count)]
    return ["senses", "train", write(folder / "senses.txt", lines), "--output", "senses.json"]


def words(folder: Path, count: int) -> list[str]:
    lines = ["word,category", *(f"{made_up(n)},food" for n in range(count))]
    return ["words", "import", write(folder / "words.csv", lines), "--store", "store.db"]


def log(folder: Path, count: int) -> list[str]:
    lines = [json.dumps({"text": it.before + it.word + it.after}) for it in some_sentences(count)]
    return ["examples", "import", write(folder / "log.jsonl", lines), "--store", "store.db"]


def gold(folder: Path, count: int) -> list[str]:
    return ["evaluate", write(folder / "gold.txt", [sentence.marked() for sentence in some_sentences(count)])]


def bot_with_words(folder: Path, count: int) -> list[str]:
    words(folder, count)
    return ["chat", write_bot(folder, 100)]


def bot_with_examples(folder: Path, count: int) -> list[str]:
    write(folder / "examples.txt", [sentence.marked() for sentence in some_sentences(count)])
    return ["chat", write_bot(folder, 100)]


class Case(NamedTuple):
    name: str
    size: int
    unit: str
    prepare: Callable[[Path, int], list[str]]
    """Writes an input of a given size into a folder, and gives the command's arguments."""
    cached: bool = False


CASES = (
    Case("`chat`, to the first reply", 1_000, "rules", on_a_bot("chat")),
    Case("`chat`, with words.csv", 5_000, "words", bot_with_words),
    Case("`chat`, with examples.txt", 1_000, "examples", bot_with_examples),
    Case("`check`", 1_000, "rules", on_a_bot("check")),
    Case("`graph`", 1_000, "rules", on_a_bot("graph")),
    Case("`test`", 500, "turns", scripts),
    Case("`parse`, training", 400, "examples", intents),
    Case("`parse`, cached", 400, "examples", intents, cached=True),
    Case("`senses train`", 1_000, "sentences", senses),
    Case("`words import`", 5_000, "words", words),
    Case("`examples import`", 2_000, "utterances", log),
    Case("`evaluate`", 1_000, "words", gold),
)


def cpu_seconds(arguments: list[str], folder: Path) -> float:
    """The process runs in `folder`, and keeps its cache there."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"DIALOG_NLU_CACHE": str(folder)}
    given = wording(0, "カレー").encode()
    done = subprocess.run([*COMMAND, *arguments], input=given, capture_output=True, cwd=folder, env=environment)
    if done.returncode:
        sys.exit(f"{' '.join(arguments)} failed:\n{(done.stdout + done.stderr).decode()[-2_000:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(case: Case, size: int) -> float:
    with tempfile.TemporaryDirectory() as root:
        arguments = case.prepare(Path(root), size)
        if case.cached:
            cpu_seconds(arguments, Path(root))
        return cpu_seconds(arguments, Path(root))


def main() -> None:
    print("| Command | Usual input | Time | Ten times the input | Growth |\n| --- | --- | --- | --- | --- |")
    for case in CASES:
        if any(word in case.name for word in sys.argv[1:] or [""]):
            usual, large = (measure(case, size) for size in (case.size, 10 * case.size))
            cells = case.name, f"{case.size:,} {case.unit}", f"{usual:.2f} s", f"{large:.2f} s", f"{large / usual:.1f}×"
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
