"""The manual names only files and modules that exist."""

import re

import pytest

from paiju.config.paths import PACKAGES, ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "deploy" / "README.md"]
TOP = "|".join((*PACKAGES, "tests", "tools", "benchmarks"))


def exists(name):
    if "/" in name:
        return (ROOT / name).exists()
    module, _, last = name.replace(".", "/").rpartition("/")
    if (ROOT / module / last).is_dir() or (ROOT / module / f"{last}.py").exists():
        return True
    source = ROOT / f"{module}.py"
    return source.exists() and re.search(rf"\b{last}\b", source.read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_names_what_exists(page):
    text = page.read_text("utf-8")
    # Not the files of a data folder or a server, such as paiju.sqlite3.
    names = re.findall(rf"`((?:{TOP})(?:/[\w./-]+|\.(?!sqlite3|env|exe|requests)[\w.]+))`", text)
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text)

    assert [name for name in names if not exists(name)] == []
    assert [link for link in links if not (page.parent / link).exists()] == []
