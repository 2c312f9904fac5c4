"""The games' own drawings of their cards, laid on a picture."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from frame.sharing.canvas import WIDTH, Canvas
from gameplay.rules.protocol import UNSEEN, Game


def placed(game: Game, card: str, transform: str) -> str:
    return f'<g transform="{transform}">{game.picture(None if card == UNSEEN else card)}</g>'


def draw_cards(canvas: Canvas, cards: Iterable[str], top: float, height: float) -> None:
    """`cards` come from `placed`, and lie in this strip of the picture. Later ones are on top."""
    top, height = round(top), round(height)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 {top} {WIDTH} {height}"><style>{_brush()}</style>{"".join(cards)}</svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    canvas.image(source, 0, top, WIDTH, height)


@cache
def _brush() -> str:
    """An SVG that is shown as an image can load nothing, so its font is inside it."""
    font = b64encode(files("frame").joinpath("static/frame/brush.woff2").read_bytes()).decode()
    return (
        f"@font-face{{font-family:Brush;src:url(data:font/woff2;base64,{font})}}"
        ".brush{font-family:Brush;text-anchor:middle}"
    )
