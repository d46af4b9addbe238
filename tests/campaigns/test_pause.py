import pytest

from accounts.models import Receipt
from campaigns.actions import set_archived
from campaigns.models import Event
from tests.cast import refusal

BANNER = "Nobody has to explain"


@pytest.mark.parametrize("role", ["owner", "spectator"])
@pytest.mark.parametrize("way", ["api", "pages"])
def test_nothing_that_is_told_or_stored_names_who_asked(cast, role, way):
    asker, start = getattr(cast, role), cast.last_event
    path = cast.route("pause/") if way == "api" else f"{cast.table}pause/"
    assert getattr(asker, way).post(path, headers={"Idempotency-Key": "once"}).status_code == 204

    [told] = cast.gm.feed(start)
    assert (told["kind"], told["actor"], told["data"]) == ("pause.raised", None, {})
    assert Event.objects.get(kind="pause.raised").actor == cast.gm.member
    assert not Receipt.objects.exists()
    line = cast.gm.pages.get(f"{cast.table}history/").text.split(f'id="event-{told["number"]}"')[1]
    assert "Gina" not in line.split("</div>")[0]


def test_it_shows_on_every_page_until_a_gm_lifts_it(cast):
    start = cast.last_event
    for person in cast.owner, cast.other:
        person.api.post(cast.route("pause/"))
    assert cast.spectator.api.get(cast.route()).json()["paused"] is True
    for path in cast.table, cast.pc.get_absolute_url(), f"{cast.table}journal/":
        assert BANNER in cast.other.pages.get(path).text
    cast.gm.api.delete(cast.route("pause/"))
    assert BANNER not in cast.other.pages.get(cast.table).text
    assert [event["kind"] for event in cast.other.feed(start)] == ["pause.raised", "pause.lifted"]


def test_an_archived_campaign_cannot_be_paused(cast):
    set_archived(cast.gm.member, True)
    assert refusal(cast.owner.api.post(cast.route("pause/"))) == (409, "archived")
