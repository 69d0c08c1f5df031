"""Fuzz a parser with atheris (pip install atheris). Any error that is not one of ours stops it.

python benchmarks/fuzz.py pattern|example|script [-max_total_time=60]
"""

import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["dialog_nlu"]):
    from dialog_nlu import DialogNLUError
    from dialog_nlu.analyzer import Analyzer
    from dialog_nlu.dialogue.patterns import SlotTypes, Utterance, compile_pattern, explain
    from dialog_nlu.testing.script import parse_script

# Random bytes are seldom Japanese, so each byte past ASCII stands for a piece of one of the three notations.
PIECES = """
{x} {y:food} {z:food+} {n:number} {t:text} {d:date} {u:time|果物} <question> <animal> ｛ ｝ ： （ ） ｜ ［ ］ ！ ＞＞
を が の と に から って 人 駅 さん お 寿司 猫 好き 食べ た ない たい
てもうた 暑 っ 明日 7時 ヌペ ぬぺ ｶﾞ ゛ ー 「 」 。 👍
[猫](animal) ](food) ](menu) user: bot: press: now: seed: action slot variable rule: matches:
word metadata: === 2025-01-15
""".split()
PIECES += ["\u3000", "\u200b", "\ud800", " >> ", "\nuser: ", "\nbot: ", "\nslot x: ", "\naction a: ", '{"a": [1]}']
ANALYZER = Analyzer()
TYPES = SlotTypes(ANALYZER)


def pattern(text: str) -> None:
    source, _, said = text.partition("\n")
    explain(compile_pattern(source, TYPES), Utterance(ANALYZER.analyze(said or source), datetime.now(UTC)))


def example(text: str) -> None:
    ANALYZER.add_example(text)
    ANALYZER.remove_example(text)


def script(text: str) -> None:
    parse_script(text, Path("fuzz.txt"))


def main() -> None:
    parse = {"pattern": pattern, "example": example, "script": script}[sys.argv.pop(1)]

    def try_one(data: bytes) -> None:
        with suppress(DialogNLUError):
            parse("".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data))

    atheris.Setup([*sys.argv, "-max_len=40", "-len_control=0"], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
