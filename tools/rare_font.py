"""Cut out the rare Chinese characters that a phone may lack, for the pictures to share.

    python -m tools.rare_font NotoSansCJK-Bold.ttc

The whole font is Noto Sans CJK, under the SIL Open Font License. Debian's fonts-noto-cjk has it.
"""

import sys
from pathlib import Path

from fontTools import subset

FONT = Path(__file__).parents[1] / "frame/static/frame/rare.woff2"
# What came after GB 18030-2000, which every Chinese device has. sharing.css has the same ranges.
RANGES = "9FA6-9FFF,20000-3FFFF"
_SIMPLIFIED_CHINESE = 2


def main(whole_font: str) -> None:
    # Every name is kept, since the copyright and the licence are among them.
    options = ["--flavor=woff2", "--no-hinting", "--desubroutinize", "--layout-features="]
    options += ["--name-IDs=*", f"--font-number={_SIMPLIFIED_CHINESE}"]
    subset.main([whole_font, f"--unicodes={RANGES}", f"--output-file={FONT}", *options])


if __name__ == "__main__":
    main(sys.argv[1])
