"""Fitting small networks by Adam, with weight decay."""

from collections.abc import Callable, Sequence

import numpy as np

from gameplay.rules.daer.bots.beliefs import Figures
from gameplay.rules.daer.bots.network import Networks

BATCH = 256
RATE = 0.004
DECAY = 0.03


def untrained(
    count: int, inputs: int, hidden: int, biases: Sequence[float], random: np.random.Generator
) -> Networks:
    output = random.normal(0, 0.03, (count, hidden + 1, len(biases)))
    output[:, -1] = biases
    return Networks(random.normal(0, 0.5 * inputs**-0.5, (count, inputs + 1, hidden)), output)


def train(
    networks: Networks,
    inputs: Figures,
    slopes: Callable[[Figures, np.ndarray], Figures],
    epochs: int,
    random: np.random.Generator,
) -> Networks:
    """`slopes` gives the loss's gradient at the outputs for those rows of `inputs`."""
    layers = [layer.astype(np.float32) for layer in networks]
    means, squares = [0 * layer for layer in layers], [0 * layer for layer in layers]
    biased = np.column_stack([inputs, np.ones(len(inputs))]).astype(np.float32)
    # Each network has its own sample of the rows, so they disagree where the data is thin.
    samples = random.integers(len(inputs), size=(len(layers[0]), len(inputs)))
    steps = max(epochs * len(inputs) // BATCH, 300)
    for step in range(1, steps + 1):
        rows = samples[:, random.integers(len(inputs), size=BATCH)]
        given = biased[rows]
        between = np.tanh(given @ layers[0])
        slope = slopes(between @ layers[1][:, :-1] + layers[1][:, -1:], rows).astype(np.float32)
        back = slope @ layers[1][:, :-1].swapaxes(1, 2) * (1 - between**2)
        gradients = (
            given.swapaxes(1, 2) @ back,
            np.concatenate([between.swapaxes(1, 2) @ slope, slope.sum(1, keepdims=True)], 1),
        )
        rate = RATE * min(step / 50, 1 - step / steps)
        for layer, mean, square, gradient in zip(layers, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
            layer[:, :-1] *= 1 - rate * DECAY
    return Networks(*(layer.astype(float) for layer in layers))
