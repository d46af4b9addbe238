"""Uploads are decoded and encoded again, so that nothing but their pixels is ever served."""

from io import BytesIO
from typing import IO

from django.core.files import File
from django.http import HttpResponse
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from campaigns.models import Picture
from rules.refusals import Invalid, NotFound, TooLarge

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_BODY = MAX_BYTES + 64 * 1024  # with room for the form around it
MAX_MEGAPIXELS = 40
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
LARGE, SMALL = 1200, 160


def read_picture(upload: File[bytes] | None) -> Picture:
    """An unsaved picture, upright and without its metadata."""
    if upload is None:
        raise Invalid(_("Choose a picture first."), field="file")
    if upload.size > MAX_BYTES:
        raise TooLarge(_("That is too large: the limit is %d MB.") % MAX_MEGABYTES, field="file")
    try:
        image = _decode(upload)
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, SyntaxError, ValueError, RuntimeError) as error:
        sentence = _("That file is not a picture that can be read. Use JPEG, PNG, WebP, GIF or AVIF.")
        raise Invalid(sentence, code="not_a_picture", field="file") from error
    # Faces are usually in the upper part of a portrait.
    return Picture(
        large=_encode(image), small=_encode(ImageOps.fit(image, (SMALL, SMALL), centering=(0.5, 0.25)))
    )


def serve_picture(picture_id: int | None, size: str | None) -> HttpResponse:
    column = "small" if size == "small" else "large"
    data = Picture.objects.filter(pk=picture_id or 0).values_list(column, flat=True).first()
    if data is None:
        raise NotFound
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


def _decode(upload: IO[bytes]) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        # Only the header has been read so far.
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise _too_many_pixels()
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        # Pillow would clip 16-bit grey to white rather than scale it.
        pixels = image.point(lambda grey: grey / 256).convert("L") if image.mode == "I;16" else image
        pixels.thumbnail((LARGE, LARGE))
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
