"""Rule options: how a game describes them, and how given values are checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused

Options = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """A choice if it has `choices`, a whole number if it has `span`, otherwise yes or no.

    With a tuple as its default it is a list: any of the choices, or that many numbers.
    """

    key: str
    label: Phrase
    help: Phrase
    default: str | int | tuple[str, ...] | tuple[int, ...] | Callable[[Options], int]
    choices: Mapping[Any, Phrase] = field(default_factory=dict)
    span: tuple[int, int] | None = None
    may_be_null: bool = False
    # True for one that makes it another game to its players, so that forms never fold it away.
    names_the_game: bool = False

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)

    def read(self, value: Any) -> Any:
        """The value, checked. A list of choices is put in their order, so that two compare."""
        self.check(value)
        if self.is_list and self.choices:
            return [choice for choice in self.choices if choice in value]
        return list(value) if self.is_list else value

    def check(self, value: object) -> None:
        if value is None and self.may_be_null:
            return
        if self.is_list:
            fits, wanted = self._check_list(value)
        elif self.choices:
            fits = self._is_choice(value)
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
        if self.is_list:
            items = [self.choices.get(item, item) for item in value]
            return phrase("%(items)s", items=items) if items else phrase("none of them")
        if self.choices:
            return self.choices[value]
        if self.span:
            return int(value)
        return phrase("yes") if value else phrase("no")

    def _is_choice(self, value: object) -> bool:
        return type(value) in (str, int) and value in self.choices

    def _check_list(self, value: Any) -> tuple[bool, Phrase]:
        if self.span and isinstance(self.default, tuple):
            (low, high), count = self.span, len(self.default)
            fits = type(value) is list and len(value) == count
            return (
                fits and all(type(n) is int and low <= n <= high for n in value),
                phrase(
                    "a list of %(count)s whole numbers from %(low)s to %(high)s",
                    count=count,
                    low=low,
                    high=high,
                ),
            )
        fits = type(value) is list and all(map(self._is_choice, value))
        return fits, phrase("a list with any of %(choices)s", choices=list(self.choices))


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
            options[option.key] = option.read(given[option.key])
        elif isinstance(option.default, tuple):
            options[option.key] = list(option.default)
        else:
            default = option.default
            options[option.key] = default(options) if callable(default) else default
    return options
