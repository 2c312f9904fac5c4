"""WeChat may bring Chromium 86, and Safari has ways of its own. The browser tests see neither."""

import re

import pytest

from paiju.config.paths import PACKAGES
from tests.services import ROOT

STYLES, SCRIPTS = (".css", ".html"), (".js", ".html")
AVOIDED = {
    # An unknown selector loses its whole rule, or throws in a script.
    "Write the selectors out": (r":(is|where|has)\(", (".css", ".js", ".html")),
    "Write top, right, bottom and left": (r"[{;\s]inset:", STYLES),
    "Too new a rule": (r"@(container|layer|scope)\b|^\s*&", (".css",)),
    "Too new a function": (
        r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|hasOwn|groupBy)\("
        r"|structuredClone\(|AbortSignal\.\w+\(|withResolvers\(",
        SCRIPTS,
    ),
    "Plain HTTP has none": (r"crypto\.(subtle\.|randomUUID\()", SCRIPTS),
    "frame/browsers.js holds back an input method's keys": (r"isComposing", SCRIPTS),
}


def files(*suffixes):
    found = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return [path for path in found if path.suffix in suffixes and path.name != "browsers.js"]


@pytest.mark.parametrize("advice", AVOIDED)
def test_no_page_uses_what_they_lack(advice):
    pattern, suffixes = AVOIDED[advice]

    assert len(files(*suffixes)) > 10
    assert [
        f"{path.relative_to(ROOT)}:{number}"
        for path in files(*suffixes)
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ] == []
