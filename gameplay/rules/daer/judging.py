"""The verdict on a hand, and who deals the next."""

from frame.phrases import Phrase, Who, phrase
from gameplay.rules.daer import payments
from gameplay.rules.daer.cards import NAMES, Pile
from gameplay.rules.daer.fouls import Conduct, find_fouls
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.table import Offer, TableState
from gameplay.rules.daer.winning import Claim, best_win, why_no_win
from gameplay.rules.verdicts import (
    Arrival,
    Foul,
    Outcome,
    Payment,
    Verdict,
    deltas_of,
    with_penalties,
)


def judge(table: TableState) -> Verdict:
    fouls = find_fouls(table)
    event, line = table.ending or ({"type": None}, 0)
    win, remark, offender = None, None, None
    if event["type"] == "win" and (held := table.held(event["seat"])) is not None:
        judged = judge_win(table, event["seat"], held, fouls)
        if isinstance(judged, Win):
            win = judged._replace(declared=event["declared"]) if "declared" in event else judged
        else:
            remark, offender = judged, event["seat"]
            fouls.append(Foul(line, event["seat"], "false_win"))
    listed = with_penalties(fouls, table.penalties)
    if table.penalties:
        offender = table.penalties[-1].seat

    def verdict(outcome: Outcome, winner: int | None, paid: tuple[Payment, ...]) -> Verdict:
        deltas = deltas_of(paid, len(table.seats))
        score = win if outcome == "win" else None
        return Verdict(outcome, deltas, winner, listed, paid, score, remark)

    playing, sitter = table.playing, table.sitter
    if offender is not None:
        return verdict("foul", None, payments.for_foul(table.rules, offender, playing, sitter))
    if win:
        offer = table.on_offer
        discarder = offer.seat if offer and not offer.drawn else None
        paid = payments.for_win(win, event["seat"], playing, sitter, discarder)
        remark = payments.explain_shares(win, sitter, discarder)
        self_drawn = offer is not None and offer.drawn and offer.seat == event["seat"]
        return verdict("win", event["seat"], paid)._replace(arrival=Arrival(self_drawn, discarder))
    if event["type"] == "win":
        return verdict("pending", event["seat"], ())
    if event["type"] == "exhausted":
        return verdict("exhausted", None, payments.for_exhaustion(playing, sitter))
    if event["type"] == "result":
        return Verdict("entered", tuple(event["deltas"]), event.get("winner"), listed)
    return verdict("unfinished", None, ())


def judge_win(table: TableState, seat: int, held: Pile, fouls: list[Foul]) -> Win | Phrase:
    """The seat's win as the table stands, or why it would be false."""
    claim = _claim(table, seat, held, table.on_offer)
    win = best_win(table.rules, claim)
    if win is None:
        return why_no_win(table.rules, claim)
    if any(foul.seat == seat for foul in fouls):
        return phrase("%(seat)s had fouled in this hand, and so could not win.", seat=Who(seat))
    if declined := declined_win(table, seat, held):
        return phrase(
            "%(seat)s had let the winning card %(card)s go, and had claimed no card since.",
            seat=Who(seat),
            card=NAMES[declined.card],
        )
    return win


def can_win(table: TableState, seat: int, held: Pile) -> bool:
    # Few cards win, so the search for fouls comes last.
    if not best_win(table.rules, _claim(table, seat, held, table.on_offer)):
        return False
    return isinstance(judge_win(table, seat, held, [*Conduct(table, seat).fouls()]), Win)


def declined_win(table: TableState, seat: int, held: Pile) -> Offer | None:
    """A winning card that the seat let go after its last claim. Its hand was then as it is now."""
    for offer in reversed(table.offers):
        if offer.taker == seat:
            break
        if offer.closed is None or (offer.seat == seat and not offer.drawn):
            continue
        if best_win(table.rules, _claim(table, seat, held, offer)):
            return offer
    return None


def next_dealer(table: TableState, verdict: Verdict) -> int | None:
    if verdict.outcome == "entered":
        return None
    following = (table.dealer + 1) % len(table.seats)
    if table.sitter is None:
        return following if verdict.winner is None else verdict.winner
    return table.dealer if verdict.winner in (None, table.dealer) else following


def _claim(table: TableState, seat: int, held: Pile, offer: Offer | None) -> Claim:
    laid = table.seats[seat].laid
    if offer is None:
        return Claim(held, laid, None, "deal", "tian")
    if offer.drawn:
        last = offer is table.offers[-1] and not table.draws_left
        source = "own_draw" if offer.seat == seat else "draw"
        return Claim(held, laid, offer.card, source, "haidi" if last else None)
    timing = None
    if offer is table.offers[0]:
        timing = "di"
    elif seat == table.dealer and offer is next(
        each for each in table.offers if not each.drawn and each.seat != seat
    ):
        timing = "huilong"
    return Claim(held, laid, offer.card, "discard", timing)
