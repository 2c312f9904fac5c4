"""Cards inside a phrase. A terminal and the API write them as a record does; a page draws them."""

from collections.abc import Callable

from frame.phrases import Phrase


class Cards(str):
    """A phrase's value that is cards, as a record writes them."""

    __slots__ = ()


def replace_cards(told: Phrase, replace: Callable[[Cards], object]) -> Phrase:
    def replaced(value: object) -> object:
        if isinstance(value, Cards):
            return replace(value)
        if isinstance(value, Phrase):
            return Phrase(value.text, {key: replaced(each) for key, each in value.values.items()})
        return [*map(replaced, value)] if isinstance(value, list | tuple) else value

    return Phrase(told.text, {key: replaced(value) for key, value in told.values.items()})
