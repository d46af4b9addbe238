import html
import random

import pytest
from django.utils.html import strip_tags

from characters.actions import create_character, edit_sheet
from characters.paper import Paper
from rules.sheets import Sight
from rules.systems import SYSTEMS
from rules.systems.fate.points import OWED
from tests.characters.files import brought, frozen
from tests.characters.sheets import any_character, texts
from tests.systems.casts import gather_for


def printed(person, path):
    page = person.pages.get(path).content.decode()
    return html.unescape(strip_tags(page[page.index("<article") : page.index("</article>")]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_text_is_printed_and_a_blank_sheet_has_every_section(db, system):
    cast = gather_for(system)
    character = any_character(random.Random(7), cast.gm.member)
    character.save()
    paper = printed(cast.gm, f"/characters/{character.pk}/print/?for=gm")
    assert [text for text in texts(character.sheet.seen(Sight.GM)) if text not in paper] == []
    blank = printed(cast.spectator, f"{cast.table}characters/blank/")
    assert [
        each.label for each in Paper.blank(cast.gm.member, "pc").blocks if str(each.label) not in blank
    ] == []


def test_paper_holds_what_its_reader_may_see_and_the_gms_notes_only_if_asked(cast):
    path = f"/characters/{brought(cast.owner, frozen())[0]['id']}/print/"
    words = ["Tar on her sleeves", "River pilot", "Cannot swim", "Is the heir", "Curse"]

    def told(person, query=""):
        paper = printed(person, path + query)
        return [word for word in words if word in paper]

    assert told(cast.gm, "?for=gm") == words
    assert told(cast.gm) == told(cast.owner, "?for=gm") == words[:3]
    assert told(cast.other, "?for=owner") == words[:2]
    assert told(cast.gm, "?for=face") == words[:1]
    assert "Melee" not in printed(cast.owner, f"/characters/{cast.npc.pk}/print/?for=gm")


def test_points_due_are_printed_only_when_there_are_some(db):
    cast = gather_for("fate-core")
    pk = create_character(cast.gm.member, "Ione").pk
    assert "Points due" not in printed(cast.gm, f"/characters/{pk}/print/")
    edit_sheet(cast.gm.member, pk, {OWED: 1})
    assert "Points due" in printed(cast.gm, f"/characters/{pk}/print/")
