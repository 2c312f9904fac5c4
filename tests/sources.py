import shutil

from paiju.config.paths import PACKAGES
from tests.services import ROOT


def fresh_source(folder):
    """The tree as a clone has it: with no compiled translations."""
    for name in (*PACKAGES, "docs", "tools"):
        skip = shutil.ignore_patterns("*.mo", "__pycache__")
        shutil.copytree(ROOT / name, folder / name, ignore=skip)
    for name in ("pyproject.toml", "constraints.txt", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder
