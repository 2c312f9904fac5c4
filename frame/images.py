"""Re-encoding an uploaded picture, so that nothing but its pixels is kept."""

import struct
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from frame.jsonlines import MIB, check_size
from frame.phrases import phrase
from frame.refusals import Refused

LARGEST_PICTURE = 15 * MIB
MEDIA_TYPES = ("image/jpeg", "image/png", "image/webp", "image/gif", "image/bmp")

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# A JPEG is scaled down while it is decoded, so it can be larger in the same memory.
_MOST_MEGAPIXELS, _MOST_MEGAPIXELS_OF_JPEG = 25, 80


class EncodedImage(NamedTuple):
    content: bytes
    media_type: str
    width: int
    height: int


def reencode(data: bytes, longest_side: int) -> EncodedImage:
    """Upright and no larger than asked: as PNG if it has transparency, and otherwise as JPEG."""
    check_size(len(data), LARGEST_PICTURE)
    try:
        image = _decode(data, longest_side)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        cause = phrase(
            "This file is damaged, or is no picture. Send a JPEG, PNG, WebP, GIF or BMP."
        )
        raise Refused("bad_picture", cause) from None
    image.info.clear()
    encoded = BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(encoded, "PNG")
        return EncodedImage(encoded.getvalue(), "image/png", *image.size)
    image.convert("RGB").save(encoded, "JPEG", quality=85, subsampling=0)
    return EncodedImage(encoded.getvalue(), "image/jpeg", *image.size)


def _decode(data: bytes, longest_side: int) -> Image.Image:
    with Image.open(BytesIO(data), formats=_FORMATS) as opened:
        # Phones save MPO, which is a JPEG with further pictures after it.
        most = _MOST_MEGAPIXELS_OF_JPEG if opened.format in ("JPEG", "MPO") else _MOST_MEGAPIXELS
        if opened.width * opened.height > most * 10**6:
            raise _too_many_pixels()
        opened.draft(None, (longest_side, longest_side))
        image = ImageOps.exif_transpose(opened)
    if image.mode == "I;16":
        # Converting would clip these levels to white.
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return image


def _too_many_pixels() -> Refused:
    cause = phrase(
        "A picture may have %(most)s million pixels, or %(jpeg)s million as a JPEG. "
        "Make it smaller, and send it again.",
        most=_MOST_MEGAPIXELS,
        jpeg=_MOST_MEGAPIXELS_OF_JPEG,
    )
    return Refused("too_large", cause)
