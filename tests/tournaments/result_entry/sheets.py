"""Typing into the grid as its script does."""

from gameplay.matches.queries import hands_of
from ledger.store import new_key


def row_of(client, grid, match):
    return client.get(f"{grid}?rows").json()[str(match.stream)]


def send(client, grid, match, *lines, **fields):
    """Each line is its boxes, with commas between them."""
    if "seen" not in fields:
        fields["seen"] = row_of(client, grid, match)["version"]
    points = [box for line in lines for box in line.split(",")]
    return client.post(
        f"{grid}?rows", {"match": match.stream, "points": points, "key": new_key(), **fields}
    )


def stored(match):
    return [hand.deltas for hand in hands_of(match)]
