"""dialog-nlu beside its peers, in one run, on utterances that neither has seen.

    pip install -e ".[peers]"
    python benchmarks/speed.py CORPORA/chat/dev.jsonl.gz [PART ...]

Prints a Markdown table. Run it on an otherwise idle machine.
"""

import gzip
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from dialog_nlu import Analyzer, Bot

COMMAND = [sys.executable, "-m", "dialog_nlu"]
# GiNZA 5.2 leaves this setting null, which current spaCy refuses.
LOAD_GINZA = "import spacy; nlp = spacy.load('ja_ginza', config={'components.compound_splitter.split_mode': 'C'})"
WARM_UP, TIMED, PIPED_TO_GINZA = 200, 10_000, 3_000
BLOCK, BLOCK_FOR_GINZA = 1_000, 250
VERBS = "食べた 飲んだ 買った 見た 作った 探している 使った 忘れた 見つけた 選んだ".split()

Row = tuple[str, str, str, str]
"""What was measured, our figure, the other figure, and how they compare."""


def duration(call: Callable[[str], object], text: str) -> float:
    start = time.perf_counter()
    call(text)
    return 1000 * (time.perf_counter() - start)


def durations(call: Callable[[str], object], texts: Sequence[str]) -> list[float]:
    """Milliseconds for each text after the first few, which only warm up, in ascending order."""
    return sorted([duration(call, text) for text in texts][WARM_UP:])


def percentile(ascending: list[float], share: float) -> float:
    return ascending[int(share * len(ascending))]


def seconds_of(command: list[str], given: bytes = b"", runs: int = 1) -> float:
    found = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, input=given, stdout=subprocess.DEVNULL, check=True)
        found.append(time.perf_counter() - start)
    return statistics.median(found)


def compared(what: str, ours: float, peer: str, theirs: float, unit: str) -> Row:
    ratio = f"{theirs / ours:.1f}× faster" if ours < theirs else f"{ours / theirs:.1f}× the time"
    return what, f"{ours:.3g} {unit}", f"{peer}: {theirs:.3g} {unit}", ratio


@cache
def ginza() -> Any:
    names: dict[str, Any] = {}
    exec(LOAD_GINZA, names)
    return names["nlp"]


def analysis(texts: list[str]) -> Iterator[Row]:
    import fugashi

    tagger = fugashi.Tagger()
    calls = (Analyzer().analyze, lambda text: [node.feature_raw for node in tagger(text)], ginza())
    found: list[list[float]] = [[], [], []]
    for first in range(0, TIMED, BLOCK):  # In turns, so that a slow minute of the machine is slow for all three.
        for call, times, count in zip(calls, found, (BLOCK, BLOCK, BLOCK_FOR_GINZA), strict=True):
            times += [duration(call, text) for text in texts[first : first + count]]
    ours, bare, theirs = (sorted(times[WARM_UP:]) for times in found)
    yield compared("`analyze`, median", percentile(ours, 0.5), "GiNZA", percentile(theirs, 0.5), "ms")
    yield compared("`analyze`, median", percentile(ours, 0.5), "bare fugashi", percentile(bare, 0.5), "ms")
    yield compared("`analyze`, p99", percentile(ours, 0.99), "GiNZA", percentile(theirs, 0.99), "ms")


def batch(texts: list[str]) -> Iterator[Row]:
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    one, two = (
        1000 * seconds_of([*COMMAND, "analyze", "--jsonl", "--jobs", jobs], lines, 3) / len(texts) for jobs in "12"
    )
    pipe = ginza().pipe
    start = time.perf_counter()
    count = sum(1 for _ in pipe(texts[-PIPED_TO_GINZA:]))
    theirs = 1000 * (time.perf_counter() - start) / count
    yield compared("`analyze --jsonl`, whole process, an utterance", one, "GiNZA's `pipe`", theirs, "ms")
    yield compared("the same with `--jobs 2`", two, "one job", one, "ms")


