"""Perceptrons in PyTorch, and their optimiser."""

import copy
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from lamapost_engine.bots.learned.network import Layers
from lamapost_engine.bots.learned.position import Array

# Much the faster where the processor has it, and much the slower where it is emulated.
FAST = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def rows_from(columns: Array) -> Tensor:
    return torch.from_numpy(columns).to(FAST).T.contiguous()


class Perceptron(nn.Module):
    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.linears = [nn.Linear(*pair) for pair in pairwise(sizes)]
        self.registered = nn.ModuleList(self.linears)
        for linear in self.linears:
            nn.init.orthogonal_(linear.weight, 0.01 if linear is self.linears[-1] else 1)
            nn.init.zeros_(linear.bias)

    def forward(self, rows: Tensor) -> Tensor:
        for linear in self.linears[:-1]:
            weight, bias = linear.weight.to(rows.dtype), linear.bias.to(rows.dtype)
            rows = nn.functional.linear(rows, weight, bias).relu_()
        outputs: Tensor = self.linears[-1](rows.float())
        return outputs

    def run(self, rows: Tensor) -> Array:
        # Each new shape of a bfloat16 product is compiled afresh, so shapes are kept few.
        count = len(rows)
        rows = nn.functional.pad(rows, (0, 0, 0, -count % 256)) if count > 64 else rows.float()
        with torch.inference_mode():
            return np.concatenate([self.forward(part).numpy() for part in rows.split(1024)])[:count]

    def layers(self) -> Layers:
        joined = (torch.column_stack([each.weight, each.bias]) for each in self.linears)
        return [layer.detach().numpy().astype(np.float16) for layer in joined]

    def take(self, layers: Layers) -> None:
        for linear, layer in zip(self.linears, layers, strict=True):
            linear.weight.data = torch.tensor(layer[:, :-1], dtype=torch.float32)
            linear.bias.data = torch.tensor(layer[:, -1], dtype=torch.float32)


class Optimiser:
    """Muon for the hidden matrices and Adam for the rest.

    `average` follows the network's recent weights, and has less of each step's noise.
    PyTorch's own Muon always works in bfloat16.
    """

    def __init__(self, network: Perceptron) -> None:
        self.network, self.average = network, copy.deepcopy(network).requires_grad_(False)
        self.matrices = [linear.weight for linear in network.linears[:-1]]
        self.momenta = [torch.zeros_like(matrix) for matrix in self.matrices]
        rest = [network.linears[-1].weight, *(linear.bias for linear in network.linears)]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    def step(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        torch.autograd.backward(loss)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 0.1)
            size = rate * 0.2 * max(matrix.shape) ** 0.5
            matrix.data.mul_(1 - rate * 0.02).sub_(_orthogonal(momentum), alpha=size)
        for mean, now in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(now.data, 0.03)


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-12)).to(FAST)
    for _ in range(4):
        gram = matrix @ matrix.T
        scale = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, scale, matrix, beta=3.4445)
    return matrix
