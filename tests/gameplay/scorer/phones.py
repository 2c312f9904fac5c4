"""The scorer's page as its script uses it."""

from gameplay.links.commands import table_paths
from gameplay.scorer.forms import as_fields
from ledger.store import SYSTEM, new_key


def link_of(match):
    return table_paths(SYSTEM, [match])[match.stream]


def tap(move=None, /, **fields):
    """From a record event, or from a type and the fields of its form."""
    kind, given = (move, {}) if isinstance(move, str) else (move["type"], as_fields(move))
    return {
        "key": new_key(),
        "type": kind,
        "fields": given | {k: str(v) for k, v in fields.items()},
    }


def winning_fields(shown):
    """What the form for a winning hand would hold."""
    by_seat = {name: shown[name] for name in ("stacks", "fours", "folded") if name in shown}
    fields = as_fields({name: value for name, value in shown.items() if name not in by_seat})
    for name, values in by_seat.items():
        fields |= {f"{name}{seat}": str(value) for seat, value in enumerate(values) if value}
    return fields


def winning_hand(shown):
    return tap("winning_hand", **winning_fields(shown))


class Phone:
    def __init__(self, client, page):
        self.client, self.address = client, f"{page}taps/"
        self.look()

    def look(self):
        self.state = self.client.get(self.address).json()["state"]
        return self.state

    def post(self, *taps, **more):
        body = {"position": self.state["position"], "taps": taps, **more}
        return self.client.post(self.address, body, content_type="application/json")

    def send(self, *taps, **more):
        answer = self.post(*taps, **more).json()
        self.state = answer["state"]
        return answer

    def play(self, *moves):
        answer = self.send(*map(tap, moves))
        assert (answer["saved"], answer["refusal"]) == (len(moves), "")
        return self.state
