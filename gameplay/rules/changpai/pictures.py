"""The cards as they look: long and narrow, with the same oval pips at both ends."""

from gameplay.rules.changpai.cards import NAMES, RED
from gameplay.rules.pips import drawing
from gameplay.rules.protocol import CardSize

CARD_SIZE = CardSize(width=44, height=164, head=91, detailed=True)

_CARD = '<rect x=".75" y=".75" width="42.5" height="162.5" rx="7" fill="{}" stroke="#5c5142"/>'


def picture(card: str | None) -> str:
    if card is None:
        return (
            f"{_CARD.format('#6e2018')}"
            '<g fill="none" stroke="#e8c9a0"><rect x="5.5" y="5.5" width="33" height="153" rx="4"/>'
            '<path d="M22 22 32 42 22 62 12 42Z M22 102 32 122 22 142 12 122Z"/>'
            '<circle cx="22" cy="82" r="6"/></g>'
        )
    pips = "".join(
        f'<ellipse cx="{22 + 11.5 * x:g}" cy="{20 + 34 * half + 10.3 * y:g}" '
        f'{_size_of(card[half])} fill="{ink}"/>'
        for half, x, y, ink in drawing.pips_of(card)
    )
    # A red card's name is on a red band, since red or black decides its worth.
    band, ink = (drawing.RED, "#fff") if card in RED else ("#efe6cf", drawing.BLACK)
    return (
        f'{_CARD.format("#fffdf6")}{pips}<g transform="rotate(180 22 82)">{pips}</g>'
        f'<rect x="1.25" y="73" width="41.5" height="18" fill="{band}"/>'
        '<text x="22" y="87.5" text-anchor="middle" font-size="15" font-weight="700" '
        f'font-family="{drawing.FONTS}" fill="{ink}">{NAMES[card]}</text>'
    )


def _size_of(number: str) -> str:
    return 'rx="11" ry="8"' if number == "1" else 'rx="6.6" ry="4.5"'
