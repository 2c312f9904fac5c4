"""The exception for bad input, which pages, the API and the command line each display."""

from collections.abc import Sequence

from frame.phrases import Phrase, Translate, phrase


class Refused(Exception):
    """The input was not taken, and nothing changed. `code` is for programs, `cause` for people."""

    def __init__(self, code: str, cause: Phrase, line: int | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.cause = cause
        self.line = line
        self.names: Sequence[str] = ()

    def say(self, translate: Translate = str) -> str:
        cause = self.cause
        if self.line is not None:
            cause = phrase("Line %(line)s: %(cause)s", line=self.line, cause=cause)
        return cause.say(translate, self.names)

    def __str__(self) -> str:
        return self.say()


def require_within(code: str, what: Phrase | str, value: int | None, low: int, high: int) -> None:
    """Refuse a number outside its limits. One that was left out passes."""
    if value is not None and not low <= value <= high:
        cause = phrase("“%(what)s” must be %(low)s to %(high)s.", what=what, low=low, high=high)
        raise Refused(code, cause)
