"""The one drawing of a table, from any game's `TableView`.

It is made of pieces, one for each seat and one for the middle, so that a page can change them
one at a time. A move leaves most of them as they were, so each is drawn once and kept.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from gameplay.catalogue import chain
from gameplay.catalogue.kept_drawings import drawn_once
from gameplay.rules.protocol import Game, SeatView, TableView
from gameplay.rules.verdicts import Verdict

# With more at play they sit in two ranks, and none is drawn larger than the others.
_MOST_SIDES = 4
_LONGEST_SHORT_NAME = 11


class Score(NamedTuple):
    """A seat's running total, and what this hand has added to it."""

    total: int
    delta: int = 0


class Seating(NamedTuple):
    """Who sits where, as seen from one seat. Play passes to the right."""

    # The seat at each place: those at play, anticlockwise from the near side, then the others.
    seats: list[int]
    at_play: int

    @classmethod
    def of(cls, table: TableView, near: int | None = None) -> "Seating":
        count = len(table.seats)
        out = [seat for seat, view in enumerate(table.seats) if view.sits_out]
        if near is None or near in out:
            near = (out[0] + count // 2) % count if out else 0
        around = [(near + step) % count for step in range(count)]
        return cls([seat for seat in around if seat not in out] + out, count - len(out))

    def sides(self) -> dict[str, list[int]]:
        """The places along each side."""
        count = self.at_play
        places = list(range(count))
        if count > _MOST_SIDES:
            sides = {"right": places[: (count + 1) // 2], "left": places[(count + 1) // 2 :]}
        else:
            sides = {
                "near": places[:1],
                "right": [place for place in places[1:] if 2 * place < count],
                "far": [place for place in places if 2 * place == count],
                "left": [place for place in places if 2 * place > count],
            }
        sides["out"] = list(range(count, len(self.seats)))
        return {side: along for side, along in sides.items() if along}


def draw_table(
    game: Game,
    table: TableView,
    names: Sequence[str],
    *,
    near: int | None = None,
    acting: int | None = None,
    scores: Sequence[Score] = (),
    verdict: Verdict | None = None,
    wide: bool = False,
) -> SafeString:
    """`table` must hold only what the reader may see."""
    seating = Seating.of(table, near)
    slots = {
        f"place{place}": draw_seat(
            game, table.seats[seat], names[seat], seat == acting, scores[seat] if scores else None
        )
        for place, seat in enumerate(seating.seats)
    }
    slots["middle"] = draw_middle(game, table, names, verdict)
    return put_together(game, seating, slots, wide)


def put_together(
    game: Game, seating: Seating, slots: Mapping[str, str], wide: bool = False
) -> SafeString:
    """`slots` has a piece under "middle", and one under each of "place0", "place1" and so on."""
    size = game.card_size
    styles = {
        "crowded" if seating.at_play > _MOST_SIDES else f"for-{seating.at_play}": True,
        "in-columns": size.in_columns,
        "long-cards": size.head < size.height and not size.in_columns,
        "of-squares": size.width == size.height,
        "wide": wide,
    }
    style = " ".join(name for name, applies in styles.items() if applies)
    return format_html(_felt(style, seating.at_play, len(seating.seats)), **slots)


@lru_cache
def _felt(style: str, at_play: int, seats: int) -> str:
    """With a field to fill for each slot."""
    sides = Seating([0] * seats, at_play).sides()
    context = {
        "style": style,
        "sides": {
            side: [(f"place{place}", f"{{place{place}}}") for place in places]
            for side, places in sides.items()
        },
        "middle": "{middle}",
    }
    return render_to_string("catalogue/table/felt.html", context)


def draw_seat(
    game: Game, seat: SeatView, name: str, acting: bool = False, score: Score | None = None
) -> SafeString:
    """In three parts, of which a move seldom changes more than one."""

    def part(name: str, /, **shown: Any) -> SafeString:
        return draw_piece(f"catalogue/table/{name}.html", game, **shown)

    def draw() -> SafeString:
        held = game.arrange(seat.concealed) if seat.concealed else ()
        figure = sum(group.figure or 0 for group in (*held, *seat.laid))
        return format_html(
            '<section class="{}">{}{}{}</section>',
            "player acting" if acting else "player",
            part("nameplate", name=name, role=seat.role, figure=figure, score=score),
            part("in_play", held=held, concealed=seat.held, laid=seat.laid),
            part("asides", dead=seat.dead, waits=waits),
        )

    waits = game.spell(" ".join(wait.card for wait in seat.waiting)) if seat.waiting else ""
    shown = (seat.role, seat.held, seat.concealed, seat.laid, seat.dead, waits, name, acting, score)
    return drawn_once(game, ("seat", shown), draw)


def draw_middle(
    game: Game, table: TableView, names: Sequence[str], verdict: Verdict | None = None
) -> SafeString:
    return draw_piece(
        "catalogue/table/middle.html",
        game,
        table=table._replace(seats=()),
        chain=_wound(game, table.chain) if table.chain else None,
        names=short_names(names),
        outcome=verdict and (verdict.outcome, verdict.winner),
        patterns=verdict.score.explain().patterns if verdict and verdict.score else (),
    )


def draw_outlook(game: Game, table: TableView, names: Sequence[str]) -> SafeString:
    """What each seat waits for and has passed, which lies on no table."""
    seats = []
    for name, seat in zip(names, table.seats, strict=False):
        waits: dict[str, tuple[object, list[str]]] = {}
        for wait in seat.waiting:
            waits.setdefault(repr(wait.told), (wait.told, []))[1].append(wait.card)
        if waits or seat.passed:
            seats.append((name, seat.passed, list(waits.values())))
    return draw_piece("catalogue/table/outlook.html", game, seats=seats)


def short_names(names: Sequence[str]) -> list[str]:
    """For a sentence that has little room."""
    longest = _LONGEST_SHORT_NAME
    return [name if len(name) <= longest else Truncator(name).chars(longest) for name in names]


def draw_piece(template: str, game: Game, **shown: Any) -> SafeString:
    """`shown` must hold all that the template reads."""
    return drawn_once(
        game, (template, shown), lambda: render_to_string(template, {"game": game, **shown})
    )


def _wound(game: Game, tiles: Sequence[tuple[str, bool]]) -> dict[str, Any]:
    size = game.card_size
    width, length = size.width, size.height - size.foot
    laid = list(chain.wind(tiles, width, length))
    return {
        "tiles": [(each, game.kinds.index(each.tile)) for each in laid],
        "width": width,
        "length": length,
        "across": chain.span(width, length),
        "down": laid[-1].y + (width if laid[-1].angle % 180 else length) / 2,
    }
