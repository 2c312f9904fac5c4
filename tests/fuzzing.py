"""Seeded damage to bytes and to JSON values."""

import copy
import os
import random

# For a longer hunt: PAIJU_FUZZ=100 pytest -k fuzz
EFFORT = int(os.environ.get("PAIJU_FUZZ", "1"))

ODD_VALUES = [
    *(None, True, 0, -1, 1, 2, 3, 7, 2**31, 2**63, 10**30, 1.5),
    *("", " ", "?", "x", "一", "66", "\0", "%(a)s", "<b>", "9" * 300),
    *([], [None], [0], [[]], [1, 2, 3, 4], [""], {}, {"": None}),
    "00000000-0000-4000-8000-000000000001",
]


def chances(count):
    return (random.Random(seed) for seed in range(count * EFFORT))


def damaged_bytes(data, chance):
    at, other = chance.randrange(len(data)), chance.randrange(len(data))
    filling = chance.choice([b"", chance.randbytes(1), b"\xff" * 4, data[other : other + 9]])
    return data[:at] + filling + data[at + chance.choice([0, len(filling), 1, 40]) :]


def damaged_value(value, chance):
    """With one part, at any depth, replaced, dropped or doubled."""
    root = [copy.deepcopy(value)]
    places = list(_places(root))
    holder, key = chance.choice(places[1:] or places)
    how = chance.randrange(6)
    if how == 0 and holder is not root:
        del holder[key]
    elif how == 1 and isinstance(holder, list):
        holder.append(holder[key])
    elif how == 2:
        source, other = chance.choice(places)
        holder[key] = copy.deepcopy(source[other])
    elif how == 3 and type(holder[key]) is int:
        holder[key] += chance.choice([-1, 1])
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return root[0]


def _places(holder):
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _places(holder[key])
