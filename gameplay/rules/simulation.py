"""Hands played by a game's bots."""

from collections.abc import Iterator, Sequence

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.events import CARD, SEAT
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import UNSEEN, Bot, Event, Rules, Succession
from gameplay.rules.replay import replay_events

MOST_HANDS = 10_000


def simulate(rules: Rules, hands: int, seed: str, bots: Sequence[Bot] = ()) -> Iterator[Event]:
    for hand in simulate_hands(rules, hands, seed, bots):
        yield from hand


def simulate_hands(
    rules: Rules, hands: int, seed: str, bots: Sequence[Bot] = ()
) -> Iterator[list[Event]]:
    """`bots` has one for each seat. Without it they are all `simple`."""
    chance = Chance(seed)
    dealer, carry = Succession(None, {})
    for _ in range(hands):
        if dealer is None:
            dealer = chance.below(rules.seats)
        deal = rules.game.shuffle(rules.options, rules.seats, dealer, chance)
        play = play_out(HandInPlay(rules, [{**deal, "carry": carry}]), chance, bots)
        yield [deal, *play.events[1:]]
        dealer, carry = play.hand.succession()


def play_out(play: HandInPlay, chance: Chance, bots: Sequence[Bot] = ()) -> HandInPlay:
    while not play.hand.over:
        play.apply(next_event(play, chance, bots))
    return play


def next_event(play: HandInPlay, chance: Chance, bots: Sequence[Bot] = ()) -> Event:
    answers = {}
    for seat in play.hand.to_act():
        choices = play.hand.choices(seat)
        bot = bots[seat] if bots else play.rules.game.simple_choice
        answers[seat] = bot(play.observe(seat), chance) if len(choices) > 1 else choices[0]
    return play.hand.resolve(answers, chance)


def as_observed(rules: Rules, events: Sequence[Event]) -> list[Event]:
    """One known hand as a scorer would record it: only face-up cards, and reveals at the end."""
    face_down: list[list[str]] = [[] for _ in range(rules.seats)]
    seen = []
    for event in events:
        move = {key: value for key, value in event.items() if key not in ("hands", "stock")}
        for key in rules.game.events[event["type"]].keys:
            if key.shape in ("covered_card", "covered_cards"):
                cards = rules.game.split(event[key.name])
                face_down[event["seat"]] += cards
                move[key.name] = " ".join(UNSEEN * len(cards))
        seen.append(move)
    table = replay_events(rules, events).hands[0].view(range(rules.seats))
    reveals = [
        {"type": "reveal", "seat": seat, "cards": view.concealed}
        | ({"face_down": " ".join(face_down[seat])} if face_down[seat] else {})
        for seat, view in enumerate(table.seats)
        if view.concealed is not None
    ]
    return [*seen, *reveals]


def with_a_slip(rules: Rules, events: Sequence[Event], seed: str) -> list[Event]:
    """One known hand, in which a bot fouls as late as it can and the rest play on."""
    chance = Chance(seed)
    slips = [
        {"type": name, "seat": seat, "card": card}
        for name, kind in rules.game.events.items()
        if kind.keys == (SEAT, CARD)
        for seat in range(rules.seats)
        for card in rules.game.kinds
    ]
    for length in range(len(events) - 1, 0, -1):
        for slip in chance.shuffled(slips):
            try:
                play = HandInPlay(rules, [*events[:length], slip])
            except Refused:
                continue
            if play.hand.verdict().fouls:
                return play_out(play, chance).events
    return list(events)
