"""A practice table's play: from one decision of its player to the next."""

from msgspec import Struct
from msgspec.structs import replace

from gameplay.bots.explaining import explain
from gameplay.bots.levels import bot_at
from gameplay.rules.chance import Chance
from gameplay.rules.decisions import asked_in, offered, settled
from gameplay.rules.events import BY_BOT
from gameplay.rules.fair_deals import FairShuffle, commitment_to, next_shuffle
from gameplay.rules.observation import HandInPlay, observation_of
from gameplay.rules.options import Options
from gameplay.rules.protocol import Advice, Choice, Event, Rules
from gameplay.rules.registry import rules_for

PLAYER = 0
FIRST_LEVEL = "simple"
_MOST_FIRST_DEALS = 100


class Setup(Struct, frozen=True):
    game: str
    options: Options
    seats: int
    level: str = FIRST_LEVEL

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options, self.seats)


class Table(Struct, frozen=True):
    """It always stands at a decision of the player's, or at the end of a hand."""

    setup: Setup
    # The hand's, from 1.
    number: int
    # With this hand's points, once it has ended.
    totals: list[int]
    # The hand's shuffles and its bots' choices follow from it.
    secret: str
    events: list[Event]
    # The hand before this one.
    previous: list[Event] = []
    # Empty once the hand has ended.
    choices: list[Choice] = []
    decisions_made: int = 0

    @property
    def key(self) -> str:
        """It names the hand, and tells nothing of its cards."""
        return commitment_to(self.secret)[:16]

    @property
    def decision(self) -> str:
        return f"{self.key}-{self.decisions_made}" if self.choices else ""

    def ended_hand(self, number: int) -> list[Event]:
        """Empty if it is still being played, or no longer kept."""
        ended = {self.number - 1: self.previous, self.number: [] if self.choices else self.events}
        return ended.get(number, [])


def first_hand(setup: Setup, secret: str) -> Table:
    """A newcomer begins by playing a card, so a deal that opens otherwise is passed over."""
    from_hand, quick = setup.rules.game.moves_from_hand, replace(setup, level=FIRST_LEVEL)
    for attempt in range(_MOST_FIRST_DEALS):
        dealt = _deal(Table(quick, 1, [0] * setup.seats, f"{secret}{attempt}", []), PLAYER, {})
        is_plain = all(move and move["type"] in from_hand for move in dealt.choices)
        if dealt.choices and is_plain and not any(BY_BOT in event for event in dealt.events):
            break
    return replace(dealt, setup=setup)


def next_hand(table: Table, secret: str) -> Table:
    dealer, carry = HandInPlay(table.setup.rules, table.events).hand.succession()
    if dealer is None:
        dealer = (table.events[0]["dealer"] + 1) % table.setup.seats
    following = Table(table.setup, table.number + 1, table.totals, secret, [], table.events)
    return _deal(following, dealer, carry)


def answer(table: Table, move: Choice) -> Table:
    own = offered(table.choices, move)
    return _play_on(replace(table, decisions_made=table.decisions_made + 1), [own])


def hint(table: Table) -> Advice:
    """From what the player sees, and the same however often it is asked."""
    seen = observation_of(table.setup.rules, table.events, PLAYER)
    return explain(seen, "strong", Chance(""))[0]


def _deal(table: Table, dealer: int, carry: dict[str, object]) -> Table:
    game, options, seats = table.setup.rules
    deal = game.shuffle(options, seats, dealer, FairShuffle(table.secret, ()))
    return _play_on(replace(table, events=[{**deal, "carry": carry}]), [])


def _play_on(table: Table, answered: list[Choice]) -> Table:
    play = HandInPlay(table.setup.rules, table.events)
    while not play.hand.over:
        asked = asked_in(play.rules.game, play.hand) | ({PLAYER: answered} if answered else {})
        chosen = {
            seat: [_choice_of_bot(table, play, seat)]
            for seat, choices in asked.items()
            if seat != PLAYER and len(choices) > 1
        }
        shuffle = next_shuffle(table.secret, (), play.events)
        event = settled(play.hand, asked | chosen, shuffle)
        if event is None:
            return replace(table, events=play.events, choices=asked[PLAYER])
        play.apply({**event, BY_BOT: True} if [event] in chosen.values() else event)
        answered = []
    totals = [sum(each) for each in zip(table.totals, play.hand.verdict().deltas, strict=True)]
    return replace(table, events=play.events, choices=[], totals=totals)


def _choice_of_bot(table: Table, play: HandInPlay, seat: int) -> Choice:
    """Seeded, so that its answer to an offer needs no storing while the player thinks."""
    chance = Chance(f"{table.secret} {len(play.events)} {seat}")
    return bot_at(table.setup.level)(play.observe(seat), chance)
