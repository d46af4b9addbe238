from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.functional import cached_property

from campaigns.games import current_definition
from campaigns.models import Member
from characters.access import characters_for
from characters.models import Character
from destino.editor.impact.notes import Note
from destino.editor.impact.parts import PartChange, part_changes
from destino.editor.impact.sheets import SheetImpact
from rules.defined import DefinedGame
from rules.vocabulary import natural_order
from scenes.visible import VisibleExchange, waiting_for


class Alike(NamedTuple):
    """Sheets to which the same things happen."""

    characters: list[Character]
    notes: Sequence[Note]


class Impact:
    def __init__(self, gm: Member, after: DefinedGame) -> None:
        self.gm, self.before, self.after = gm, current_definition(gm).rules, after

    @cached_property
    def parts(self) -> list[PartChange]:
        return list(part_changes(self.before.game, self.after.game))

    @cached_property
    def cast(self) -> list[Character]:
        return sorted(characters_for(self.gm), key=lambda each: (each.is_npc, natural_order(each.name)))

    @cached_property
    def by_character(self) -> dict[Character, list[Note]]:
        notes = {each: list(SheetImpact(each, self.before, self.after).notes()) for each in self.cast}
        return {character: its for character, its in notes.items() if its}

    @cached_property
    def revealed(self) -> list[Alike]:
        """Each secret that more people would see, with the sheets that have it."""
        holders = defaultdict(list)
        for character, notes in self.by_character.items():
            for note in notes:
                if note.code == "revealed":
                    holders[note].append(character)
        return [Alike(characters, [note]) for note, characters in holders.items()]

    @cached_property
    def on_every_sheet(self) -> list[Note]:
        if len(self.cast) < 2:
            return []
        first, *others = (self.by_character.get(each, []) for each in self.cast)
        return [note for note in _but_secrets(first) if all(note in each for each in others)]

    @cached_property
    def on_some_sheets(self) -> list[Alike]:
        groups = defaultdict(list)
        for character, notes in self.by_character.items():
            groups[tuple(each for each in _but_secrets(notes) if each not in self.on_every_sheet)].append(
                character
            )
        return [Alike(characters, notes) for notes, characters in groups.items() if notes]

    @cached_property
    def waiting(self) -> list[VisibleExchange]:
        """They will finish by the rules that they began under."""
        return waiting_for(self.gm)


def _but_secrets(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if note.code != "revealed"]
