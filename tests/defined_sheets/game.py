"""The usual cast, playing a game that has every kind of field."""

from pathlib import Path

from campaigns import actions as campaigns
from campaigns.models import Role
from characters import actions as characters
from tests.cast import HIDDEN_NAME, Cast, Person, seat
from tests.snapshots import remembered

TEXT = (Path(__file__).parent / "every_kind.toml").read_text()
CURSE = 73190  # only the GM may read it, or the numbers just above it, which follow from it
HERO = {
    "calling": "Wreck diver",
    "origin": "marsh",
    "shame": "Left a friend below",
    "stats": {"str": 16, "dex": 12, "wil": 8},
    "actions": {"hunt": 2},
    "lores": {"tides": 2},
    "gear": [{"name": "Boarding axe"}, {"name": "Mail"}],
    "moves": [{"name": "Read the water"}],
    "skills": [{"name": "Rigging", "rank": 2}],
    "doom": {"1": True, "2": True},
}
SECRETS = {"curse": CURSE, "debts": [{"name": "Hush money"}]}


@remembered
def gather(text=TEXT):
    gm = Person("gina")
    gm.member = campaigns.create_campaign(gm.user, "The Salt Road", "custom")
    campaigns.save_game(gm.member, text, seen=1)
    owner, other = seat(gm, Person("olga")), seat(gm, Person("otto"))
    spectator = seat(gm, Person("sam"), Role.SPECTATOR)
    pc = characters.create_character(owner.member, "Iara Valente", sheet=HERO)
    characters.edit_sheet(gm.member, pc.pk, SECRETS)
    marked = {"stats": {"str": 18}, "healing": {"1": True}, "doom": {"1": True}}
    npc = characters.create_character(gm.member, "Toll captain", "npc", sheet=SECRETS | marked)
    hidden = characters.create_character(gm.member, HIDDEN_NAME, "npc", hidden=True)
    return Cast(gm.member.campaign, gm, owner, other, spectator, Person("uma"), pc, npc, hidden)
