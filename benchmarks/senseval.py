"""Runs the learners behind `senses train` on four English words of Senseval-2.

    python benchmarks/senseval.py NLTK_DATA

Every fifth instance is the test. Stems stand for base forms, and there is no syntactic evidence.
"""

import argparse
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean, mode
from typing import NamedTuple

from nltk.stem import PorterStemmer

from dialog_nlu.senses.decision_list import learn_list
from dialog_nlu.senses.evidence import morphological_evidence, sentence_evidence
from dialog_nlu.senses.fitting import learn_vote
from dialog_nlu.senses.vote import elect, tally

WORDS = ("hard", "interest", "line", "serve")
CONTENT_TAGS = ("NN", "VB", "JJ", "RB")
# The files are not well-formed XML.
INSTANCE = re.compile(r'senseid="([^"]+)".*?<context>(.*?)<head>(.*?)</head>(.*?)</context>', re.DOTALL)
TOKEN = re.compile(r"""<wf pos=["'](.+?)["']>(.*?)</wf>""")

stem = cache(PorterStemmer().stem)


class Instance(NamedTuple):
    paper: set[str]
    vote: set[str]
    sense: str


def instances(path: Path) -> Iterator[Instance]:
    for sense, *parts in INSTANCE.findall(path.read_text(encoding="latin-1")):
        before, head, after = map(TOKEN.findall, parts)
        tags, forms = zip(*before, *head[:1], *after, strict=True)
        words, index = [stem(form) for form in forms], len(before)
        paper = morphological_evidence(words, tags, index)
        content = [word if tag.startswith(CONTENT_TAGS) else "" for word, tag in zip(words, tags, strict=True)]
        yield Instance(paper, {*paper, f"Form {tags[index]}", *sentence_evidence(content, index)}, sense)


def hits(train: list[Instance], test: list[Instance]) -> list[tuple[bool, bool, bool]]:
    """Whether the commonest sense, first-match and the vote are right about each test instance."""
    commonest, senses = mode(one.sense for one in train), {one.sense for one in train}
    ordered = learn_list((one.paper, one.sense) for one in train)
    candidates = learn_vote([(one.vote, one.sense) for one in train])
    return [
        (
            commonest == sense,
            ordered.first_match(paper, senses).sense == sense,
            elect(candidates, [tally(candidate, vote) for candidate in candidates])[0] == sense,
        )
        for paper, vote, sense in test
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nltk_data", type=Path)
    folder = parser.parse_args().nltk_data / "corpora" / "senseval"
    results = {}
    for word in WORDS:
        found = list(instances(folder / f"{word}.pos"))
        results[word] = hits([one for number, one in enumerate(found) if number % 5], found[::5])
    results["all"] = [row for rows in results.values() for row in rows]
    print("word\ttests\tcommonest\tfirst-match\tvote")
    for word, rows in results.items():
        print(word, len(rows), *(f"{100 * fmean(column):.1f}" for column in zip(*rows, strict=True)), sep="\t")


if __name__ == "__main__":
    main()
