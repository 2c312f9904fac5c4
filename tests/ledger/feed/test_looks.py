from itertools import count

from ledger.feed.looks import looking, once_a_look, read_again


def test_a_read_is_shared_only_within_one_look():
    numbers = count()
    read = once_a_look(lambda key: next(numbers))

    with looking():
        first = [read("a"), read("b"), read("a")]
        read_again()
        first.append(read("a"))

    assert (first, read("a"), read("a")) == ([0, 1, 0, 2], 3, 4)
