"""Finding players by number, name, pinyin or initials."""

from clubs.spelling import answers_to, plain
from tournaments.play.book import Book, Entrant

LONGEST_QUERY = 50
MOST_FOUND = 20


def find_players(book: Book, typed: str) -> list[Entrant]:
    """A substitute's name finds the entry that they play for."""
    query = plain(typed[:LONGEST_QUERY])
    digits = query.removesuffix("号").removeprefix("#")
    if digits.isdecimal():
        return [each for each in book.entrants.values() if each.number == int(digits)]
    if not query:
        return []
    stood_for = {each.entry for each in book.stand_ins if answers_to(each.name, query)}
    return [e for e in book.entrants.values() if answers_to(e.name, query) or e.number in stood_for]
