"""A cast at a small game of its own, and changes to that game in a line each."""

import tomllib

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import actions as campaigns
from campaigns.models import Campaign, Role
from characters import actions as characters
from rules.definitions import file
from tests.cast import HIDDEN_NAME, Cast, Person, seat
from tests.snapshots import remembered

GAME = """# The salt road, as we play it.
format = 1
name = "Salt"

[[sheets]]
key = "hero"
used_for = "pc"

[[sheets]]
key = "ship"
used_for = "pc"

[[sheets]]
key = "foe"
used_for = "npc"

[[sections]]
key = "body"
fields = [
    { kind = "ratings", key = "stats", traits = [{ key = "might" }, { key = "wits" }], start = 2 },
    { kind = "pool", key = "hp", label = "Hit points", maximum = "might * 2", on_card = true, out = true },
    { kind = "derived", key = "guard", formula = "wits + 10" },
    { kind = "track", key = "stress", boxes = 4, on_card = true },
    { kind = "wounds", key = "cuts", levels = ["Hurt", "Down"], marks = [{ key = "d" }, { key = "l" }] },
    { kind = "slots", key = "scars", slots = [{ key = "old" }, { key = "new" }] },
]

[[sections]]
key = "story"

[[sections.fields]]
kind = "choice"
key = "calling"
choices = [{ key = "sailor" }, { key = "smuggler" }]

[[sections.fields]]
kind = "number"
key = "coins"

[[sections.fields]]
kind = "text"
key = "fate"
seen_by = "gm"

[[sections.fields]]
kind = "list"
key = "gear"
columns = [{ kind = "text", key = "name" }, { kind = "number", key = "load" }]

[[rolls]]
key = "dare"
label = "Dare"
inputs = [{ kind = "pick", key = "stat", among = ["stats"] }]
dice = [{ key = "die", sides = 6 }]
total = "die + stat.value"
outcomes = [{ key = "win", label = "Triumph", when = "total >= 7" }, { key = "lose", label = "Ruin" }]
"""
FATE = "Drowns at Candlemas"
IARA = {
    "stats": {"might": 4, "wits": 7},
    "calling": "smuggler",
    "coins": 40,
    "gear": [{"name": "Harpoon", "load": 3}],
    "scars": {"old": {"text": "Rope burn"}},
    "cuts": "L",
}


@remembered
def gather():
    gm = Person("gina")
    gm.member = campaigns.create_campaign(gm.user, "The Salt Road", "custom")
    campaigns.save_game(gm.member, GAME)
    owner, other = seat(gm, Person("olga")), seat(gm, Person("otto"))
    spectator = seat(gm, Person("sam"), Role.SPECTATOR)
    pc = characters.create_character(owner.member, "Iara")
    characters.edit_sheet(owner.member, pc.pk, IARA)
    characters.edit_sheet(gm.member, pc.pk, {"fate": FATE})
    characters.adjust_pool(owner.member, pc.pk, "hp", -3)
    characters.mark_box(owner.member, pc.pk, "stress", 4, marked=True)
    npc = characters.create_character(gm.member, "Toll captain", "npc")
    hidden = characters.create_character(gm.member, HIDDEN_NAME, "npc", hidden=True)
    return Cast(gm.member.campaign, gm, owner, other, spectator, Person("uma"), pc, npc, hidden)


def changed(*edits, text=GAME):
    """The game after some edits, each a function of its plain data."""
    data = tomllib.loads(text)
    for edit in edits:
        edit(data)
    return file.write(file.from_data(data), over=text)


def part(parts, key):
    return next(each for each in parts if each["key"] == key)


def field(game, key):
    return part([each for section in game["sections"] for each in section["fields"]], key)


def setting(key, **values):
    return lambda game: field(game, key).update(values)


def adding(kind, key, **values):
    return lambda game: game["sections"][0]["fields"].append({"kind": kind, "key": key, **values})


def dropping(*keys):
    def edit(game):
        for section in game["sections"]:
            section["fields"] = [each for each in section["fields"] if each["key"] not in keys]

    return edit


def rolling(key, /, **values):
    return lambda game: part(game["rolls"], key).update(values)


def saying(**values):
    return lambda game: game.update(values)


def as_upload(text=f"{GAME}# Changed.\n"):
    return SimpleUploadedFile("game.toml", text if isinstance(text, bytes) else text.encode())


def post_file(cast, text, route="game/file/", person=None, **headers):
    api = (person or cast.gm).api
    return api.post(cast.route(route), {"file": as_upload(text)}, format="multipart", headers=headers)


def save(cast, text):
    """Gives the number of its event."""
    campaigns.save_game(cast.gm.member, text)
    return cast.last_event


def rules_of(cast):
    return Campaign.objects.get(pk=cast.campaign.pk).rules