def rule_parts(texts: list[str], count: int) -> list[tuple[str, str]]:
    """A noun of the corpus and a verb for each rule, so that some utterances come near to matching."""
    segment = Analyzer().segmenter.segment
    words = (word for text in texts[-TIMED:] for word in segment(text).words if word.pos == "noun" and word.entry)
    nouns = list(dict.fromkeys(word.lemma for word in words if word.lemma.isalpha() and len(word.lemma) > 1))
    return [(nouns[number // len(VERBS) % len(nouns)], VERBS[number % len(VERBS)]) for number in range(count)]


def write_bot(folder: Path, parts: list[tuple[str, str]]) -> Path:
    rules = [
        {"id": f"r{n}", "when": f"{noun}で{{x:food}}を{verb}", "say": "{x}ですね。"}
        for n, (noun, verb) in enumerate(parts)
    ]
    bot = {"format": 1, "fallback": "そうなんですね。", "rules": rules}
    (folder / "bot.yaml").write_text(json.dumps(bot, ensure_ascii=False, indent=1), encoding="utf-8")
    return folder


def replies(texts: list[str]) -> Iterator[Row]:
    from hassil import Intents, recognize

    parts = rule_parts(texts, 10_000)
    medians = {}
    for number, count in enumerate((100, 1_000, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            bot = Bot.load(write_bot(Path(folder), parts[:count]))
        # Each bot gets fresh utterances, as one long conversation.
        medians[count] = percentile(durations(bot.reply, texts[TIMED + 5_000 * number :][:5_000]), 0.5)
    sentences = {
        f"r{n}": {"data": [{"sentences": [f"{noun}で{{x}}を{verb}"]}]} for n, (noun, verb) in enumerate(parts[:1_000])
    }
    settings = {"language": "ja", "settings": {"ignore_whitespace": True}, "lists": {"x": {"wildcard": True}}}
    intents = Intents.from_dict({**settings, "intents": sentences})
    theirs = percentile(durations(lambda text: recognize(text, intents), texts[TIMED:][:2_000]), 0.5)
    yield compared("`Bot.reply`, 1,000 rules, median", medians[1_000], "hassil", theirs, "ms")
    yield compared("`Bot.reply`, 10,000 rules, median", medians[10_000], "100 rules", medians[100], "ms")


def start_up(texts: list[str]) -> Iterator[Row]:
    text = "昨日マリトッツォ食べた"
    theirs = seconds_of([sys.executable, "-c", f"{LOAD_GINZA}; nlp({text!r})"], runs=5)
    first_analysis = seconds_of([*COMMAND, "analyze", "--jsonl"], json.dumps({"text": text}).encode(), 9)
    yield compared("A new process to its first analysis", first_analysis, "GiNZA", theirs, "s")
    yield compared(
        "A new process to its first chat reply", seconds_of([*COMMAND, "chat"], text.encode(), 9), "GiNZA", theirs, "s"
    )


def memory(texts: list[str]) -> Iterator[Row]:
    """Linux only."""
    program = (
        "import json, sys; from dialog_nlu import Analyzer; analyze = Analyzer().analyze\n"
        "for line in sys.stdin: analyze(json.loads(line))\n"
        "print(next(line.split()[1] for line in open('/proc/self/status') if line.startswith('RssAnon')))"
    )
    for count in (TIMED, len(texts)):
        given = "".join(json.dumps(text) + "\n" for text in texts[:count]).encode()
        kilobytes = int(
            subprocess.run([sys.executable, "-c", program], input=given, capture_output=True, check=True).stdout
        )
        yield f"Memory that is not file-backed, after {count:,} utterances", f"{kilobytes / 1000:.0f} MB", "", ""


def long_text(texts: list[str]) -> Iterator[Row]:
    """The worst growth over real text and over runs of one character or word."""
    bot = Bot.load(Path(__file__).parent.parent / "examples" / "smalltalk")
    pieces = ["".join(texts[:1_000]), *"あアぬ猫a1ー(「😀 w", "ヌペロッタを食べた", "猫と", "三人"]
    for name, call in (
        ("analyze", Analyzer().analyze),
        ("Bot.reply", lambda text: bot.reply(text, str(random.random()))),
    ):
        worst = (0.0, 0.0, 0.0, "")
        for piece in pieces:
            whole = (piece * 10_000)[:10_000]
            tenths = [whole[start : start + 1_000] for start in range(0, len(whole), 1_000)]
            # The text against its own tenths, in turns, so that content and the machine's state are alike for both.
            pairs = [
                (statistics.mean(duration(call, part) for part in tenths), duration(call, whole)) for _ in range(7)
            ]
            short, long = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
            worst = max(worst, (long / short, long, short, piece[:9]))
        yield compared(f"`{name}`, 10,000 characters, worst growth (`{worst[3]}`…)", worst[1], "1,000", worst[2], "ms")


def print_rows(part: Callable[[list[str]], Iterator[Row]], corpus: str) -> None:
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        texts = list(dict.fromkeys(text for line in lines for text in json.loads(line)["utterances"]))
    random.Random(0).shuffle(texts)
    for row in part(texts):
        print("|", " | ".join(row), "|", flush=True)


def main() -> None:
    print("| What | dialog-nlu | Compared with | Ratio |\n| --- | --- | --- | --- |", flush=True)
    for part in (analysis, replies, long_text, batch, start_up, memory):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            # Each in a new process, so that none inherits warm caches, or GiNZA's objects for the collector to visit.
            with ProcessPoolExecutor(1) as process:
                process.submit(print_rows, part, sys.argv[1]).result()


if __name__ == "__main__":
    main()
