"""Rule options: how a game describes them, and how given values are checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused

Options = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """A choice if it has `choices`, a whole number if it has `span`, otherwise yes or no."""

    key: str
    label: Phrase
    help: Phrase
    default: str | int | Callable[[Options], int]
    choices: Mapping[str, Phrase] = field(default_factory=dict)
    span: tuple[int, int] | None = None
    may_be_null: bool = False

    def check(self, value: object) -> None:
        if value is None and self.may_be_null:
            return
        if self.choices:
            fits = isinstance(value, str) and value in self.choices
            wanted = phrase("one of %(choices)s", choices=list(self.choices))
        elif self.span:
            low, high = self.span
            fits = type(value) is int and low <= value <= high
            wanted = phrase("a whole number from %(low)s to %(high)s", low=low, high=high)
        else:
            fits = isinstance(value, bool)
            wanted = phrase("true or false")
        if not fits:
            cause = phrase(
                "The option “%(key)s” must be %(wanted)s, not “%(value)s”.",
                key=self.key,
                wanted=wanted,
                value=quoted(value),
            )
            raise Refused("bad_option", cause)

    def describe(self, value: Any) -> Phrase | int:
        if value is None:
            return phrase("no limit")
        if self.choices:
            return self.choices[value]
        if self.span:
            return int(value)
        return phrase("yes") if value else phrase("no")


def complete_options(known: Sequence[Option], given: object) -> Options:
    """Every option of a game, with the defaults filled in."""
    if given is None:
        given = {}
    if not isinstance(given, dict):
        raise Refused("bad_option", phrase("“options” must be a JSON object."))
    keys = [option.key for option in known]
    for key in given:
        if key not in keys:
            cause = phrase(
                "There is no option “%(key)s”. The options are: %(keys)s.",
                key=quoted(key),
                keys=keys,
            )
            raise Refused("unknown_option", cause)
    options: Options = {}
    for option in known:
        if option.key in given:
            option.check(given[option.key])
            options[option.key] = given[option.key]
        else:
            default = option.default
            options[option.key] = default(options) if callable(default) else default
    return options
