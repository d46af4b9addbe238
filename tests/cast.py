"""The fixed cast that most tests play with."""

from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.contrib import auth
from django.test import Client
from rest_framework.test import APIClient

from accounts.actions import add_user, create_token
from accounts.sessions import SessionStore
from campaigns import actions as campaigns
from campaigns.models import Campaign, Role
from characters import actions as characters
from characters.models import Character
from tests.snapshots import remembered

HIDDEN_NAME = "Zebedeu the Unseen"


class Person:
    """An account, its seat at the table if it has one, and its two ways in."""

    def __init__(self, username):
        self.user = add_user(username, display_name=username.capitalize())
        self.member = None

    def __getstate__(self):
        """A copy makes its own clients."""
        return {name: value for name, value in vars(self).items() if name not in ("api", "pages")}

    @cached_property
    def token(self):
        return create_token(self.user, "tests")[1]

    @cached_property
    def api(self):
        return APIClient(headers={"Authorization": f"Bearer {self.token}"})

    @cached_property
    def pages(self):
        """Signed in with one write: `force_login` makes several."""
        client, session = Client(), SessionStore()
        session[auth.SESSION_KEY] = str(self.user.pk)
        session[auth.BACKEND_SESSION_KEY] = "accounts.sessions.ModelBackend"
        session[auth.HASH_SESSION_KEY] = self.user.get_session_auth_hash()
        session.create()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        return client

    def click(self, path, data=None, **headers):
        """A POST as htmx sends it."""
        return self.pages.post(path, data or {}, headers={"HX-Request": "true", **headers})

    def feed(self, after=0):
        """Every event of their campaign that they are told of."""
        events, url = [], f"/api/v1/campaigns/{self.member.campaign_id}/events/?after={after}"
        while url:
            page = self.api.get(url).json()
            events, url = events + page["results"], page["next"]
        return events


@dataclass
class Cast:
    campaign: Campaign
    gm: Person
    owner: Person  # the player of `pc`
    other: Person  # another player
    spectator: Person
    outsider: Person
    pc: Character
    npc: Character
    hidden_npc: Character

    @property
    def table(self):
        return self.campaign.get_absolute_url()

    def route(self, tail=""):
        return f"/api/v1/campaigns/{self.campaign.pk}/{tail}"

    @property
    def last_event(self):
        return Campaign.objects.get(pk=self.campaign.pk).last_event

    def sheet(self, character):
        """The character's sheet as it is stored now."""
        return Character.objects.get(pk=character.pk).sheet


def route_of(character, tail=""):
    return f"/api/v1/characters/{character.pk}/{tail}"


def page_of(character, tail=""):
    return f"/characters/{character.pk}/{tail}"


def refusal(response):
    """The status and the code of an API error."""
    return response.status_code, response.json().get("code")


def seat(gm, person, role=Role.PLAYER):
    person.member = campaigns.accept_invite(person.user, campaigns.invite(gm.member, role).code)
    return person


@remembered
def gather():
    gm = Person("gina")
    gm.member = campaigns.create_campaign(gm.user, "The Salt Road", "fatebr")
    owner, other = seat(gm, Person("olga")), seat(gm, Person("otto"))
    spectator = seat(gm, Person("sam"), Role.SPECTATOR)
    pc = characters.create_character(owner.member, "Iara Valente")
    characters.edit_sheet(owner.member, pc.pk, {"skills": {"pilot": 4, "brawl": 3, "stealth": 3}})
    npc = characters.create_character(gm.member, "Toll captain", "npc")
    characters.edit_sheet(gm.member, npc.pk, {"skills": {"melee": 2, "athletics": 1}})
    hidden = characters.create_character(gm.member, HIDDEN_NAME, "npc", hidden=True)
    return Cast(gm.member.campaign, gm, owner, other, spectator, Person("uma"), pc, npc, hidden)
