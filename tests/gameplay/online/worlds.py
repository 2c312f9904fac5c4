"""One hand in two worlds that differ only in what somebody can't see."""

import asyncio
import re
from itertools import count

from gameplay.rules.chance import Chance
from gameplay.rules.decisions import asked_in
from gameplay.rules.observation import NO_SEAT, HandInPlay, resample
from tests.paiju.access.rules import RULES
from tests.walking import text_in

MOST_MOVES = 24
# Whoever can read a backup can see the cards, as the manual says. The rest know of no match.
_APART = re.compile("/(backups|rules|calculator|puzzle|practice|lessons|schema|docs|healthz)")
# What is new in each answer, whatever the cards.
_ONCE = re.compile(
    r'name="(csrfmiddlewaretoken|key)" value="\w+"|"now": ?[\d.]+|\d{4}-\d\d-\d\dT[\d:]{8}Z'
    r"|'(Expires|Content-Length)': '[^']*'|#shared-[\w-]+"
    # The digest of a page with a CSRF token.
    r"""|'ETag': '"\w+"'"""
)
# A version is random in each world, and so is the digest of an answer that holds one.
_VERSION = re.compile(r'\b[0-9a-f]{20}\b|W/"\w+"')


def bots_hand(rules, dealer, carry):
    """The first two thirds of a hand, or as much of it as is worth the time."""
    game, chance = rules.game, Chance("first world")
    deal = game.shuffle(rules.options, rules.seats, dealer, chance)
    play = HandInPlay(rules, [{**deal, "carry": carry}])
    while not play.hand.over:
        answers = {
            seat: game.simple_choice(play.observe(seat), chance) if choices[1:] else choices[0]
            for seat, choices in asked_in(game, play.hand).items()
        }
        play.apply(play.hand.resolve(answers, chance))
    return play.events[: min(MOST_MOVES, 2 * len(play.events) // 3)]


def other_hand(rules, events, seat):
    """The same hand to that seat, with the cards that it can't see dealt otherwise."""
    if seat == NO_SEAT:
        return other_hand(rules, other_hand(rules, events, 0), 1)
    seen = HandInPlay(rules, events).observe(seat)
    for attempt in range(200):
        other = _as_offered(rules, resample(seen, Chance(f"world {attempt}")).events)
        if other and other[0]["hands"] != events[0]["hands"]:
            return other
    raise AssertionError("no other deal fits")


def _as_offered(rules, events):
    """Each move as a table would offer it. None if the table would play another."""

    def unordered(move):
        return move and move | {"cards": sorted(move.get("cards", "").split())}

    play = HandInPlay(rules, events[:1])
    for event in events[1:]:
        answers = {
            seat: next((c for c in choices if unordered(c) == unordered(event)), choices[-1])
            for seat, choices in asked_in(rules.game, play.hand).items()
        }
        played = play.hand.resolve(answers, Chance(""))
        if unordered(played) != unordered(event):
            return None
        play.apply(played)
    return play.events


def addresses(method, about, **ids):
    """Of each route that fits the pattern, with every value that `ids` lists for its parameters."""
    found = []
    for rule in RULES:
        names = re.findall(r"<(\w+)>", rule.route)
        is_wanted = re.search(about, rule.route) and not _APART.search(rule.route)
        if rule.method == method and is_wanted and ids.keys() >= {*names}:
            filled = [rule.route]
            for name in names:
                filled = [each.replace(f"<{name}>", str(v)) for each in filled for v in ids[name]]
            found += filled
    return found


def received(response):
    """Its status, headers and body; of a stream, the event that says what stands now."""
    assert response.status_code < 500
    if response.get("Content-Type") == "text/event-stream":
        text = asyncio.run(_first_event(response.chunks))
    else:
        text = text_in(response)
    return _ONCE.sub("…", f"{response.status_code} {text}")


async def _first_event(chunks):
    first = await anext(chunks)
    await chunks.aclose()
    return first.decode()


def differences(one, other):
    """Of two worlds' answers by request: where each pair first differs."""
    assert one.keys() == other.keys()
    found = {}
    for request in one:
        ours, theirs = (_VERSION.sub("…", each[request]) for each in (one, other))
        if ours != theirs:
            at = next(n for n in count() if ours[n : n + 1] != theirs[n : n + 1])
            found[request] = [text[max(at - 60, 0) : at + 60] for text in (ours, theirs)]
    return found
