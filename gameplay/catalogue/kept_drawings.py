"""Pieces of HTML that are drawn once and kept. A table's seats are shown mostly the same ones."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.utils.translation import get_language

from gameplay.rules.protocol import Game

T = TypeVar("T")

# Many times quicker than `repr`, for values that can't be hashed.
_as_key = msgspec.json.Encoder(enc_hook=repr).encode


def drawn_once(game: Game, shown: object, draw: Callable[[], T]) -> T:
    """`shown` must tell this drawing from any other. What it gives is shared: never change it."""
    kept = _place_for(game.id, get_language(), _as_key(shown))
    if not kept:
        kept.append(draw())
    drawing: T = kept[0]
    return drawing


@lru_cache(maxsize=4096)
def _place_for(game_id: str, language: str, shown: bytes) -> list[Any]:
    return []
