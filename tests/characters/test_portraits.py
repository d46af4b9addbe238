from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from campaigns import pictures
from campaigns.models import Picture
from campaigns.pictures import FORMATS, MAX_BYTES, read_picture
from characters.actions import clone
from characters.importers import portraits
from characters.importers.actions import import_characters
from characters.importers.newcomers import Newcomer
from characters.importers.plans import Corrections
from core.one_at_a_time import OneAtATime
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


@pytest.mark.parametrize("turn", [1, -1], ids=["wide", "high"])
def test_a_side_has_a_limit(cast, turn):
    assert send(cast, encoded(size=(20_000, 1)[::turn])).status_code == 200
    reply = send(cast, encoded(size=(20_001, 1)[::turn]))
    assert refusal(reply) == (400, "too_many_pixels")
    assert "20000 pixels" in reply.json()["detail"]


def test_a_jpeg_of_endless_scans_is_refused(cast):
    photo = encoded("JPEG", progressive=True)
    last_scan = photo[photo.rindex(b"\xff\xda") : -2]
    assert send(cast, photo).status_code == 200
    assert refusal(send(cast, photo[:-2] + last_scan * 50 + photo[-2:])) == (400, "not_a_picture")


@pytest.mark.parametrize("waiting", [0, 1], ids=["no place to wait", "waited too long"])
def test_one_picture_is_decoded_at_a_time(cast, monkeypatch, waiting):
    monkeypatch.setattr(pictures, "DECODING", OneAtATime(waiting=waiting, seconds=0 if waiting else 60))
    with pictures.DECODING.turn():
        reply = send(cast)
    assert (*refusal(reply), reply["Retry-After"]) == (429, "busy", "5")
    assert send(cast, b"junk").status_code == 400
    assert send(cast).status_code == 200


def test_the_portraits_of_one_import_have_a_total(cast, monkeypatch):
    monkeypatch.setattr(portraits, "MAX_MEGAPIXELS", 1)
    red, blue = (encoded(size=(1000, 600), colour=colour) for colour in ("red", "blue"))
    arrivals = [(Newcomer(name="Rui", entries=[], portrait=each), Corrections()) for each in (red, blue, red)]
    made, warnings = import_characters(cast.gm.member, arrivals)
    assert [each.portrait_id is None for each in made] == [False, True, False]
    assert made[0].portrait_id != made[2].portrait_id
    assert warnings == [
        "Rui: The portrait is left out. The portraits of one import can have 1 megapixels in all."
    ]
    monkeypatch.setattr(pictures, "DECODING", OneAtATime(waiting=0, seconds=0))
    with pictures.DECODING.turn(), pytest.raises(pictures.Busy):
        import_characters(cast.gm.member, arrivals)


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
