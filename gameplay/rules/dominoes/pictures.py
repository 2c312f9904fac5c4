"""The tiles as they look: bone on bamboo, with sunk red and black pips, and the name below."""

from gameplay.rules.dominoes.tiles import PRINTED
from gameplay.rules.pips.drawing import BLACK, pips_of
from gameplay.rules.protocol import CardSize

TILE_SIZE = CardSize(width=44, height=108, head=108, detailed=True, foot=18)

_BAMBOO = '<rect x=".75" y=".75" width="42.5" height="106.5" rx="6" fill="{}" stroke="#5c5142"/>'


def picture(tile: str | None) -> str:
    if tile is None:
        return (
            f"{_BAMBOO.format('#b98a45')}"
            '<path d="M11 7v94M18 5v98M26 5v98M33 7v94" stroke="#9c6f30" fill="none"/>'
            '<path d="M2 52q20 5 40 0" stroke="#7c5520" stroke-width="2" fill="none"/>'
        )
    pips = "".join(
        f'<circle cx="{22 + 10.5 * x:g}" cy="{24 + 42 * half + 12.5 * y:g}" '
        f'r="{8 if tile[half] == "1" else 5.4}" fill="{ink}"/>'
        for half, x, y, ink in pips_of(tile)
    )
    size = 16 if len(PRINTED[tile]) == 2 else 13.5
    return (
        f"{_BAMBOO.format('#e6cf9c')}"
        '<rect x="1.25" y="1.25" width="41.5" height="88" rx="5.5" fill="#fffdf4"/>'
        f'{pips}<text class="brush" x="22" y="103.5" font-size="{size}" '
        f'fill="{BLACK}">{PRINTED[tile]}</text>'
    )
