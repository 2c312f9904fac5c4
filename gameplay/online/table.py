"""A table's play: from each answer, and from the passing of time, to the facts of its match."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, cast
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.fold import RecordedHand
from gameplay.matches.recording import Recorder
from gameplay.online.state import SeatState, ShownDeal, TableState
from gameplay.rules.chance import Chance
from gameplay.rules.decisions import asked_in, is_open_turn, offered, settled
from gameplay.rules.events import BY_BOT
from gameplay.rules.fair_deals import FairShuffle, commitment_to, next_shuffle
from gameplay.rules.observation import observation_of
from gameplay.rules.protocol import Choice, DealtHand, Event, Rules
from ledger.events import Fact

# Long enough to see each move.
BEAT_SECONDS = 1.0
# One offer in so many waits as if somebody were thinking, whether or not anybody can claim it.
DECOY_ONE_IN = 3
DECOY_SECONDS = (1.5, 5.0)
# The least time between a commitment and its deal, for the browsers to add to the shuffle.
BETWEEN_HANDS_SECONDS = 3.0
GREETING_SECONDS = 3.0
# It thinks so little that it is asked under the lock. It also plays for a seat that is away,
# so that nobody gains by leaving.
QUICK_BOT = "simple"


class TooLate(Refused):
    def __init__(self) -> None:
        super().__init__("too_late", phrase("The table has moved on, so nothing was done."))


class Surroundings(NamedTuple):
    """All that a table is given from outside."""

    now: float
    # What its deliberate pauses are multiplied by.
    pace: float
    new_secret: Callable[[], str]
    new_id: Callable[[], UUID]
    # Given the hands that have ended during this change, whether the match has had its last.
    is_finished: Callable[[int], bool]


class Table:
    """It changes `state`, and gathers `facts`, and in `late` what `hooks.Lateness` holds."""

    def __init__(
        self,
        rules: Rules,
        online: events.Online,
        state: TableState,
        hand: RecordedHand | None,
        around: Surroundings,
    ) -> None:
        self.rules, self.online, self.state, self.now = rules, online, state, around.now
        self.facts: list[Fact] = []
        self.late: dict[int, float | None] = {}
        self._hand, self._around, self._ended = hand, around, 0

    @property
    def due(self) -> float | None:
        """When the server must next look at it."""
        state = self.state
        if not state.is_running:
            return None
        if not state.hand:
            return state.not_before if self._is_ready else state.deadline
        seats = zip(state.seats, self.online.bots, strict=True)
        by_bot = [bool(bot or seat.away) for seat, bot in seats if seat.is_asked]
        return state.not_before if any(by_bot) or not by_bot else state.deadline

    def commit(self, seconds: int) -> None:
        """Draw the next deal's secret, and wait so long for the players to be ready."""
        state = self.state
        state.secret, state.hand, state.moves = self._around.new_secret(), None, 0
        for seat in state.seats:
            seat.ready, seat.contribution, seat.choices, seat.answered = False, "", [], False
            # Whoever came during the hand is waited for.
            seat.away = seat.seen_away = seat.away and (seat.dealt_in or not seat.arrived)
        state.not_before = self._clock + BETWEEN_HANDS_SECONDS * self._around.pace
        state.deadline = max(state.not_before, self._clock + seconds)
        self.facts.append(events.DealCommitted(commitment_to(state.secret)))

    def reveal(self) -> None:
        """From here on the deal is never played."""
        state = self.state
        self.facts.append(events.SecretRevealed(state.secret))
        if state.hand:
            state.last = ShownDeal(state.hand, state.secret, self._contributions)
        state.secret, state.hand = "", None
        for seat in state.seats:
            seat.choices, seat.answered = [], False

    def prepare(self, number: int, commitment: str, contribution: str, ready: bool) -> None:
        """A seat's first contribution stands. One that missed the deal only says it has come."""
        state, seat = self.state, self.state.seats[number]
        is_dealt = state.hand and seat.dealt_in
        if is_dealt or state.is_over or commitment != commitment_to(state.secret):
            raise TooLate
        if not state.hand:
            seat.contribution, seat.ready = seat.contribution or contribution, seat.ready or ready
            if ready or not seat.arrived:
                self.set_away(number, False)
            if ready and state.players_resume:
                self.resume()
        seat.arrived = True
        if number in state.absent and state.began is not None:
            state.absent.remove(number)
            self.late[number] = self._clock - state.began

    def answer(self, number: int, decision: str, move: Choice, by_bot: bool = False) -> None:
        state, seat = self.state, self.state.seats[number]
        if decision != state.decision or not seat.is_asked or not (seat.dealt_in or by_bot):
            raise TooLate
        if state.paused_at is not None:
            raise Refused("paused", phrase("The table is paused."))
        seat.choices, seat.answered = [offered(seat.choices, move)], True
        seat.by_bot = by_bot
        if not by_bot:
            self.set_away(number, False)
            if move and move["type"] in self.rules.game.moves_from_hand:
                state.not_before = self.now

    def set_away(self, number: int, away: bool) -> None:
        seat = self.state.seats[number]
        if self.state.hand and not seat.dealt_in:
            raise TooLate
        seat.away, seat.seen_away = away, away and (seat.seen_away or not self.state.hand)

    def greet(self, number: int, greeting: str) -> None:
        seat = self.state.seats[number]
        if 0 <= self.now - seat.greeted < GREETING_SECONDS:
            raise Refused("too_soon", phrase("Wait a moment before the next greeting."))
        seat.greeting, seat.greeted = greeting, self.now

    def vacate(self, number: int) -> None:
        """For whoever takes the seat next. They see nothing of a running hand: a bot plays it."""
        state, seat = self.state, self.state.seats[number]
        if state.hand:
            seat.arrived, seat.dealt_in, seat.away = False, False, True
            return
        state.seats[number] = SeatState(contribution=seat.contribution)
        wait = max(self.online.seconds, self.online.wait)
        state.deadline = max(state.deadline, self._clock + wait)

    def pause(self) -> None:
        if self.state.is_running:
            self.state.paused_at = self.now
            self.facts.append(events.TablePaused())

    def resume(self) -> None:
        if (since := self.state.paused_at) is not None:
            self.state.paused_at, self.state.players_resume = None, False
            self.give_time(since, self.online.seconds)
            self.facts.append(events.TableResumed())

    def give_time(self, stopped: float, least: float) -> None:
        """The clock goes on from where it `stopped`, with at least so many seconds."""
        state, before = self.state, self.state.deadline
        state.deadline = self.now + max(before - stopped, least)
        state.not_before = min(state.not_before, self.now + BETWEEN_HANDS_SECONDS)
        if state.began is not None:
            # Nobody grows later by the time that the table is given back.
            state.began += state.deadline - before

    def advance(self) -> None:
        """Do all that is due."""
        state = self.state
        while state.is_running and (self._play() if state.hand else self._deal()):
            pass

    def _deal(self) -> bool:
        state, (game, options, seats) = self.state, self.rules
        if self.now < (state.not_before if self._is_ready else state.deadline):
            return False
        if self._around.is_finished(self._ended):
            self.reveal()
            self._confirm()
            return False
        for seat in self._people:
            seat.dealt_in = seat.arrived
            seat.away = seat.seen_away = seat.away or not seat.arrived
        if state.began is None:
            self._note_absent()
        deal = game.shuffle(
            options, seats, state.dealer, FairShuffle(state.secret, self._contributions)
        )
        hand = self._record({**deal, "carry": state.carry})
        state.hand = hand.id
        self.facts.append(events.DealSeeded(hand.id, self._contributions))
        self._ask()
        return True

    def _note_absent(self) -> None:
        state = self.state
        state.began, seats = self.now, zip(state.seats, self.online.bots, strict=True)
        state.absent = [n for n, (seat, bot) in enumerate(seats) if not bot and not seat.arrived]

    def _confirm(self) -> None:
        self.late |= dict.fromkeys(self.state.absent)
        self.state.absent = []
        self.facts.append(events.MatchConfirmed())

    def _play(self) -> bool:
        state, may_go_on = self.state, self.now >= self.state.not_before
        for number, (seat, bot) in enumerate(zip(state.seats, self.online.bots, strict=True)):
            if not seat.is_asked or not may_go_on:
                continue
            is_late = self.now >= state.deadline
            seat.away = seat.away or (is_late and not bot)
            if is_late or seat.away or bot == QUICK_BOT:
                seen = observation_of(self.rules, self._running.moves, number)
                move = self.rules.game.simple_choice(seen, self._chance)
                self.answer(number, state.decision, move, by_bot=True)
        event = self._settle()
        if event is None or not may_go_on:
            return False
        if (mover := event.get("seat")) is not None and state.seats[mover].by_bot:
            seat = state.seats[mover]
            if seat.choices == [event]:
                event, seat.seen_away = {**event, BY_BOT: True}, seat.away
        self._record(event)
        if self._engine.over:
            self._end_hand()
        else:
            self._ask()
        return True

    def _settle(self) -> Event | None:
        seats = self.state.seats
        asked = {number: seat.choices for number, seat in enumerate(seats) if seat.choices}
        shuffle = next_shuffle(self.state.secret, self._contributions, self._running.moves)
        if event := settled(self._engine, asked, shuffle):
            for seat in seats:
                del seat.choices[:-1]
        return event

    def _ask(self) -> None:
        state, asked = self.state, asked_in(self.rules.game, self._engine)
        for number, seat in enumerate(state.seats):
            seat.choices, seat.answered, seat.by_bot = asked.get(number, []), False, False
        seconds = BEAT_SECONDS
        has_company = self.online.bots.count("") > 1
        if has_company and not is_open_turn(self.rules.game, asked):
            least, most = DECOY_SECONDS
            decoy = least + (most - least) * self._chance.below(1000) / 1000
            seconds = seconds if self._chance.below(DECOY_ONE_IN) else decoy
        state.moves = len(self._running.moves)
        state.not_before = self.now + seconds * self._around.pace
        state.deadline = max(state.not_before, self.now + self.online.seconds)

    def _end_hand(self) -> None:
        state, (dealer, carry) = self.state, self._engine.succession()
        state.dealer = (state.dealer + 1) % self.rules.seats if dealer is None else dealer
        state.carry = carry
        self._ended += 1
        self.reveal()
        if self._around.is_finished(self._ended):
            self._confirm()
        else:
            self.commit(self.online.seconds)

    def _record(self, move: Event) -> RecordedHand:
        recorder = self._recorder
        self._hand = recorder.play(move)
        self.facts += recorder.facts
        recorder.facts.clear()
        return self._hand

    @property
    def _clock(self) -> float:
        """The time, which stands still during a pause."""
        return self.now if self.state.paused_at is None else self.state.paused_at

    @property
    def _people(self) -> list[SeatState]:
        seats = zip(self.state.seats, self.online.bots, strict=True)
        return [seat for seat, bot in seats if not bot]

    @property
    def _is_ready(self) -> bool:
        return all(seat.ready or seat.away for seat in self._people)

    @property
    def _contributions(self) -> list[str]:
        return [seat.contribution for seat in self.state.seats]

    @property
    def _running(self) -> RecordedHand:
        assert self._hand
        return self._hand

    @property
    def _engine(self) -> DealtHand:
        if "_recorder" in vars(self):
            return cast(DealtHand, self._recorder.replay.hands[-1])
        return cast(DealtHand, self._running.played(self.rules).hand)

    @cached_property
    def _recorder(self) -> Recorder:
        """Made only when something is recorded, since it copies the engine."""
        return Recorder(self.rules, self._hand, self._around.new_id)

    @cached_property
    def _chance(self) -> Chance:
        return Chance(self._around.new_secret())


def thinking_bots(online: events.Online, state: TableState) -> dict[int, str]:
    """The level of each seat whose answer has to be thought out, away from the lock."""
    seats = enumerate(zip(state.seats, online.bots, strict=True))
    return {n: bot for n, (seat, bot) in seats if seat.is_asked and bot not in ("", QUICK_BOT)}
