"""Cards inside a phrase. A terminal and the API write them as a record does; a page draws them."""

from collections.abc import Callable, Container

from frame.phrases import Phrase


class Cards(str):
    """A phrase's value that is cards, as a record writes them."""

    __slots__ = ()


def replace_cards(told: Phrase, replace: Callable[[Cards], object]) -> Phrase:
    return _with_values(told, lambda value: replace(value) if isinstance(value, Cards) else value)


def with_cards_marked(told: Phrase, kinds: Container[str]) -> Phrase:
    """For a phrase that names single cards as plain text, as a coach's reason does."""
    return _with_values(told, lambda value: Cards(value) if value in kinds else value)


def _with_values(told: Phrase, change: Callable[[object], object]) -> Phrase:
    def changed(value: object) -> object:
        if isinstance(value, Phrase):
            return _with_values(value, change)
        return [*map(changed, value)] if isinstance(value, list | tuple) else change(value)

    return Phrase(told.text, {key: changed(value) for key, value in told.values.items()})
