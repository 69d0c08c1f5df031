"""Learning the weight of each sense's default rule, and how much each view of a synset counts.

A small network turns a sense's features into one number. Only those numbers ship.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from dialog_nlu.lexicon.storage import Floats

_HIDDEN = 64
_DROPOUT = 0.3
_EPOCHS = 12
_BATCH = 256
_NETWORKS = 5


class Case(NamedTuple):
    """One tagged word. Each array has a row for each of its senses."""

    features: Floats
    similarities: Floats
    """Of the context to each view of the sense."""
    offsets: Floats
    """What the context's grammar says of the sense's part of speech."""
    wanted: Floats
    """The share of the case's importance that each sense should get."""


def _train(features: Any, similarities: Any, offsets: Any, wanted: Any, sizes: Any, seed: int) -> tuple[Any, Any]:
    torch.manual_seed(seed)
    layers, width = torch.nn, features.shape[1]
    deep = layers.Sequential(
        layers.Linear(width, _HIDDEN), layers.ReLU(), layers.Dropout(_DROPOUT), layers.Linear(_HIDDEN, 1)
    )
    direct, mix = layers.Linear(width, 1), layers.Parameter(torch.zeros(similarities.shape[1]))
    optimizer = torch.optim.AdamW([*deep.parameters(), *direct.parameters(), mix], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=_EPOCHS * -(-len(sizes) // _BATCH))
    starts = sizes.cumsum(0) - sizes
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(sizes)).split(_BATCH):
            counts = sizes[batch]
            owner = torch.repeat_interleave(counts)
            rows = (starts[batch] - counts.cumsum(0) + counts)[owner] + torch.arange(len(owner))
            chosen = features[rows]
            scores = (deep(chosen) + direct(chosen))[:, 0] + similarities[rows] @ mix + offsets[rows]
            totals = torch.zeros(len(batch)).index_add(0, owner, scores.exp()).log()
            optimizer.zero_grad()
            (wanted[rows] @ (totals[owner] - scores) / _BATCH).backward()
            optimizer.step()
            schedule.step()
    deep.eval()
    return (lambda rows: (deep(rows) + direct(rows))[:, 0]), mix.detach().numpy()


class Prior:
    def __init__(self, cases: Sequence[Case]) -> None:
        torch.set_num_threads(1)
        features, similarities, offsets, wanted = (
            torch.from_numpy(np.concatenate(part)) for part in zip(*cases, strict=True)
        )
        self._mean, self._spread = features.mean(0), features.std(0) + 0.05
        features = (features - self._mean) / self._spread
        sizes = torch.tensor([len(case.wanted) for case in cases])
        trained = [_train(features, similarities, offsets, wanted, sizes, seed) for seed in range(_NETWORKS)]
        self._networks = [network for network, _ in trained]
        self.mix: Floats = np.mean([mix for _, mix in trained], axis=0)
        """The weight of each view."""

    def scores(self, blocks: Sequence[Floats]) -> list[Floats]:
        """The default rules' weights for each block of feature rows."""
        rows = (torch.from_numpy(np.concatenate(blocks)) - self._mean) / self._spread
        with torch.no_grad():
            scores = torch.stack([network(rows) for network in self._networks]).mean(0).numpy()
        return np.split(scores, np.cumsum([len(block) for block in blocks])[:-1])
