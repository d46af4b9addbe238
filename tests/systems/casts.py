"""Casts for games other than FateBR."""

from campaigns import actions as campaigns
from characters import actions as characters
from rules.systems.roll_under.traits import ATTRIBUTES
from tests.cast import HIDDEN_NAME, Cast, Person, seat

JOHN = dict(zip(ATTRIBUTES, (4, 3, 4, 3, 2, 3, 2, 4), strict=True))


def gather_for(system):
    """The usual cast, with blank sheets of this system."""
    gm = Person("gina")
    gm.member = campaigns.create_campaign(gm.user, "After dark", system)
    owner, other = seat(gm, Person("olga")), seat(gm, Person("otto"))
    return Cast(
        gm.member.campaign,
        gm,
        owner,
        other,
        seat(gm, Person("sam"), "spectator"),
        Person("uma"),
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
