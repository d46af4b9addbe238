"""Casts for games other than FateBR."""

from campaigns import actions as campaigns
from characters import actions as characters
from rules.systems.roll_under.traits import ATTRIBUTES
from tests.cast import HIDDEN_NAME, Cast, Person, seat
from tests.play.game import faces
from tests.snapshots import remembered

JOHN = dict(zip(ATTRIBUTES, (4, 3, 4, 3, 2, 3, 2, 4), strict=True))


@remembered
def gather_for(system, suffix=""):
    """The usual cast, with blank sheets of this system. A second one needs a suffix for its usernames."""
    gm = Person(f"gina{suffix}")
    gm.member = campaigns.create_campaign(gm.user, "After dark", system)
    owner, other = seat(gm, Person(f"olga{suffix}")), seat(gm, Person(f"otto{suffix}"))
    return Cast(
        gm.member.campaign,
        gm,
        owner,
        other,
        seat(gm, Person(f"sam{suffix}"), "spectator"),
        Person(f"uma{suffix}"),
        characters.create_character(owner.member, "John"),
        characters.create_character(gm.member, "Fabrício", "npc"),
        characters.create_character(gm.member, HIDDEN_NAME, "npc", hidden=True),
    )


def write_examples(cast):
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"attributes": JOHN})
    for name, rank in ("fast_talk", 1), ("intimidation", 1), ("daggers", 2):
        characters.add_row(cast.owner.member, cast.pc.pk, "skills", {"name": name, "rank": rank})
    characters.edit_sheet(cast.gm.member, cast.npc.pk, {"attributes": {"willpower": 3}})
    return cast


def write_garra(cast):
    """Her Dexterity + Dodge, and her enemy's Dexterity + Brawl, are the pools of the rule text's example."""
    garra = {
        "attributes": {"strength": 3, "dexterity": 4, "stamina": 2},
        "abilities": {"dodge": 4, "stealth": 1, "primal_urge": 1},
        "permanent": {"willpower": 5, "rage": 4, "gnosis": 3},
    }
    characters.rename(cast.owner.member, cast.pc.pk, "Garra")
    characters.edit_sheet(cast.owner.member, cast.pc.pk, garra)
    enemy = {"attributes": {"strength": 3, "dexterity": 3}, "abilities": {"brawl": 3}}
    characters.edit_sheet(cast.gm.member, cast.npc.pk, enemy)
    cast.pc.refresh_from_db()
    return cast


def write_squad(cast, troopers=3):
    """John leads troopers who dodge at 0, +1, +2 and so on. Fabrício is a drone with no mind to break."""
    gm, owner = cast.gm.member, cast.owner.member
    campaigns.change_campaign(gm, options={"attributes": ["Aim"], "expertises": ["Shooting"]})
    leader = {"attributes": {"endurance": 2, "will": 1, "Aim": 2}, "expertises": [{"name": "Shooting"}]}
    characters.edit_sheet(owner, cast.pc.pk, leader)
    characters.edit_sheet(
        gm, cast.npc.pk, {"combat": {"attack": 2}, "trackers": {"mental": {"immune": True}}}
    )
    first = characters.create_character(gm, "Trooper", "npc")
    characters.hand_over(gm, first.pk, owner.pk)
    squad = [first, *characters.clone(gm, first.pk, troopers - 1)]
    for dodge, trooper in enumerate(squad):
        characters.edit_sheet(gm, trooper.pk, {"combat": {"dodge": dodge}})
    return squad


def d3(*results):
    """Faces of 4D3 that come to each of these, after the −8."""
    return [face + 2 for result in results for face in faces(result)]
