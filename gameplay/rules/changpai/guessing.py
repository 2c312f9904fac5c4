"""Guessing the cards that one seat hasn't seen, so that the others have made no foul.

Cards enter a hand by stealing, so another seat's play is undone from its end. What it gave up goes
back into its hand, and each steal takes a card out. The cards that are never named were dealt.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gameplay.rules.chance import Chance
from gameplay.rules.changpai import play, turns
from gameplay.rules.changpai.cards import COPIES, KINDS, PARTNERS, in_order
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.table import SEATS, TableState
from gameplay.rules.protocol import UNSEEN, Event

_TRIES_A_SEAT = 60


class _Trail:
    """What one seat's play asks of its cards. The numbers are places among the hand's moves."""

    def __init__(self) -> None:
        self.moves: dict[int, Event] = {}
        # Before these it had laid every set and every fourth card.
        self.checks: set[int] = set()
        # Before these it held none of those kinds.
        self.lacked: defaultdict[int, set[str]] = defaultdict(set)
        # For each steal that a zhao followed, the kinds that it can have been.
        self.stolen: dict[int, Sequence[str]] = {}
        # By kind: the steal whose zhao still lifts its bar, and where the seat let it go by.
        self.lifted: dict[str, int] = {}
        self.let_go: defaultdict[str, list[int]] = defaultdict(list)


class _Guess(NamedTuple):
    # The cards of each move that hid them.
    named: dict[int, list[str]]
    dealt: Counter[str]
    # How many more cards it was dealt, and how many of those each kind can be.
    unnamed: int
    room: dict[str, int]
    spare: Counter[str]
    slips: int


def guess(rules: HouseRules, events: Sequence[Event], seat: int, chance: Chance) -> list[Event]:
    first = max(n for n, event in enumerate(events) if event["type"] in ("deal", "redeal"))
    deal, *moves = events[first:]
    table = TableState(rules, {**deal, "dealer": events[0]["dealer"]}, {})
    trails = _trails(table, moves)
    spare = Counter(KINDS * COPIES) - Counter(deal["hands"][seat].split())
    for move in moves:
        if move["type"] == "flip" or (move["type"], move.get("seat")) == ("steal", seat):
            spare[move["card"]] -= 1
        elif move.get("seat") != seat:
            spare.subtract(_given(move))
    guesses = {}
    for other in chance.shuffled(each for each in range(SEATS) if each != seat):
        tried = []
        for _ in range(_TRIES_A_SEAT):
            tried.append(_undone(trails[other], table.seats[other].count, spare, chance))
            if not tried[-1].slips:
                break
        guesses[other] = min(tried, key=lambda each: each.slips)
        spare = guesses[other].spare
    hands, pile = list(deal["hands"]), chance.shuffled(spare.elements())
    for other, guessed in guesses.items():
        hands[other] = " ".join(in_order(_dealt(guessed, pile)))
        for place, cards in guessed.named.items():
            key = "cards" if moves[place]["type"] == "lay" else "card"
            moves[place] = {**moves[place], key: " ".join(cards)}
    drawn = [move["card"] for move in moves if move["type"] in ("flip", "steal")]
    stock = " ".join([*drawn, *chance.shuffled(pile)])
    return [*events[:first], {**deal, "hands": hands, "stock": stock}, *moves]


def _trails(table: TableState, moves: Sequence[Event]) -> list[_Trail]:
    """It plays the moves on `table`."""
    trails = [_Trail() for _ in range(SEATS)]
    for place, move in enumerate(moves):
        kind, opening = move["type"], turns.yet_to_open(table) if table.phase == "opening" else []
        if table.offer:
            _note_answers(trails, table, move, place)
        play.apply(table, move, place)
        for seat in opening:
            if table.phase != "opening" or seat not in turns.yet_to_open(table):
                trails[seat].checks.add(place)
        if "seat" in move:
            trail = trails[move["seat"]]
            trail.moves[place] = move
            if kind == "discard":
                trail.checks.add(place)
            elif kind == "zhao":
                trail.stolen[place - 1] = (move["card"], *PARTNERS[move["card"]])
                trail.lifted[move["card"]] = place - 1
    return trails


def _note_answers(trails: Sequence[_Trail], table: TableState, move: Event, place: int) -> None:
    """A claim of a kind that went by before needs a zhao, or no means to have claimed it then."""
    assert table.offer
    card, kind = table.offer.card, move["type"]
    if kind in ("che", "chi"):
        trail = trails[move["seat"]]
        if card not in trail.lifted:
            for earlier in trail.let_go[card] if kind == "chi" else ():
                trail.lacked[earlier].update(PARTNERS[card])
        elif card in table.let_go:
            trail.stolen[trail.lifted[card]] = PARTNERS[card] if kind == "chi" else (card,)
    for eater in table.eaters(table.offer) if kind != "che" else ():
        if (kind, move.get("seat")) == ("chi", eater):
            break
        trails[eater].let_go[card].append(place)
    for trail in trails:
        trail.lifted.pop(card, None)


def _given(move: Event) -> list[str]:
    """The cards that a move shows to have left a hand."""
    if move["type"] == "chi":
        return [move["with"]]
    return [move.get("card", "")] * {"discard": 1, "che": 2}.get(move["type"], 0)


def _undone(trail: _Trail, unnamed: int, spare: Counter[str], chance: Chance) -> _Guess:
    spare, held = spare.copy(), Counter[str]()
    named = _laid_unseen(trail, spare, chance)
    room, slips = dict.fromkeys(KINDS, COPIES), sum(copies < 0 for copies in spare.values())
    for place in sorted({*trail.moves, *trail.checks, *trail.lacked}, reverse=True):
        move = trail.moves.get(place, {"type": None})
        threes, eaten = _on_the_table(trail, named, place)
        if move["type"] == "steal":
            zhao = trail.moves.get(place + 1, {"type": None})
            owed = {*threes, *eaten} - {zhao["card"] if zhao["type"] == "zhao" else None}
            kinds = [card for card in trail.stolen.get(place, KINDS) if card not in owed]
            known = [card for card in kinds for _ in range(held[card])]
            new = [card for card in kinds if unnamed and room[card] > 0 for _ in range(spare[card])]
            if unwanted := [card for card in known if held[card] > 2 or card in threes]:
                known, new = unwanted, []
            if not known and not new:
                slips += 1
                known, new = list(held.elements()), list(spare.elements())
            if new and chance.below(len(known) + unnamed) >= len(known):
                card = chance.pick(new)
                unnamed, spare[card], room[card] = unnamed - 1, spare[card] - 1, room[card] - 1
            else:
                held[card := chance.pick(known or KINDS)] -= 1
            named[place] = [card]
        else:
            held.update(named.get(place) or _given(move))
        if place in trail.checks:
            for card in KINDS:
                room[card] = min(room[card], (0 if card in threes else 2) - held[card])
        for card in trail.lacked.get(place, ()):
            room[card] = min(room[card], -held[card])
    return _Guess(named, held, unnamed, room, spare, slips + sum(r < 0 for r in room.values()))


def _laid_unseen(trail: _Trail, spare: Counter[str], chance: Chance) -> dict[int, list[str]]:
    """Names each set and fourth card, and takes them from `spare`."""
    named: dict[int, list[str]] = {}
    for place, move in trail.moves.items():
        if move["type"] == "lay":
            size = move["cards"].count(UNSEEN)
            kinds = [card for card in KINDS if spare[card] >= size]
            # A zhao may well have been for this set's third or fourth card.
            called = [card for each in trail.stolen.values() for card in each if card in kinds]
            likely = called if called and chance.below(2) else kinds
            named[place] = [chance.pick(likely or KINDS)] * size
        elif move["type"] == "hua":
            named[place] = [chance.pick(_on_the_table(trail, named, place)[0] or KINDS)]
        spare.subtract(named.get(place, ()))
    return named


def _on_the_table(
    trail: _Trail, named: dict[int, list[str]], before: int
) -> tuple[list[str], list[str]]:
    """The kinds of its sets of three, and those that it had eaten."""
    laid, eaten = Counter[str](), []
    for place, move in trail.moves.items():
        if place >= before:
            break
        if move["type"] == "chi":
            eaten.append(move["card"])
        elif move["type"] in ("che", "lay", "hua"):
            laid.update(named.get(place) or [move["card"]] * 3)
    return [card for card, copies in laid.items() if copies == 3], eaten


def _dealt(guessed: _Guess, pile: list[str]) -> list[str]:
    """Takes its unnamed cards from `pile`."""
    cards, room = list(guessed.dealt.elements()), guessed.room
    for _ in range(min(guessed.unnamed, len(pile))):
        card = next((card for card in pile if room[card] > 0), pile[0])
        pile.remove(card)
        room[card] -= 1
        cards.append(card)
    return cards
