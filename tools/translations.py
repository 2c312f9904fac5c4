"""Bring the Chinese catalogues up to date with the source, or with --check, say if they are not.

It needs gettext's xgettext, and works on a copy, so a check changes nothing.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

from paiju.config.paths import PACKAGES, ROOT, feature_folders

CATALOGUE = Path("zh_Hans/LC_MESSAGES/django.po")
METADATA = {
    "Language": "zh_Hans",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=1; plural=0;",
}
# Words in a template that are the same in every language.
UNTRANSLATED = {"English"}


class Extract(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase"]


def messages_in_source() -> dict[Path, list[str]]:
    """By locale folder. A message that several packages use belongs to the lowest."""
    settings.configure(USE_I18N=True)
    django.setup()
    found: dict[Path, list[str]] = {}
    taken: set[str] = set()
    with tempfile.TemporaryDirectory() as scratch:
        for package in PACKAGES:
            skip = shutil.ignore_patterns("*.po", "*.mo", "__pycache__")
            shutil.copytree(ROOT / package, Path(scratch, package), ignore=skip)
        with chdir(scratch):
            call_command(Extract(), locale=["zh_Hans"], verbosity=0)
        for folder in sorted(feature_folders("locale"), key=_height):
            copy = Path(scratch, folder.relative_to(ROOT), CATALOGUE)
            used = {entry.msgid for entry in polib.pofile(str(copy))} if copy.exists() else set()
            found[folder] = sorted(used - taken)
            taken |= used
    return found


def _height(folder: Path) -> tuple[int, int]:
    parts = folder.relative_to(ROOT).parts
    return -PACKAGES.index(parts[0]), 0 if parts[1] == "rules" and len(parts) == 3 else len(parts)


def stored(folder: Path) -> dict[str, str]:
    file = folder / CATALOGUE
    entries = polib.pofile(str(file)) if file.exists() else ()
    return {entry.msgid: "" if entry.fuzzy else entry.msgstr for entry in entries}


def update(found: dict[Path, list[str]]) -> None:
    known = {
        text: chinese for folder in found for text, chinese in stored(folder).items() if chinese
    }
    for folder, texts in found.items():
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.metadata = METADATA
        catalogue.extend(polib.POEntry(msgid=text, msgstr=known.get(text, "")) for text in texts)
        file = folder / CATALOGUE
        file.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(file))
        catalogue.save_as_mofile(str(file.with_suffix(".mo")))


def problems(found: dict[Path, list[str]]) -> Iterator[str]:
    for folder, texts in found.items():
        where, chinese = os.path.relpath(folder / CATALOGUE, ROOT), stored(folder)
        yield from (f"{where}: no longer used: {text!r}" for text in chinese.keys() - set(texts))
        for text in texts:
            if not chinese.get(text):
                yield f"{where}: not translated: {text!r}"
            elif _placeholders(text) != _placeholders(chinese[text]):
                yield f"{where}: the placeholders differ: {text!r}"
    for package in PACKAGES:
        for template in (ROOT / package).rglob("*.html"):
            for word in _bare_words(template.read_text(encoding="utf-8")):
                yield f"{template.relative_to(ROOT)}: not marked for translation: {word!r}"


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"%(?:\(\w+\))?[srd]", text))


def _bare_words(template: str) -> set[str]:
    marked = r"{% blocktranslate.*?{% endblocktranslate %}|{%.*?%}|{{.*?}}|{#.*?#}"
    html = re.sub(marked, " ", template, flags=re.DOTALL)
    spoken = re.findall(r'(?:aria-label|alt|title|placeholder|data-confirm)="([^"]*)"', html)
    text = re.sub(r"<[^>]*>|&\w+;", " ", html)
    return set(re.findall("[A-Za-z]{2,}", " ".join([text, *spoken]))) - UNTRANSLATED


def main() -> int:
    found = messages_in_source()
    if "--check" not in sys.argv:
        update(found)
    listed = list(problems(found))
    print("\n".join(listed) or f"All {sum(map(len, found.values()))} messages are translated.")
    return 1 if listed else 0


if __name__ == "__main__":
    sys.exit(main())
