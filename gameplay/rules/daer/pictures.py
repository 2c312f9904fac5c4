"""The cards as they look: long and narrow, with a brush character at both ends."""

from gameplay.rules.daer.cards import KIND, RANKS, is_big, is_red
from gameplay.rules.protocol import CardSize

CARD_SIZE = CardSize(width=40, height=148, head=41, in_columns=True)

_CARD = '<rect x=".6" y=".6" width="38.8" height="146.8" rx="6" fill="{}" stroke="{}"/>'
_LATTICE = " ".join(f"M20 {y} 31 {y + 12} 20 {y + 24} 9 {y + 12}Z" for y in range(14, 111, 24))


def picture(card: str | None) -> str:
    if card is None:
        return (
            f"{_CARD.format('#8c1f16', '#3d0d08')}"
            '<g fill="none" stroke="#edc98a"><rect x="5" y="5" width="30" height="138" rx="3"/>'
            f'<path d="{_LATTICE}"/></g>'
        )
    red = is_red(KIND[card])
    ink = "#c4170c" if red else "#17130f"
    # The stroke gives the brush the weight of a printed card's.
    end = f'<text x="20" y="33.5" font-size="37" stroke="{ink}" stroke-width=".7">{card}</text>'
    # Red cards also carry a dot, for those who can't tell the inks apart.
    end += '<circle cx="34" cy="6" r="2.3"/>' * red
    return (
        f'{_CARD.format("#fffaeb", "#7d6f57")}<g class="brush" fill="{ink}">{end}'
        f'<g transform="rotate(180 20 74)">{end}</g></g>'
        f'<path d="M20 67 24.5 74 20 81 15.5 74Z" fill="none" stroke="{ink}" opacity=".35"/>'
    )


def corner_index(card: str) -> str:
    """Its number: dark on light for a small card, and light on dark for a big one."""
    number = KIND[card] % RANKS + 1
    ground, ink = ("#1b3f8f", "#fff") if is_big(KIND[card]) else ("#fff", "#1b3f8f")
    width = 22 if number == RANKS else 15
    return (
        f'<rect x=".6" y=".6" width="{width}" height="17" rx="4" fill="{ground}" stroke="#1b3f8f"/>'
        f'<text x="{width / 2 + 0.6}" y="15" font-family="sans-serif" font-size="16" '
        f'font-weight="700" text-anchor="middle" fill="{ink}">{number}</text>'
    )
