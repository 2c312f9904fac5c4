"""When two names are written the same."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from clubs.names.pinyin import plain
from sheets.names import unpadded

# Joiners and variation selectors are drawn as nothing.
_UNSEEN = re.compile("[\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@lru_cache(maxsize=32768)
def spelling_key(name: str) -> str:
    """The same however the name is padded, and in any width or letter case."""
    return plain(unpadded(_UNSEEN.sub("", name)))


def are_shared(names: Sequence[str]) -> list[bool]:
    """For each name, whether another of them is the same."""
    keys = [*map(spelling_key, names)]
    counts = Counter(keys)
    return [counts[key] > 1 for key in keys]
