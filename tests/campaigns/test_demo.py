from django.core import signing
from django.test import Client

from accounts.models import User
from campaigns.models import Campaign, Invite
from campaigns.undo import undo
from characters.models import Character
from destino import demo


def test_installing_twice_adds_nothing_and_opens_no_other_door(db):
    first, second = ([(seat.campaign, seat.name) for seat in demo.install()] for _ in "12")
    assert first == second
    assert len({name for _campaign, name in first}) == len(first)
    assert (Campaign.objects.count(), User.objects.count()) == (len(demo.DEMOS), len(first))
    assert [user for user in User.objects.all() if user.has_usable_password() or user.is_owner] == []
    assert not Invite.objects.open().exists()


def test_each_link_signs_in_to_a_table_and_its_sheets(db):
    for seat in demo.install():
        browser = Client()
        assert seat.campaign in browser.get(seat.link, follow=True).text
        campaign = Campaign.objects.get(name=seat.campaign)
        assert seat.name in browser.get(campaign.get_absolute_url()).text
        for character in Character.objects.filter(campaign=campaign, hidden=False, kind="pc"):
            assert character.name in browser.get(character.get_absolute_url()).text


def test_a_demo_link_never_opens_a_real_account(cast, client):
    assert client.get(f"/demo/{signing.dumps(cast.gm.user.pk, salt='demo')}/").status_code == 404


def test_undoing_a_demos_line_about_a_form_leaves_the_rest_of_the_sheet(db):
    demo.thin_places.play()
    campaign = Campaign.objects.get()
    undo(campaign.members.get(role="gm"), campaign.events.get(public__field="form").number)
    sheet = Character.objects.get(name="Cinza").sheet
    assert (sheet["form"], sheet["abilities"]["brawl"]) == ("homid", 4)
