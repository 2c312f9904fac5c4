"""What every picture has: a vermilion head with the title, paper below it, and a foot."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from frame.line_breaks import width_of
from frame.qr_codes import is_on_local_network, qr_image
from frame.sharing.canvas import (
    BRASS,
    FADED,
    GOLD,
    INK,
    LEADING,
    MIDDLE,
    PAPER,
    SHEET,
    VERMILION,
    WIDTH,
    Canvas,
    Picture,
    Type,
    box,
    fit,
)

MARGIN = 72
ROOM = WIDTH - 2 * MARGIN
_BORDER = 28
_LOGO_HEIGHT, _LOGO_WIDTH = 130, 420


class Image(NamedTuple):
    """At an address of this site."""

    url: str
    width: int
    height: int


class Letterhead(NamedTuple):
    """Whose picture it is."""

    title: str
    # Short lines at the foot, such as the date and the place.
    notes: Sequence[str] = ()
    logo: Image | None = None
    # Where its QR code leads. Without it there is none.
    link: str = ""
    invented: bool = False


class Sheet(Canvas):
    """It is filled from the top down, and `y` is how far."""

    def __init__(self, head: Letterhead, title_size: int = 66, more_red: int = 0) -> None:
        """`more_red` leaves room in the head, under the title."""
        super().__init__()
        self.head, self.y = head, 76.0
        if head.logo:
            self._logo(head.logo)
        self.write(head.title, Type(title_size, SHEET, "serif"), lines=3, room=ROOM - 40)
        self._red_to = self.y + 48 + more_red
        self.y += 48

    def write(self, text: str, style: Type, lines: int = 1, room: float = ROOM) -> None:
        """In the middle, taking no more height than it needs."""
        most = lines * style.size * LEADING
        size, broken = fit(text, room, most, style.size)
        height = len(broken) * size * LEADING
        self.text(text, MIDDLE, self.y + height / 2, room, style, most)
        self.y += height

    def subject(self, text: str, provisional: bool = False) -> None:
        """What the picture shows, between two ornaments."""
        self.y += 44
        reach, y = min(width_of(text) * 54, ROOM - 240) / 2 + 36, self.y + 54 * LEADING / 2
        for side in (-1, 1):
            self.path(
                f"M{MIDDLE + side * reach:g} {y:g}l{side * 9} -9 {side * 9} 9 {-side * 9} 9z", BRASS
            )
            self.path(f"M{MIDDLE + side * (reach + 28):g} {y:g}h{side * 60}", stroke=BRASS)
        self.text(text, MIDDLE, y, ROOM - 240, Type(54, INK, "serif"))
        self.y += 54 * LEADING + 18
        if provisional:
            self.labels([_("Provisional results")], filled=False)
        self.y += 14

    def labels(self, texts: Sequence[str], filled: bool = True) -> None:
        """Side by side, in as many rows as they need."""
        size, height, gap = (42, 76, 18) if filled else (32, 56, 18)
        widths = [min(width_of(text) * size + 60, ROOM) for text in texts]
        for row in in_rows(widths, gap):
            x = MIDDLE - (sum(widths[n] + gap for n in row) - gap) / 2
            for n in row:
                outline = box(x, self.y, widths[n], height, 8)
                self.path(outline, VERMILION if filled else "", VERMILION, 3)
                style = Type(size, SHEET if filled else VERMILION, "bold")
                self.text(texts[n], x + widths[n] / 2, self.y + height / 2, widths[n] - 30, style)
                x += widths[n] + gap
            self.y += height + gap

    def code(self, x: float, side: int) -> None:
        """The QR code, with its top at `y`."""
        source, drawn = qr_image(self.head.link, side)
        self.path(box(x - 6, self.y - 6, side + 12, side + 12, 10), "#fff", BRASS)
        inset = (side - drawn) // 2
        self.image(source, round(x) + inset, round(self.y) + inset, drawn, drawn)

    def invitation(self, text: str) -> list[str]:
        """What to say beside the QR code."""
        is_local = is_on_local_network(self.head.link)
        return [text, *([_("Join the hall's Wi-Fi first.")] if is_local else [])]

    def finish(self, subject: str, invitation: str = "") -> Picture:
        """With `invitation`, the foot has the QR code."""
        self.y += 36
        notes = [*self.head.notes, *([_("A demo, with invented people")] * self.head.invented)]
        if invitation and self.head.link:
            self._foot_with_code(self.invitation(invitation), notes)
        else:
            for note in notes:
                self.write(note, Type(30, FADED), lines=2)
                self.y += 8
        height = round(self.y) + 76
        shapes = [*self._background(height), *self.shapes]
        return Picture(f"{self.head.title} {subject}", WIDTH, height, shapes)

    def _logo(self, logo: Image) -> None:
        """On white, since it may be red itself."""
        scale = min(_LOGO_HEIGHT / logo.height, _LOGO_WIDTH / logo.width)
        width, height = logo.width * scale, logo.height * scale
        x = MIDDLE - width / 2
        self.path(box(x - 12, self.y, width + 24, height + 24, 16), "#fff", GOLD, 3)
        self.image(logo.url, x, self.y + 12, width, height)
        self.y += height + 52

    def _foot_with_code(self, invitation: Sequence[str], notes: Sequence[str]) -> None:
        side, pitch = 232, 44
        self.code(WIDTH - MARGIN - side - 6, side)
        lines = [(invitation[0], Type(34, VERMILION, "bold", "left"))]
        lines += [(each, Type(28, FADED, align="left")) for each in (*invitation[1:], *notes)]
        height = max(side, pitch * len(lines))
        y = self.y + (height - pitch * (len(lines) - 1)) / 2
        for number, (text, style) in enumerate(lines):
            self.text(text, MARGIN + 8, y + number * pitch, ROOM - side - 48, style, pitch + 4)
        self.y += height

    def _background(self, height: int) -> list[dict[str, object]]:
        back, red, near, far = Canvas(), self._red_to, _BORDER, WIDTH - _BORDER
        back.path(box(0, 0, WIDTH, height), PAPER)
        back.path(box(0, 0, WIDTH, red), VERMILION)
        back.path(box(0, red, WIDTH, 8), BRASS)
        for colour, edge, down, end in ((GOLD, near, 1, red), (BRASS, height - near, -1, red + 8)):
            back.path(f"M{near + 44} {edge}H{far - 44}", stroke=colour, line=3)
            for x, inward in ((near, 1), (far, -1)):
                back.path(_fret(x, edge, inward, down, end), stroke=colour, line=3)
        return back.shapes


def in_rows(widths: Sequence[float], gap: float, room: float = ROOM) -> list[range]:
    """Which of these go in each row: the fewest rows, with about as many in each."""
    for each_row in range(len(widths), 0, -1):
        count = -(-len(widths) // each_row)
        ends = [-(-len(widths) * n // count) for n in range(count + 1)]
        rows = list(map(range, ends, ends[1:]))
        if each_row == 1 or all(sum(widths[n] + gap for n in row) - gap <= room for row in rows):
            return rows
    return []


def _fret(x: float, y: float, across: int, down: int, end: float) -> str:
    """A corner of the border in the key pattern, and its side as far as `end`."""
    turns = [(44, 0), (30, 0), (30, 30), (0, 30)]
    knot = [(44, 0), (44, 15), (0, 15), (0, 0), (15, 0), (15, 44), (0, 44)]

    def through(points: Sequence[tuple[int, int]]) -> str:
        return "M" + "L".join(f"{x + across * a:g} {y + down * d:g}" for a, d in points)

    return f"{through(turns)}V{end:g}{through(knot)}"
