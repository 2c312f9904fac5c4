"""What lies on the table at the end of a hand that the engine has played, as a form takes it."""


def daer(hand, verdict):
    table = hand.table
    if verdict.winner is None:
        return {"dealer": table.dealer}
    seat, offer = hand.view(range(8)).seats[verdict.winner], table.on_offer
    shown = {"dealer": table.dealer, "winner": verdict.winner, "hand": seat.concealed}
    for column in table.seats[verdict.winner].laid:
        if column.kind in ("peng", "zhao", "long"):
            shown[column.kind] = shown.get(column.kind, "") + column.cards[0]
        else:
            shown.setdefault("chi", []).append(column.cards)
    if offer is None:
        return shown
    shown["card"] = hand.view(()).middle[0].cards
    if offer.drawn:
        source = "own_draw" if offer.seat == verdict.winner else "draw"
        return shown | {"arrival": source + " haidi" * (not table.draws_left)}
    others = [each for each in table.offers if not each.drawn and each.seat != table.dealer]
    timing = " di" if offer is table.offers[0] else ""
    if not timing and verdict.winner == table.dealer and offer is others[0]:
        timing = " huilong" * (table.rules.scoring == "mingtang")
    return shown | {"arrival": "discard" + timing, "discarder": offer.seat}


def changpai(hand, verdict):
    table = hand.table
    if verdict.winner is None:
        return {"dealer": table.dealer}
    seat, offer = table.seats[verdict.winner], table.offer
    return {
        "dealer": table.dealer,
        "dang": table.dang,
        "winner": verdict.winner,
        "hand": " ".join([*seat.sure, *([offer.card] if offer else [])]),
        "eaten": [" ".join(meld) for meld in seat.melds() if len(meld) == 2] or None,
        "sets": " ".join(card for meld in seat.melds() if len(meld) > 2 for card in meld),
        "discarder": offer.seat if offer and not offer.flipped else None,
    }


def jielong(hand, verdict):
    return {"dealer": hand.dealer, "folded": [" ".join(tiles) for tiles in verdict.score.tiles]}


def tricks(hand, verdict):
    *earlier, last = hand.taken
    supreme = [t.best.seat for t in earlier if t.best.combination.form == "supreme"]
    caught = (last.lead.combination.tiles, last.best.combination.tiles) == (("12",), ("24",))
    return {
        "dealer": hand.dealer,
        "winner": hand.winner,
        "last": " ".join(last.best.combination.tiles),
        "stacks": hand.stacks,
        "supreme": supreme[0] if supreme else None,
        "fours": [
            sum(t.size == 4 and t.best.seat == s for t in earlier) for s in range(hand.seats)
        ],
        "caught": last.lead.seat if caught else None,
    }


def at_the_end(rules, hand):
    readers = {"daer": daer, "changpai": changpai, "jielong": jielong}
    shown = readers.get(rules.game.id, tricks)(hand, hand.verdict())
    return {name: value for name, value in shown.items() if value is not None}
