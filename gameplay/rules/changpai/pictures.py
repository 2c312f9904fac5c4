"""The cards as they look: very long, with oval pips at both ends and a figure between them."""

from gameplay.rules.changpai.cards import PRINTED, RED
from gameplay.rules.pips import drawing
from gameplay.rules.protocol import CardSize

CARD_SIZE = CardSize(width=44, height=216, head=85, detailed=True)

_CARD = '<rect x=".6" y=".6" width="42.8" height="214.8" rx="8" fill="{}" stroke="{}"/>'
_LATTICE = " ".join(f"M22 {y} 34 {y + 12} 22 {y + 24} 10 {y + 12}Z" for y in range(12, 181, 24))
# An official in a winged hat and a robe, for the heroes that real packs have.
_FIGURE = (
    '<g stroke="#17130f" stroke-width=".9" stroke-linejoin="round">'
    '<rect x="4.5" y="86.5" width="35" height="43" fill="#f6ebcd"/>'
    '<path d="M18 103q-7 3-9 15l5 2-1 7h18l-1-7 5-2q-2-12-9-15Z" fill="{robe}"/>'
    '<path d="M18 103l4 7 4-7M14 120q8-9 16 0M22 116v11" fill="none" stroke="#f6ebcd"/>'
    '<circle cx="22" cy="99" r="4.6" fill="#fffaeb"/>'
    '<path d="M17.5 96.5q0-7 4.5-7t4.5 7ZM10 95.5h24M21 103l1 4 1-4Z" fill="#17130f"/></g>'
)


def picture(card: str | None) -> str:
    if card is None:
        return (
            f"{_CARD.format('#1d2b4a', '#0b1222')}"
            '<g fill="none" stroke="#c9b583"><rect x="5" y="5" width="34" height="206" rx="4"/>'
            f'<path d="{_LATTICE}"/></g>'
        )
    pips = "".join(
        f'<ellipse cx="{22 + 11.3 * x:g}" cy="{36 + 32 * half + 9.8 * y:g}" '
        f'{_size_of(card[half])} fill="{ink}"/>'
        for half, x, y, ink in drawing.pips_of(card)
    )
    # A red card's name is on a red band, since red or black decides its worth.
    is_red = card in RED
    band = f'<path d="M1 19V8.5q0-7.5 7.5-7.5h27q7.5 0 7.5 7.5V19Z" fill="{drawing.RED}"/>'
    end = (
        f'{band * is_red}<text class="brush" x="22" y="16" font-size="17" '
        f'fill="{"#fff" if is_red else drawing.BLACK}">{PRINTED[card]}</text>{pips}'
    )
    figure = _FIGURE.format(robe=drawing.RED if is_red else "#27463f")
    return (
        f"{_CARD.format('#fffaeb', '#7d6f57')}{end}{figure}"
        f'<g transform="rotate(180 22 108)">{end}</g>'
    )


def _size_of(number: str) -> str:
    return 'rx="13" ry="9"' if number == "1" else 'rx="7.2" ry="4.4"'
