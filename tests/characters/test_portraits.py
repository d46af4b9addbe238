from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from campaigns.models import Picture
from campaigns.pictures import FORMATS, MAX_BYTES, read_picture
from characters.actions import clone
from rules.refusals import Invalid
from tests.cast import page_of, refusal, route_of
from tests.characters.pictures import encoded, upload


def send(cast, data=None, character=None):
    return cast.gm.api.post(
        route_of(character or cast.pc, "portrait/"), {"file": upload(data)}, format="multipart"
    )


def served(cast, query=""):
    return cast.other.pages.get(page_of(cast.pc, f"portrait/{query}")).content


def sideways():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Home address"
    exif[ExifTags.Base.XResolution] = 72
    return exif


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "RGB") for kind in FORMATS), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "LA"), ("PNG", "1")],
)
def test_any_common_picture_is_served_as_webp_in_two_sizes(cast, kind, mode):
    send(cast, encoded(kind, (2400, 20), mode))
    large, small = (Image.open(BytesIO(served(cast, query))) for query in ("", "?size=small"))
    assert (large.format, large.size, small.size) == ("WEBP", (1200, 10), (160, 160))


@pytest.mark.parametrize("width", [30, 6000])
def test_a_grey_picture_of_sixteen_bits_keeps_its_tone(width):
    picture = read_picture(upload(encoded("PNG", (width, 40), "I;16", 0x8000)))
    assert Image.open(BytesIO(picture.large)).getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=3)


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels(cast):
    send(
        cast, encoded("JPEG", exif=sideways(), xmp=b"Home address", comment="Home address") + b"Home address"
    )
    image = Image.open(BytesIO(served(cast)))
    assert (image.size, dict(image.getexif())) == ((40, 30), {})
    assert b"Home address" not in served(cast) + served(cast, "?size=small")


def test_a_new_portrait_has_a_new_address(cast):
    first, second = (send(cast).json()["portrait"] for _ in "12")
    assert first != second
    assert cast.owner.api.get(second, headers={"Accept": "image/*"}).content == served(cast)


def test_ten_megabytes_is_the_limit(cast):
    assert send(cast, encoded().ljust(MAX_BYTES, b"\0")).status_code == 200
    assert refusal(send(cast, encoded().ljust(MAX_BYTES + 1, b"\0"))) == (413, "too_large")


def test_forty_megapixels_is_the_limit(cast):
    assert send(cast, encoded(size=(8000, 5000), mode="1")).status_code == 200
    assert refusal(send(cast, encoded(size=(8000, 5001), mode="1"))) == (400, "too_many_pixels")


def test_a_file_that_is_not_a_picture_leaves_the_old_portrait(cast):
    send(cast)
    before = served(cast)
    for data in (b"", b"<svg onload='alert(1)'/>", encoded("BMP"), encoded()[:60]):
        assert refusal(send(cast, data)) == (400, "not_a_picture")
    assert served(cast) == before


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(6, 70), st.sampled_from([0, 1, 2, 5, 7, 11, 255]))
def test_a_photo_with_damaged_metadata_is_taken_or_refused(place, byte):
    exif = bytearray(sideways().tobytes())
    exif[place] = byte
    try:
        result = Image.open(BytesIO(read_picture(upload(encoded("JPEG", exif=bytes(exif)))).small)).format
    except Invalid as refused:
        result = refused.code
    assert result in ("WEBP", "not_a_picture")


def test_a_portrait_is_served_only_to_those_who_see_its_character(cast):
    send(cast, character=cast.hidden_npc)
    for person, query, status in ((cast.gm, "", 200), (cast.owner, "", 404), (cast.gm, "?as=any", 404)):
        assert person.pages.get(page_of(cast.hidden_npc, f"portrait/{query}")).status_code == status
        assert person.api.get(route_of(cast.hidden_npc, f"portrait/{query}")).status_code == status


def test_a_picture_is_kept_while_any_copy_uses_it(cast):
    send(cast, character=cast.npc)
    (copy,) = clone(cast.gm.member, cast.npc.pk)
    for character, kept in ((cast.npc, 1), (copy, 0)):
        cast.gm.api.delete(route_of(character, "portrait/"))
        assert Picture.objects.count() == kept
