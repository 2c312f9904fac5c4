"""Hands of the tile, card and dice games, written as short scripts: `0 play 66; 1 fold ?`."""

import pytest

from frame.refusals import Refused
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import game_named, rules_for


def event(game, text):
    """A seat, a type, and that type's keys in order with a / between them."""
    words = text.split()
    if words[0] == "deal":
        return {"type": "deal", "dealer": int(words[1])}
    if words[0] == "result":
        return {"type": "result", "deltas": [*map(int, words[1:])]}
    made = {"seat": int(words.pop(0))} if words[0].isdigit() else {}
    made["type"] = words.pop(0)
    parts = [part.strip() for part in " ".join(words).split("/")]
    keys = [key for key in game_named(game).events[made["type"]].keys if key.name != "seat"]
    for key, part in zip(keys, parts if words else (), strict=False):
        made[key.name] = {"number": int, "groups": lambda _: parts}.get(key.shape, str)(part)
    return made


def events_of(game, *scripts):
    """Each script is text with a ; between its events, or one whole event."""
    return [
        made
        for script in scripts
        for made in (
            [script]
            if isinstance(script, dict)
            else [event(game, text) for text in script.split(";") if text.strip()]
        )
    ]


def replayed(rules, events):
    """Through the record format, so the header is line 1 and the deal line 2."""
    return read_record("".join(write_record(rules, "ABCDEFGH"[: rules.seats], events)).encode())


def play(game, *scripts, seats=4, **options):
    return replayed(rules_for(game, options, seats), events_of(game, *scripts)).replay


def judged(game, *scripts, **table):
    return play(game, *scripts, **table).hands[-1].verdict()


def refusal(game, *scripts, **table):
    """The code with which the last event is refused. The refusal must name that event's line."""
    with pytest.raises(Refused) as refused:
        play(game, *scripts, **table)
    line = len(events_of(game, *scripts)) + 1
    assert str(refused.value).startswith(f"Line {line}: ")
    return refused.value.code


def tricks(*played, seats=4):
    """Each trick as its plays, `0:66 45` or `0:12, 3:24`. Every other seat folds unseen."""
    moves = []
    for trick in played:
        plays = {int(seat): tiles for seat, tiles in (p.split(":") for p in trick.split(","))}
        leader, lead = next(iter(plays.items()))
        for seat in ((leader + step) % seats for step in range(seats)):
            unseen = " ".join("?" * len(lead.split()))
            moves.append(f"{seat} play {plays[seat]}" if seat in plays else f"{seat} fold {unseen}")
    return ";".join(moves) + ";"
