import re

import pytest

from campaigns.pictures import read_picture
from journal import actions as journal
from tests.characters.pictures import upload
from tests.journal.test_links import read, write


@pytest.fixture
def line(cast):
    """Cut from a page for the GMs."""
    page = write(cast.gm, "Plot", audience="gms")
    added = journal.add_picture(cast.gm.member, page.pk, read_picture(upload()))
    for text in added.markdown, "":
        journal.edit_page(cast.gm.member, page.pk, {"text": text})
    return added.markdown


def served(person, html):
    return [person.pages.get(url).status_code for url in re.findall('<img src="([^"]*)"', html)]


def test_a_line_pasted_into_another_page_shows_its_picture_to_that_pages_readers(cast, line):
    page = write(cast.gm, "Map")
    preview = cast.gm.click(page.get_absolute_url() + "preview/", {"path": "text", "value": line}).text
    assert (served(cast.gm, preview), served(cast.owner, preview)) == ([200], [404])
    journal.edit_page(cast.gm.member, page.pk, {"text": line})
    assert served(cast.other, read(cast.other, page)["html"]) == [200]
    assert served(cast.other, read(cast.other, write(cast.owner, "Copy", line))["html"]) == [200]
    assert "lacking-pictures" not in cast.gm.pages.get(page.get_absolute_url()).text


def test_a_line_pasted_into_the_gms_part_stays_theirs(cast, line):
    html = read(cast.gm, write(cast.gm, "Map", gm_text=line))["gm_html"]
    assert (served(cast.gm, html), served(cast.owner, html)) == ([200], [404])


def test_a_line_brings_no_picture_that_its_writer_cannot_see_and_the_page_says_so(cast, line):
    page = write(cast.owner, "Diary", line)
    journal.edit_page(cast.gm.member, page.pk, {"text": line + " Nice try."})
    assert "<img" not in read(cast.owner, page)["html"]
    assert "lacking-pictures" in cast.owner.pages.get(page.get_absolute_url()).text
