"""The portraits of one import, which together may take only so much decoding."""

from copy import copy

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from campaigns.models import Picture
from campaigns.pictures import pixels_in, read_picture
from rules.refusals import Invalid, TooLarge

MAX_MEGAPIXELS = 300  # room for as many of our own as there can be characters in one import


class Portraits:
    def __init__(self) -> None:
        self._pixels_left = MAX_MEGAPIXELS * 1_000_000
        self._read: dict[bytes, Picture | str] = {}

    def read(self, content: bytes) -> Picture | str:
        """An unsaved picture, or why there is none. The same content is decoded once."""
        if content not in self._read:
            try:
                self._read[content] = self._decode(ContentFile(content))
            except (Invalid, TooLarge) as refusal:
                self._read[content] = str(refusal)
        return copy(self._read[content])

    def _decode(self, file: "ContentFile[bytes]") -> Picture:
        if (pixels := pixels_in(file)) > self._pixels_left:
            raise Invalid(_("The portraits of one import can have %d megapixels in all.") % MAX_MEGAPIXELS)
        self._pixels_left -= pixels
        return read_picture(file)
