"""Checks the light dependency analysis against the KNB corpus of parsed blogs.

    python benchmarks/dependencies.py NLTK_DATA [--part dev|test] [--misses]

A noun counts when it is the last content word of a phrase that has a head. It is right when the word that it is linked
to lies in that head. Every fourth blog is `dev`, on which the rules were tuned; the rest is `test`.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.words.phrases import link
from dialog_nlu.words.segment import CONTENT
from dialog_nlu.words.segmenter import Segmenter

# * begins a phrase and + a further unit of the same phrase. Heads are counted in units.
UNIT = re.compile(r"([*+]) (-?\d+)[DPIA]")
REPORTED = ("を", "が", "に", "で", "は", "も", "の", "と", "")


def parsed_sentences(nltk_data: Path, part: str) -> Iterator[tuple[list[str], list[int]]]:
    """Each sentence as its phrases and the index of each one's head."""
    for number, blog in enumerate(sorted((nltk_data / "corpora" / "knbc" / "corpus1").glob("KN*"))):
        if (number % 4 == 0) != (part == "dev"):
            continue
        for path in sorted(blog.iterdir()):
            phrases, head_units, phrase_of_unit = [], [], []
            for line in path.read_text(encoding="euc-jp", errors="replace").splitlines():
                if unit := UNIT.match(line):
                    if unit[1] == "*":
                        phrases.append("")
                        head_units.append(-1)
                    phrase_of_unit.append(len(phrases) - 1)
                    head_units[-1] = int(unit[2])
                elif phrases and line != "EOS":
                    phrases[-1] += line.split(" ")[0]
            yield phrases, [phrase_of_unit[head] if 0 <= head < len(phrase_of_unit) else -1 for head in head_units]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    segmenter = Segmenter(Lexicon())
    hits = defaultdict(list)
    for phrases, heads in parsed_sentences(arguments.nltk_data, arguments.part):
        sentence = segmenter.segment("".join(phrases))
        words, spans = sentence.words, sentence.spans
        ends = list(accumulate(map(len, phrases)))
        phrase_of = [sum(end <= last - 1 for end in ends) for _, last in spans]
        last_word = {
            phrase_of[i]: i for i, word in enumerate(words) if word.pos in CONTENT or word.pos in ("pronoun", "number")
        }
        for phrase, index in last_word.items():
            if words[index].pos != "noun" or heads[phrase] <= phrase:
                continue
            particle, head = link(words, index)
            is_right = head >= 0 and phrase_of[head] == heads[phrase]
            for group in ("all", particle if particle in REPORTED else "other"):
                hits[group].append((is_right, heads[phrase] == phrase + 1))
            if arguments.misses and not is_right:
                shown = "|".join(phrases[phrase : max(heads[phrase], phrase_of[head] if head >= 0 else 0) + 1])
                print(particle, words[head].surface if head >= 0 else "-", phrases[heads[phrase]], shown, sep="\t")
    print("particle\tnouns\tright\tif always the next phrase")
    for group in ("all", *REPORTED, "other"):
        shares = (f"{100 * sum(column) / len(column):.1f}" for column in zip(*hits[group], strict=True))
        print(group or "none", len(hits[group]), *shares, sep="\t")


if __name__ == "__main__":
    main()
