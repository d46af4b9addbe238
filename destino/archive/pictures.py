"""An archive's pictures are kept byte for byte, since encoding them again would blur them at each move."""

from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from campaigns.models import Picture
from campaigns.pictures import LARGE, MAP, MAX_BYTES, SMALL
from destino.archive.container import Container
from destino.archive.format import damaged, picture_entry

PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP"}
MAX_CHUNKS = len(PIXEL_CHUNKS)
# A few bytes can stand for a million pixels. Later pictures are checked by their headers, and not refused,
# since a real campaign may have thousands. The server never decodes a stored picture.
MAX_DECODED, MAX_DECODED_MAPS = 200, 40


def picture_in(container: Container, number: int) -> Picture:
    sizes = {"large": MAP, "small": SMALL}
    return Picture(
        **{size: _read(container, picture_entry(number, size), sizes[size], number) for size in sizes}
    )


def _read(container: Container, name: str, side: int, number: int) -> bytes:
    data = container.read(name, MAX_BYTES)
    if not (_holds_only_pixels(data) and _is_webp(data, side, number)):
        raise damaged(name, _("It must be a plain WebP picture, of up to %d pixels a side.") % side)
    return data


def _holds_only_pixels(data: bytes) -> bool:
    """No metadata, no animation, and nothing after the end."""
    at = 12
    for _chunk in range(MAX_CHUNKS):
        if data[at : at + 4] in PIXEL_CHUNKS:
            length = int.from_bytes(data[at + 4 : at + 8], "little")
            at += 8 + length + length % 2
    return at == len(data)


def _is_webp(data: bytes, side: int, number: int) -> bool:
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            whole = number <= (MAX_DECODED if max(image.size) <= LARGE else MAX_DECODED_MAPS)
            return max(image.size) <= side and (not whole or image.load() is not None)
    except (OSError, SyntaxError, ValueError, RuntimeError, Image.DecompressionBombError):
        return False
