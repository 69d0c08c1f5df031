"""Fit and check the out-of-scope confidence, on bots of many sizes drawn from labelled commands.

    python benchmarks/intent_scope.py TRAIN DEV CHAT [--fit]

TRAIN and DEV are gzipped JSONL of {text, intent}; CHAT is gzipped JSONL of {utterances}. With --fit it also prints new
values for SCOPE_WEIGHTS in dialog_nlu/intents/classifier.py; check them afterwards with another CHAT file and --seed.
"""

import argparse
import gzip
import json
import random
from collections import defaultdict
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from dialog_nlu import Analyzer
from dialog_nlu.intents import DEFAULT_THRESHOLD
from dialog_nlu.intents.classifier import IntentClassifier
from dialog_nlu.intents.listed import ListedValues
from dialog_nlu.intents.pieces import read
from dialog_nlu.intents.training import small_talk_sentences
from dialog_nlu.intents.training.fitting import Marked
from dialog_nlu.intents.training.intents import train_intents

# Intents, most examples of each, and how many such bots.
SIZES = ((1, 5, 8), (2, 5, 8), (3, 40, 4), (8, 10, 3), (20, 30, 1), (59, 10, 1), (59, 70, 1))
ANALYZER, NO_LISTS = Analyzer(), ListedValues({}, {})


@cache
def reading(text):
    return read(ANALYZER.analyze(text), NO_LISTS, {})


def rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def by_intent(path):
    texts = defaultdict(list)
    for row in rows(path):
        if row["intent"] != "general_quirky":  # MASSIVE's own chit-chat.
            texts[row["intent"]].append(row["text"])
    return texts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("train", "dev", "chat"):
        parser.add_argument(name)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance, train, dev = random.Random(args.seed), by_intent(args.train), by_intent(args.dev)
    chat = chance.sample([text for row in rows(args.chat) for text in row["utterances"]], 600)
    small_talk = [reading(text) for text in small_talk_sentences()]
    signs, in_scope, weights = [], [], []
    print("intents examples | % at or above the threshold: own examples, in scope, other commands, chat | % right then")
    for count, shots, repeats in SIZES:
        passed, right = defaultdict(list), []
        for _ in range(repeats):
            names = chance.sample(sorted(train), count)
            own = [(t, n) for n, name in enumerate(names) for t in chance.sample(train[name], len(train[name]))[:shots]]
            examples = [Marked(reading(text), intent, {}) for text, intent in own]
            classifier = IntentClassifier(train_intents(examples, names, small_talk, lambda done: None))
            others = [(text, None) for name in sorted(dev.keys() - names) for text in dev[name]]
            for group, cases, weight in (
                ("own", own[:200], 0.0),
                ("in", [(text, intent) for intent, name in enumerate(names) for text in dev[name]], 1.0),
                ("other", chance.sample(others, min(300, len(others))), 0.25),
                ("chat", [(text, None) for text in chat], 0.75),
            ):
                for text, intent in cases:
                    confidences = classifier.confidences(reading(text))
                    passed[group].append(confidences.max() >= DEFAULT_THRESHOLD)
                    if group == "in" and passed[group][-1]:
                        right.append(confidences.argmax() == intent)
                    if args.fit:
                        signs.append(classifier.weigh(reading(text))[1])
                        in_scope.append(intent is not None)
                        weights.append(1000 * weight / len(cases) / repeats)
        shares = (f"{np.mean(passed[g]):6.1%}" if passed[g] else "     -" for g in ("own", "in", "other", "chat"))
        print(f"{count:7} {shots:8} |", *shares, f"| {np.mean(right):6.1%}")
    if args.fit:
        print(LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(signs, in_scope, weights).coef_.round(2))


if __name__ == "__main__":
    main()
