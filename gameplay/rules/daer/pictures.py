"""The cards as they look: long and narrow, with the character at both ends."""

from gameplay.rules.daer.cards import KIND, is_big, is_red
from gameplay.rules.protocol import CardSize

CARD_SIZE = CardSize(width=40, height=104, head=44)

_FONTS = "KaiTi, STKaiti, 'Kaiti SC', 'AR PL UKai CN', 'Noto Serif CJK SC', 'Songti SC', serif"
_CARD = '<rect x=".75" y=".75" width="38.5" height="102.5" rx="6" fill="{}" stroke="#5c5142"/>'


def picture(card: str | None) -> str:
    if card is None:
        return (
            f"{_CARD.format('#2f5d50')}"
            '<g fill="none" stroke="#cfe0d2"><rect x="5.5" y="5.5" width="29" height="93" rx="3"/>'
            '<path d="M20 34 29 52 20 70 11 52Z M20 44 24 52 20 60 16 52Z"/></g>'
        )
    kind = KIND[card]
    ink = "#b91d12" if is_red(kind) else "#1c1814"
    glyph = (
        f'<text x="20" y="33" text-anchor="middle" font-size="{33 if is_big(kind) else 31}" '
        f'font-weight="700" font-family="{_FONTS}" fill="{ink}">{card}</text>'
    )
    # Red cards also carry a dot, for those who can't tell the inks apart.
    dot = f'<circle cx="20" cy="52" r="3.5" fill="{ink}"/>' if is_red(kind) else ""
    return f'{_CARD.format("#fffdf6")}{glyph}{dot}<g transform="rotate(180 20 52)">{glyph}</g>'
