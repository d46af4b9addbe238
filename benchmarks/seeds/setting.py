from dataclasses import dataclass

PLAYERS, NPCS, SEGMENTS = 4, 6, 8
ZONES = ["Deck", "Hold"]


@dataclass(frozen=True)
class Setting:
    """A campaign in a conflict, by the ids of its rows. Heroes and NPCs act alternately."""

    campaign: int
    cookies: list[str]  # the GM's first
    heroes: list[int]  # in the order of their players
    npcs: list[int]
    scene: int
    clock: int
    clock_level: str

    @property
    def path(self) -> str:
        return f"/campaigns/{self.campaign}/"
