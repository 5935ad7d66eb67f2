"""The sparse products give what dense torch gives, and so do their gradients."""

import numpy as np
import torch

from wartable.training.networks.sparse import Sparse, listed


def test_a_small_network_has_the_dense_ones_outputs_and_gradients():
    rng, cpu = np.random.default_rng(0), torch.device("cpu")
    counts = (rng.integers(1, 100, (50, 30)) * (rng.random((50, 30)) < 0.2)).astype(np.int8)
    counts[7] = 0
    masks = (rng.random((50, 9)) < 0.4).astype(np.int8)
    masks[np.arange(50), rng.integers(8, size=50)], masks[:, 8] = 1, 0
    columns, scales = np.arange(3, 30, 2), rng.random(14, np.float32) / 50
    weights = [
        torch.tensor(rng.standard_normal((size, 6), np.float32), requires_grad=True) for size in (14, 9)
    ]
    first, head = weights

    inputs = Sparse(listed(counts, columns, scales), cpu)
    legal = Sparse(listed(masks, np.arange(9), np.ones(9, np.float32)), cpu)
    sparse = legal.log_softmax(legal.sampled(inputs.times(first).relu(), head))

    allowed = torch.tensor(masks == 1)
    logits = (torch.tensor(counts[:, columns] * scales) @ first).relu() @ head.T
    dense = logits.masked_fill(~allowed, -1e9).log_softmax(dim=1)[allowed]

    assert torch.allclose(sparse, dense, atol=1e-4)
    pulls = torch.tensor(rng.standard_normal(len(dense), np.float32))
    for ours, theirs in zip(
        *(torch.autograd.grad(each @ pulls, weights) for each in (sparse, dense)), strict=True
    ):
        assert theirs.abs().max() > 1
        assert torch.allclose(ours, theirs, atol=1e-3)
