"""Talking to a terminal: UTF-8 whatever the locale, in the user's language."""

import gettext
import io
import locale
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from frame.jsonlines import check_size
from frame.phrases import Phrase, printable
from frame.refusals import Refused
from paiju.config.paths import feature_folders, open_input

LANGUAGES = ("zh", "en")


class Console:
    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = gettext.NullTranslations()
        if language == "zh":
            for folder in feature_folders("locale"):
                found = gettext.translation("django", folder, ["zh_Hans"], fallback=True)
                self._catalogue.add_fallback(found)

    def translate(self, text: str) -> str:
        return self._catalogue.gettext(text)

    def say(self, message: Phrase, names: Sequence[str] = ()) -> str:
        return message.say(self.translate, [printable(name) for name in names])

    def tell(self, message: Phrase) -> None:
        print(self.say(message), flush=True)

    def complain(self, refusal: Refused) -> None:
        refusal.names = [printable(name) for name in refusal.names]
        print(f"paiju: {refusal.say(self.translate)}", file=sys.stderr)

    @contextmanager
    def progress_bar(self) -> Iterator[Callable[[int, int], None]]:
        """Drawn only on a terminal, and wiped when the work is over."""
        from tqdm import tqdm  # The record commands start faster without it.

        shape = "{percentage:3.0f}% |{bar}| {elapsed} < {remaining}"
        with tqdm(total=1, disable=None, leave=False, bar_format=shape, smoothing=0) as bar:

            def progress(done: int, total: int) -> None:
                bar.total = max(done, total)
                bar.update(done - bar.n)

            yield progress


def system_language() -> str:
    for name in ("PAIJU_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(name):
            break
    else:
        # Windows sets none of those, and calls the language "Chinese (Simplified)_China".
        setting = locale.getlocale()[0] or ""
    return "zh" if setting.lower().startswith(("zh", "chinese")) else "en"


def write_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def as_typed(argument: str) -> str:
    """Under the C locale, Python hands over UTF-8 arguments as undecoded bytes."""
    if any("\udc80" <= char <= "\udcff" for char in argument):
        return os.fsencode(argument).decode(errors="replace")
    return argument


def read_input(name: str, limit: int) -> bytes:
    with nullcontext(sys.stdin.buffer) if name == "-" else open_input(Path(name)) as file:
        data = file.read(limit + 1)
    check_size(len(data), limit)
    return data
