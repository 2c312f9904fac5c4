"""Small neural networks, each with one hidden layer. Several together show how sure they are."""

from base64 import b85decode, b85encode
from typing import NamedTuple

import numpy as np

from gameplay.rules.daer.bots.beliefs import Figures


class Networks(NamedTuple):
    """By network, then input. Each layer's last input is its bias."""

    hidden: Figures
    output: Figures

    def __call__(self, inputs: Figures) -> Figures:
        """By network, row of `inputs` and output."""
        between = np.tanh(inputs @ self.hidden[:, :-1] + self.hidden[:, -1:])
        outputs: Figures = between @ self.output[:, :-1] + self.output[:, -1:]
        return outputs


Stored = tuple[tuple[tuple[int, ...], str], ...]


def stored(networks: Networks) -> Stored:
    return tuple(
        (layer.shape, b85encode(layer.astype("<f2").tobytes()).decode()) for layer in networks
    )


def loaded(layers: Stored) -> Networks:
    return Networks(
        *(
            np.frombuffer(b85decode(text), "<f2").astype(float).reshape(shape)
            for shape, text in layers
        )
    )


def chance_of(logits: Figures) -> Figures:
    chance: Figures = 1 / (1 + np.exp(-logits))
    return chance
