"""Uploads are decoded and encoded again, so that nothing but their pixels is ever served."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from django.core.files import File
from django.http import HttpResponse
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from campaigns.models import Picture
from core.one_at_a_time import NoTurn, OneAtATime
from rules.refusals import Invalid, NotFound, TooLarge, TooMany

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_BODY = MAX_BYTES + 64 * 1024  # with room for the form around it
MAX_MEGAPIXELS = 40
MAX_SIDE = 20_000  # each row and column costs memory of its own
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
LARGE, SMALL = 1200, 160
MAP = 2560  # a scene's picture, which is zoomed into

# A JPEG's scan can take a few bytes, and yet passes over every pixel. Encoders write about ten.
MAX_SCANS = 50
JPEG, JPEG_SCAN = b"\xff\xd8", re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")

# The largest picture takes 700 MB while it is decoded.
DECODING = OneAtATime(waiting=3, seconds=15)


class Busy(TooMany):
    code = "busy"
    retry_after = 5


def read_picture(upload: File[bytes] | None, side: int = LARGE) -> Picture:
    """An unsaved picture, upright and without its metadata."""
    if upload is None:
        raise Invalid(_("Choose a picture first."), field="file")
    with _opened(upload) as image:
        pixels = _decode(image, side)
    # Faces are usually in the upper part of a portrait.
    return Picture(
        large=_encode(pixels), small=_encode(ImageOps.fit(pixels, (SMALL, SMALL), centering=(0.5, 0.25)))
    )


def pixels_in(upload: File[bytes]) -> int:
    """By its header alone. It refuses as `read_picture` would."""
    with _opened(upload) as image:
        return image.width * image.height


def serve_picture(picture_id: int | None, size: str | None) -> HttpResponse:
    column = "small" if size == "small" else "large"
    data = Picture.objects.filter(pk=picture_id or 0).values_list(column, flat=True).first()
    if data is None:
        raise NotFound
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


@contextmanager
def _opened(upload: File[bytes]) -> Iterator[Image.Image]:
    """Only its header has been read, and is within the limits."""
    if upload.size > MAX_BYTES:
        raise TooLarge(_("That is too large: the limit is %d MB.") % MAX_MEGABYTES, field="file")
    data = b"".join(upload.chunks())
    try:
        with DECODING.turn(), Image.open(BytesIO(data), formats=FORMATS) as image:
            _check_limits(image, data)
            yield image
    except (NoTurn, MemoryError) as error:
        raise Busy(
            _("The server is busy with other pictures. Try again in a moment."), field="file"
        ) from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, SyntaxError, ValueError, RuntimeError) as error:
        sentence = _("That file is not a picture that can be read. Use JPEG, PNG, WebP, GIF or AVIF.")
        raise Invalid(sentence, code="not_a_picture", field="file") from error


def _check_limits(image: Image.Image, data: bytes) -> None:
    if max(image.size) > MAX_SIDE:
        sentence = _("A picture can be %d pixels wide or high at most.") % MAX_SIDE
        raise Invalid(sentence, code="too_many_pixels", field="file")
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels()
    if data.startswith(JPEG) and len(JPEG_SCAN.findall(data)) > MAX_SCANS:
        raise ValueError("too many scans")


def _decode(image: Image.Image, side: int) -> Image.Image:
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    # Pillow would clip 16-bit grey to white rather than scale it.
    pixels = image.point(lambda grey: grey / 256).convert("L") if image.mode == "I;16" else image
    pixels.thumbnail((side, side))
    pixels = pixels.convert("RGBA" if pixels.has_transparency_data else "RGB")
    # Turning a picture rewrites its metadata, which fails on the damaged kind that cameras leave.
    pixels.info.clear()
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(pixels)


def _encode(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=82, exif=b"", xmp=b"")
    return encoded.getvalue()


def _too_many_pixels() -> Invalid:
    sentence = _("A picture can have %d megapixels at most.") % MAX_MEGAPIXELS
    return Invalid(sentence, code="too_many_pixels", field="file")
