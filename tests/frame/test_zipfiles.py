import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from frame.phrases import phrase
from frame.refusals import Refused
from frame.zipfiles import ZipReader


def opened(method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as packed:
        packed.writestr("a.txt", b"a" * 100_000)
    return ZipReader(file, lambda name: Refused(name, phrase("")))


def test_an_entry_comes_back():
    reader = opened()

    assert (reader.unpacked_size, reader.read(reader.entries[0])) == (100_000, b"a" * 100_000)


def test_an_entry_that_holds_more_than_it_declares_is_refused():
    reader = opened()
    reader.entries[0].file_size = 10

    with pytest.raises(Refused) as refusal:
        reader.read(reader.entries[0])
    assert refusal.value.code == "a.txt"


def test_a_method_that_unpacks_all_at_once_is_refused():
    reader = opened(ZIP_BZIP2)

    with pytest.raises(Refused):
        reader.read(reader.entries[0])
