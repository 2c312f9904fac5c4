"""Repeating an online match's deals from their secrets, those of void hands too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from frame.phrases import Phrase, phrase
from gameplay import events
from gameplay.bots.positions import RULINGS
from gameplay.rules.fair_deals import FairShuffle, commitment_to
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.registry import PLAYABLE, rules_for
from ledger.events import Recorded


@dataclass
class _Commitment:
    hash: str
    hand: UUID | None = None
    contributions: Sequence[str] = ()
    # The deal, and each time that the hand was dealt again, by the event's number.
    deals: dict[int, Event] = field(default_factory=dict)


def unproven_deals(recorded: Sequence[Recorded]) -> Iterator[tuple[int, Phrase]]:
    """Each event that a fair deal could not have given, with why."""
    opened = recorded[0].fact
    assert isinstance(opened, events.MatchOpened)
    if not opened.online and not any(isinstance(e.fact, events.DealCommitted) for e in recorded):
        return
    rules = rules_for(opened.game, opened.options, len(opened.seats))
    bots = opened.online.bots if opened.online else ()
    current, has_ended, committed = None, False, set()
    for seq, fact, *_ in recorded:
        match fact:
            case events.DealCommitted(commitment):
                if current:
                    yield seq, _unrevealed()
                if commitment in committed:
                    yield seq, phrase("a secret that had been published was used again.")
                committed.add(commitment)
                current, has_ended = _Commitment(commitment), False
            case events.HandBegun(hand, move) | events.MoveMade(hand, move) if _deals(move):
                if current and not current.deals:
                    current.hand = hand
                if current and current.hand == hand:
                    current.deals[seq] = move
                else:
                    yield seq, _uncommitted()
            case events.MoveMade(hand, move) if move.get("type") not in RULINGS:
                if not current or current.hand != hand:
                    yield seq, phrase("a hand was played on after its secret was published.")
            case events.HandReplaced(_, move) if _deals(move):
                yield seq, _uncommitted()
            case events.DealSeeded(hand, contributions) if current and current.hand == hand:
                current.contributions = contributions
                if any(bot and own for bot, own in zip(bots, contributions, strict=False)):
                    yield seq, phrase("a bot has added to the shuffle.")
            case events.HandJudged(hand, outcome) if current and current.hand == hand:
                has_ended = outcome != "unfinished"
            case events.HandVoided(hand) if current and current.hand == hand:
                has_ended = True
            case events.MatchConfirmed() | events.MatchCancelled():
                has_ended = True
            case events.SecretRevealed(secret):
                if current and commitment_to(secret) == current.hash:
                    yield from _other_cards(rules, secret, current)
                else:
                    yield seq, phrase("the deal's secret is not the one that was committed to.")
                current = None
    if current and has_ended:
        yield recorded[-1].seq, _unrevealed()


def _deals(move: Event) -> bool:
    return move.get("type") == "deal" or "hands" in move or "stock" in move


def _other_cards(rules: Rules, secret: str, proof: _Commitment) -> Iterator[tuple[int, Phrase]]:
    game, options, seats = rules
    dealer = next(iter(proof.deals.values()), {}).get("dealer")
    can_repeat = game.id in PLAYABLE and dealer in range(seats)
    for number, (seq, deal) in enumerate(proof.deals.items()):
        if can_repeat and len(proof.contributions) == seats:
            shuffle = FairShuffle(secret, proof.contributions, number)
            again = game.shuffle(options, seats, int(dealer or 0), shuffle)
            if all(deal.get(key) == again[key] for key in again.keys() - {"type", "dealer"}):
                continue
        yield seq, phrase("the cards are not those that the deal's secret gives.")


def _uncommitted() -> Phrase:
    return phrase("the cards were dealt without a commitment.")


def _unrevealed() -> Phrase:
    return phrase("a deal's secret was never published.")
