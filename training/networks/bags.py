"""Bags of inputs as torch sees them: each bag sums some rows of a table."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wartable.envs.core import NONE, Array, kernel
from wartable.envs.core.jit.entry_points import entry_point

from .recording import Store

CHUNK = 32  # The rows of one role's items are made this many at a time, so that all are one batched product.


class Sums(NamedTuple):
    """Lists of rows with their factors, end to end."""

    rows: Any
    factors: Any
    bounds: Any

    def of(self, table: Tensor) -> Tensor:
        return functional.embedding_bag(
            self.rows,
            table.contiguous(),
            self.bounds,
            mode="sum",
            per_sample_weights=self.factors,
            include_last_offset=True,
        )


class Bags(NamedTuple):
    """The table has a row for each role, and then the chunks."""

    forward: Sums
    backward: Sums | None
    """The transpose: for each row of the table, the bags that it is in. A GPU needs none."""
    chunk_roles: Tensor
    chunk_items: Tensor

    def sums(self, table: Tensor) -> Tensor:
        if self.backward is None:
            return self.forward.of(table)
        return _Summing.apply(self, table)  # type: ignore[no-untyped-call]


class _Summing(torch.autograd.Function):
    """On a CPU, torch's own gradient of `embedding_bag` takes many times longer than the sums."""

    @staticmethod
    def forward(context: Any, bags: Bags, table: Tensor) -> Tensor:
        context.backward_sums = bags.backward
        return bags.forward.of(table.detach())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, context.backward_sums.of(gradient)


@kernel
def gather(
    entries: Array, starts: Array, scales: Array, places: Array, last_places: Array, chunks: Array, sums: Sums
) -> int:
    """Copy the bags that begin at `starts`. Returns how many chunks they need.

    A chunk is its role, and then its items. `places` says which row each role has for each item.
    """
    count = 0
    for bag in range(len(starts)):
        shift = starts[bag] - sums.bounds[bag]
        for index in range(sums.bounds[bag], sums.bounds[bag + 1]):
            entry = entries[index + shift]
            role, item = entry.role, entry.subject
            sums.rows[index], sums.factors[index] = role, entry.value * scales[role]
            if role < len(places) and item != NONE:
                if not places[role, item]:
                    if last_places[role] % CHUNK == 0:
                        chunks[count, 0], last_places[role] = role, count * CHUNK
                        count += 1
                    chunks[last_places[role] // CHUNK, 1 + last_places[role] % CHUNK] = item
                    places[role, item] = len(scales) + last_places[role]
                    last_places[role] += 1
                sums.rows[index] = places[role, item]
    return count


@kernel
def transpose(sums: Sums, ends: Array, transposed: Sums) -> None:
    for row in sums.rows:
        ends[row] += 1
    for row in range(len(ends)):
        transposed.bounds[row + 1] = transposed.bounds[row] + ends[row]
        ends[row] = transposed.bounds[row]
    for bag in range(len(sums.bounds) - 1):
        for index in range(sums.bounds[bag], sums.bounds[bag + 1]):
            row = sums.rows[index]
            transposed.rows[ends[row]], transposed.factors[ends[row]] = bag, sums.factors[index]
            ends[row] += 1


def bags_of(
    store: Store, firsts: Array, scales: Array, mixed: int, seen: Array, device: torch.device
) -> Bags:
    """The bags whose bounds are at `firsts` in the store. The first `mixed` roles are about items.

    `seen` has a flag for each item, and those in the bags are set.
    """
    starts, items = store.bounds[firsts], len(seen)
    bounds = np.zeros(len(firsts) + 1, np.int32)
    np.cumsum(store.bounds[firsts + 1] - starts, out=bounds[1:])
    forward = Sums(np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.float32), bounds)
    chunks = np.zeros((mixed * -(-items // CHUNK), 1 + CHUNK), np.int64)
    places = np.zeros((mixed, items), np.int32)
    count = entry_point("the trainer", gather)(
        store.entries, starts, scales, places, np.zeros(mixed, np.int64), chunks, forward
    )
    seen[chunks[:count, 1:]] = True
    used, *parts = (torch.from_numpy(each).to(device) for each in (chunks[:count], *forward))
    backward = _transposed(forward, len(scales) + count * CHUNK) if used.is_cpu else None
    return Bags(Sums(*parts), backward, used[:, 0], used[:, 1:])


def _transposed(sums: Sums, rows: int) -> Sums:
    backward = Sums(np.empty_like(sums.rows), np.empty_like(sums.factors), np.zeros(rows + 1, np.int32))
    entry_point("the trainer", transpose)(sums, np.zeros(rows, np.int32), backward)
    return Sums(*map(torch.from_numpy, backward))
