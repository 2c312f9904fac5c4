"""The guesses made in reading a sheet. Each is shown to the user, who may answer otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from frame.phrases import Phrase

# An answer that begins with this is text that the user typed, not one of the options.
TYPED = "="


@dataclass(frozen=True)
class Guess:
    key: str
    question: Phrase
    options: Mapping[str, Phrase | str]
    # What the reader would take, and what it took: the user's answer, if there is one.
    guessed: str
    value: str
    # The file could well mean something else, so the user is asked.
    is_ambiguous: bool
    takes_text: bool
    row: int

    @property
    def said(self) -> Phrase | str:
        return self.options.get(self.value, self.value.removeprefix(TYPED))


@dataclass
class Guesses:
    """Those of one sheet. Each key begins with `prefix`, which says which sheet that is."""

    prefix: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    made: dict[str, Guess] = field(default_factory=dict)

    def decide(
        self,
        name: str,
        question: Phrase,
        options: Mapping[str, Phrase | str],
        guessed: str,
        *,
        is_ambiguous: bool = False,
        takes_text: bool = False,
        row: int = 1,
    ) -> str:
        """Record a guess, and give the value to go by."""
        key = self.prefix + name
        value = self.answers.get(key, "")
        if value not in options and not (takes_text and value.startswith(TYPED)):
            value = guessed
        self.made[key] = Guess(
            key, question, options, guessed, value, is_ambiguous, takes_text, row
        )
        return value

    def afresh(self) -> "Guesses":
        """For another try at the same sheet."""
        return Guesses(self.prefix, self.answers)
