"""Cut the brush font down to the characters that are printed on the cards.

    python -m tools.card_font MaShanZheng-Regular.ttf

The whole font is Ma Shan Zheng, under the SIL Open Font License. Google Fonts has it, and so does
npm's @fontsource/ma-shan-zheng, as ma-shan-zheng-chinese-simplified-400-normal.woff2.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

from fontTools import subset

from gameplay.rules.registry import GAMES

FONT = Path(__file__).parents[1] / "frame/static/frame/brush.woff2"


def printed_characters() -> set[str]:
    pictures = "".join(game.picture(card) for game in GAMES.values() for card in game.kinds)
    return set("".join(ElementTree.fromstring(f"<g>{pictures}</g>").itertext()))


def main(whole_font: str) -> None:
    text = "".join(sorted(printed_characters()))
    # Every name is kept, since the copyright and the licence are among them.
    options = ["--flavor=woff2", "--no-hinting", "--layout-features=", "--name-IDs=*"]
    subset.main([whole_font, f"--text={text}", f"--output-file={FONT}", *options])


if __name__ == "__main__":
    main(sys.argv[1])
