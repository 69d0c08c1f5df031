"""Training the linear models that lexicon/linear.py reads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from dialog_nlu.lexicon.features import ABSENT, save_features
from dialog_nlu.lexicon.linear import STEP
from dialog_nlu.lexicon.storage import Floats, save_array, save_json
from dialog_nlu.lexicon.vectors import SCALE, vectors

_BATCH = 512


class Instance(NamedTuple):
    features: list[str]
    shares: dict[int, float]
    """The probability of each right column."""
    weight: float = 1.0


class Recipe(NamedTuple):
    vector_roles: Sequence[str]
    least_count: int
    """A rarer feature gets no weights of its own."""
    epochs: int
    rate: float
    damping: float
    """Adagrad's initial accumulator: the larger, the less a rare feature can learn."""
    dropout: float
    vector_rate: float = 0.01
    fits: int = 3
    """So many are averaged, which makes close calls depend less on the order of training."""
    echoes: Mapping[str, int] = {}
    """Values that name a column. Features that differ only in such a value share a weight for the column named:
    what `listed with category:food` says for food, `listed with category:sport` says for sport."""


def train_linear(name: str, instances: list[Instance], width: int, recipe: Recipe) -> None:
    """Fit a multinomial logistic regression and save it under `name`."""
    counts = Counter(chain.from_iterable(instance.features for instance in instances))
    kept = [feature for feature, count in counts.items() if count >= recipe.least_count]
    fits = [_fit(instances, list(counts), kept, width, recipe, seed) for seed in range(recipe.fits)]
    own, projections = (np.mean(parts, axis=0) for parts in zip(*fits, strict=True))
    _save(name, kept, own, projections, recipe)


def _fit(
    instances: list[Instance], seen: list[str], kept: list[str], width: int, recipe: Recipe, seed: int
) -> tuple[Floats, Floats]:
    """The own weights of the `kept` features, and a projection for each role."""
    import torch
    from torch.nn.functional import cross_entropy, embedding_bag

    torch.sparse.check_sparse_tensor_invariants.disable()
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # The same sums in the same order on every machine.
    numbers = {feature: number for number, feature in enumerate(seen)}
    own_row, role, vector_row = (torch.tensor(column) for column in _feature_columns(seen, kept, recipe))
    bags = [np.array([numbers[feature] for feature in instance.features], np.int64) for instance in instances]
    targets = np.zeros((len(instances), width), np.float32)
    for target, instance in zip(targets, instances, strict=True):
        target[list(instance.shares)] = list(instance.shares.values())
    importance = torch.tensor([instance.weight for instance in instances])
    importance /= importance.mean()

    table = torch.tensor(vectors().matrix * np.float32(SCALE))
    roles, dimensions = len(recipe.vector_roles), table.shape[1]
    own = torch.zeros(len(kept), width, requires_grad=True)
    projections = torch.zeros(roles * dimensions, width, requires_grad=True)
    echo_groups, echo_columns = (torch.tensor(column) for column in _echoes(kept, recipe))
    echo = torch.zeros(int(echo_groups.max()) + 1, requires_grad=True)
    optimizers = [
        torch.optim.Adagrad([own, echo], lr=recipe.rate, initial_accumulator_value=recipe.damping),
        torch.optim.AdamW([projections], lr=recipe.vector_rate, weight_decay=0.02),
    ]
    steps = recipe.epochs * -(-len(instances) // _BATCH)
    schedules = [torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.05, steps) for optimizer in optimizers]

    def offsets(bag_numbers: Any, count: int) -> Any:
        return torch.searchsorted(bag_numbers, torch.arange(count))

    for _ in range(recipe.epochs):
        for batch in torch.randperm(len(instances)).split(_BATCH):
            chosen = [bags[number] for number in batch.tolist()]
            features = torch.from_numpy(np.concatenate(chosen))
            owner = torch.repeat_interleave(torch.tensor([len(bag) for bag in chosen]))
            has_own = (own_row[features] >= 0) & (torch.rand(len(features)) >= recipe.dropout)
            scores = embedding_bag(
                own_row[features[has_own]], own, offsets(owner[has_own], len(batch)), mode="sum", sparse=True
            )
            echoing = has_own & (echo_groups[own_row[features]] > 0)
            rows = own_row[features[echoing]]
            scores = scores.index_put((owner[echoing], echo_columns[rows]), echo[echo_groups[rows]], accumulate=True)
            has_vector = vector_row[features] >= 0
            slots, order = (owner[has_vector] * roles + role[features[has_vector]]).sort(stable=True)
            sums = embedding_bag(
                vector_row[features[has_vector]][order], table, offsets(slots, len(batch) * roles), mode="sum"
            )
            scores = scores / (1 - recipe.dropout) + sums.reshape(len(batch), -1) @ projections
            losses = cross_entropy(scores, torch.from_numpy(targets[batch]), reduction="none")
            (losses * importance[batch]).sum().backward()
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
    weights = own.detach().index_put(
        (torch.arange(len(kept)), echo_columns), echo.detach()[echo_groups], accumulate=True
    )
    return weights.numpy(), projections.detach().numpy().reshape(roles, dimensions, width)


def _feature_columns(features: list[str], kept: list[str], recipe: Recipe) -> tuple[list[int], list[int], list[int]]:
    """For each feature, its row of own weights, its role's number and its word's vector row; -1 for none."""
    own_rows = {feature: row for row, feature in enumerate(kept)}
    role_numbers = {role: number for number, role in enumerate(recipe.vector_roles)}
    roles, vector_rows = [], []
    for feature in features:
        role, _, word = feature.partition(":")
        row = vectors().row(word) if role in role_numbers else None
        roles.append(role_numbers.get(role, -1))
        vector_rows.append(-1 if row is None else row)
    return [own_rows.get(feature, -1) for feature in features], roles, vector_rows


def _echoes(features: list[str], recipe: Recipe) -> tuple[list[int], list[int]]:
    """For each feature, the number of its group (0 for none) and the column that it names."""
    numbers = {("", ""): 0}
    groups, columns = [], []
    for feature in features:
        role, _, value = feature.partition(":")
        named, _, rest = value.partition(" ")
        is_echo = role.endswith("category") and named in recipe.echoes
        groups.append(numbers.setdefault((role, rest), len(numbers)) if is_echo else 0)
        columns.append(recipe.echoes[named] if is_echo else 0)
    return groups, columns


def _save(name: str, features: list[str], own: Any, projections: Any, recipe: Recipe) -> None:
    # Rows are centred, so that a weight says how much a feature favours a column over the average one.
    weights = own - own.mean(axis=1, keepdims=True)
    projections = ((projections - projections.mean(axis=2, keepdims=True)) * SCALE).astype(np.float32)
    telling = np.flatnonzero(np.abs(np.rint(weights / STEP)).max(axis=1) > 1)
    features, weights = [features[row] for row in telling], weights[telling]
    _, roles, vector_rows = _feature_columns(features, [], recipe)
    for row, role, vector_row in zip(weights, roles, vector_rows, strict=True):
        if vector_row >= 0:
            row += vectors().matrix[vector_row] @ projections[role]
    rows = np.clip(np.rint(weights / STEP), -127, 127).astype(np.int8)
    save_array(f"{name}-weights", np.insert(rows[save_features(name, features)], ABSENT, 0, axis=0))
    save_array(f"{name}-projections", projections)
    save_json(f"{name}-roles", list(recipe.vector_roles))
