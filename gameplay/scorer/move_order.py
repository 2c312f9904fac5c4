"""A game's order of turns as a table, which the page's script looks moves up in."""

from dataclasses import asdict
from typing import Any

from gameplay.rules.protocol import Rules
from gameplay.rules.turn_order import Ending, Step


def move_order_of(rules: Rules) -> dict[str, Any]:
    """Each state is an ending, or has `to`: the number of the state that each step leads to."""
    order = rules.game.turn_order(rules.options, rules.seats)
    numbers, found = {order.start: 0}, [order.start]
    states: list[dict[str, Any]] = []
    for state in found:
        if isinstance(state, Ending):
            states.append(asdict(state))
            continue
        steps = list(order.steps(state))
        for step in steps:
            if numbers.setdefault(step.then, len(found)) == len(found):
                found.append(step.then)
        needs = {"needs": steps[0].needs} if steps[0].needs else {}
        states.append({"to": {_name(step): numbers[step.then] for step in steps}, **needs})
    return {"states": states, "stock": order.stock and order.stock._asdict()}


def _name(step: Step) -> str:
    """Such as "draw,1,", "fold,2,#3" for three cards, and "roll,0,124" for those very dice."""
    cards = f"#{step.cards}" if isinstance(step.cards, int) else step.cards or ""
    return f"{step.type},{'' if step.seat is None else step.seat},{cards}"
