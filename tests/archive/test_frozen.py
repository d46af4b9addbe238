"""Archives that earlier code wrote must go on opening. See refreeze.py."""

import pytest

from campaigns.undo import undo
from destino.archive.format import VERSION
from tests.archive.files import FROZEN, entries, imported, rows
from tests.cast import Person


def test_every_version_has_one():
    assert {path.name for path in FROZEN.glob("*-saga.zip")} == {f"{n + 1}-saga.zip" for n in range(VERSION)}


@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.zip")), ids=lambda path: path.stem)
def test_it_opens_and_plays_on(db, path):
    heir, files = Person("hera"), entries(path.read_bytes())
    heir.member = imported(heir.user, path.read_bytes())
    campaign = heir.member.campaign
    assert campaign.events.count() == len(rows(files, "events"))
    assert heir.feed()[-1]["number"] == campaign.last_event
    names = campaign.characters.order_by("pk").values_list("name", flat=True)
    assert list(names) == [row["name"] for row in rows(files, "characters")]
    colours = campaign.characters.filter(kind="pc", deleted=False).values_list("colour", flat=True)
    assert len(set(colours) - {"slate"}) == len(colours)
    assert heir.pages.get(campaign.get_absolute_url()).status_code == 200
    last = campaign.events.filter(kind__startswith="exchange.").latest("number")
    undo(heir.member, last.number)
    assert campaign.exchanges.get(key=last.public["exchange"]).undone
