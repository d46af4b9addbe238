from zlib import crc32

from rules.play import Actor
from rules.sheets import Pool, Section, Sheet, Sight

HEALTH = Pool("health", "Health", start=3, out_as="down")


def actor(key, *, player="", npc=None, hidden=False, health=3, **more):
    """As the GM sees it. With no player, it is an NPC."""
    return Actor(
        key,
        crc32(key.encode()),
        key.title(),
        lambda: Sheet([Section("state", "", [HEALTH])], {"health": health}, {}),
        common_sight=Sight.NONE if hidden else Sight.FACE,
        is_npc=not player if npc is None else npc,
        player=player,
        **more,
    )
