"""The files of one import. The preview page carries them, so the database holds no copy."""

from collections.abc import Sequence

import msgspec
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from sheets import limits
from sheets.files import ListFile, open_file, pasted

MOST_FILES = 100
# A form's fields may take 2.5 MiB in all.
LONGEST_PACKED = 2_000_000


def open_files(uploads: Sequence[UploadedFile], text: str) -> list[ListFile]:
    """The pasted text comes last."""
    if len(uploads) > MOST_FILES or not (uploads or text.strip()):
        cause = phrase("Choose from 1 to %(limit)s files, or paste a list.", limit=MOST_FILES)
        raise Refused("bad_count", cause)
    files = []
    for upload in uploads:
        try:
            files.append(open_file(upload.read(limits.LARGEST_FILE + 1), upload.name or ""))
        except Refused as refusal:
            raise naming_the_file(upload.name or "", refusal) from None
    return [*files, pasted(text)] if text.strip() else files


def naming_the_file(name: str, refusal: Refused) -> Refused:
    if not name:
        return refusal
    cause = phrase("%(file)s: %(cause)s", file=quoted(name), cause=refusal.say(gettext))
    return Refused(refusal.code, cause)


def pack(files: list[ListFile]) -> str:
    packed = signing.dumps(msgspec.to_builtins(files), salt=__name__, compress=True)
    if len(packed) > LONGEST_PACKED:
        cause = phrase(
            "These lists hold too much text for one preview: the limit is %(limit)s MB, "
            "compressed. Import fewer at a time, or delete the columns that are not needed.",
            limit=LONGEST_PACKED // 1_000_000,
        )
        raise Refused("too_large", cause)
    return packed


def unpack(packed: str) -> list[ListFile]:
    try:
        return msgspec.convert(signing.loads(packed, salt=__name__), list[ListFile], str_keys=True)
    except (signing.BadSignature, msgspec.ValidationError):
        cause = phrase("This preview is no longer valid. Choose the files again.")
        raise Refused("bad_preview", cause) from None
