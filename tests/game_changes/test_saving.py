import pytest

from campaigns import actions, games
from campaigns.models import Campaign
from campaigns.undo import undo
from rules.refusals import Invalid, Refused
from rules.starters import STARTERS
from tests.cast import Person

pytestmark = pytest.mark.django_db

GAME = """format = 1
name = "Mine"
[[sections]]
key = "main"
fields = [{ kind = "%s", key = "luck" }]
"""


def test_a_draft_is_saved_and_undone(django_assert_num_queries):
    gm = actions.create_campaign(Person("gina").user, "Ours", "custom")
    assert games.draft_of(gm).text == STARTERS["custom"].text
    actions.store_draft(gm, GAME % "pool")
    assert games.draft_of(gm).has_changes
    assert actions.save_game(gm, games.draft_of(gm).text, seen=1).number == 2
    assert gm.campaign.rules.name == "Mine"
    campaign = Campaign.objects.get()
    with django_assert_num_queries(0):
        assert campaign.rules.name == "Mine"
    with pytest.raises(Refused):
        actions.save_game(gm, GAME % "pool", seen=1)
    undo(gm, campaign.last_event)
    assert gm.campaign.rules.name == "Your own game"
    with pytest.raises(Invalid, match="luck"):
        actions.store_draft(gm, GAME % "text")
