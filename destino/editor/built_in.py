"""An overlay's outline on one type of sheet: the game's own parts, with the additions among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from destino.editor.bases import anchor_of, base_under, name_of, new_label, usual_name
from destino.editor.changes import place_within
from destino.editor.drafting import seen
from destino.editor.offers import HIT_TRACK, POOL, RATING, offer_to_change, section_offer
from destino.editor.outline import Line, query
from destino.editor.places import list_at
from rules.definitions.bases import are_shared
from rules.definitions.fields import SheetType
from rules.definitions.game import Game
from rules.overlays.hiding import hidden_on
from rules.refusals import Words
from rules.sheets import Due, Field, Ratings
from rules.system import Values
from rules.systems import SYSTEMS

ICONS = {
    "pool": "coins",
    "track": "square-check",
    "rating": "chart-no-axes-column",
    "list": "list",
    "slots": "rows-3",
    "text": "type",
    "derived": "calculator",
    "wounds": "bandage",
}
ONLY_FOR = {False: gettext_lazy("Only player characters"), True: gettext_lazy("Only NPCs")}


@dataclass
class BuiltInLine:
    game: Game
    sheet_type: str
    part: str
    key: str
    icon: str = ""
    note: Words = ""
    inside: Sequence["BuiltInLine"] = ()  # a section's fields, or a field's traits
    added: list[Line] = field(default_factory=list)  # the GM's fields, in a section
    is_listed_in_settings: bool = False  # a campaign option says which traits it has

    @property
    def anchor(self) -> str:
        return anchor_of(self.part, self.key)

    @property
    def name(self) -> Words:
        return name_of(self.game, self.part, self.key, self.sheet_type)

    @property
    def was(self) -> Words:
        is_renamed = new_label(self.game, self.part, self.key, self.sheet_type)
        return usual_name(self.game, self.part, self.key) if is_renamed else ""

    @property
    def is_hidden(self) -> bool:
        return self.sheet_type in hidden_on(self.game, self.part, self.key)

    @property
    def can_hide(self) -> bool:
        shared = are_shared(self.game, [self.sheet_type])
        return base_under(self.game).can_hide(self.part, self.key, shared=shared)

    @property
    def summary(self) -> str:
        was = _("Usually “%s”") % self.was if self.was else ""
        return " · ".join(str(each) for each in (was, self.note, self._why_fixed) if each)

    @property
    def _why_fixed(self) -> str:
        """Traits say it once, for all of them."""
        if self.can_hide or self.part == "trait":
            return ""
        needed = next((each for each in self.inside if each.part == "field" and not each.can_hide), None)
        return (
            _("Always shown: the rules need “%s”") % needed.name
            if needed
            else _("Always shown: the rules need it")
        )

    @property
    def has_renamed(self) -> bool:
        return any(each.was for each in self.inside)

    @property
    def rename_query(self) -> str:
        """To the change that names it here, or else to a new one."""
        changes = list_at(self.game, "built_in").placed
        own = [each for each in changes if (each.part.part, each.part.key) == (self.part, self.key)]
        naming = [each for each in own if each.part.label and self.sheet_type in each.part.sheets]
        if found := naming or [each for each in own if each.part.label and not each.part.sheets]:
            return query(place=found[-1].place, seen=seen(found[-1]))
        return query(place="built_in", add=offer_to_change(self.part, self.key).key)

    @property
    def add_query(self) -> str:
        return query(place=place_within(self.key, self.sheet_type), add="")


@dataclass(frozen=True)
class Idea:
    """A common addition, one click away."""

    icon: str
    label: Words
    example: Words
    query: str


class OverlayOutline:
    def __init__(self, game: Line, sheet: SheetType, options: Values) -> None:
        self.game, self.sheet, self.options = game.placed.game, sheet, options
        self.system = SYSTEMS[self.game.base]
        sections = game.lists["sections"].lines
        self._added = [each for each in sections if sheet.key in (each.placed.part.sheets or [sheet.key])]

    @cached_property
    def sections(self) -> list[BuiltInLine]:
        """As the campaign's options lay them out. What only NPCs have comes after the rest."""
        sides = {"pc": [False], "npc": [True], "both": [False, True]}[self.sheet.used_for]
        found: dict[str, dict[str, tuple[Field, list[bool]]]] = {}
        for npc in sides:
            for section in self.system.sections({}, self.options, npc=npc):
                for each in section.fields:
                    found.setdefault(section.key, {}).setdefault(each.key, (each, []))[1].append(npc)
        return [
            self._line(
                "section",
                key,
                inside=[
                    self._field(each, "" if had_by == sides else ONLY_FOR[had_by[0]])
                    for each, had_by in fields.values()
                    if not isinstance(each, Due)  # the rules' own bookkeeping
                ],
                added=[
                    line
                    for each in self._added
                    if each.placed.part.into == key
                    for line in each.lists["fields"].lines
                ],
            )
            for key, fields in found.items()
        ]

    @property
    def own_sections(self) -> list[Line]:
        hosts = {each.key for each in self.sections}
        return [each for each in self._added if each.placed.part.into not in hosts]

    @property
    def add_section_query(self) -> str:
        return query(place="sections", add=section_offer(self.sheet.key).key)

    @property
    def moves(self) -> list[BuiltInLine]:
        hidden = {
            each.key: each.name
            for section in self.sections
            for each in section.inside
            if section.is_hidden or each.is_hidden
        }
        return [
            self._line(
                "move", move.key, note=self._gone_with([hidden[k] for k in move.needs_fields if k in hidden])
            )
            for move in self.system.moves
        ]

    @property
    def ideas(self) -> list[Idea]:
        """A rating goes beside the game's own, and a pool or a track beside its harm, which comes first."""
        rolled = self.system.rolled_fields[0]
        of_traits = next(each for each in self.sections if any(line.key == rolled for line in each.inside))
        places = (RATING, of_traits), (POOL, self.sections[0]), (HIT_TRACK, self.sections[0])
        ideas = [
            Idea(
                offer.icon,
                offer.label,
                offer.example,
                query(place=place_within(host.key, self.sheet.key), add=offer.key),
            )
            for offer, host in places
        ]
        shared = _("A ship, base, crew or faction")
        return [*ideas, Idea("rocket", _("A shared sheet"), shared, query(place="sheets", add=""))]

    def _line(self, part: str, key: str, **more: Any) -> BuiltInLine:
        return BuiltInLine(self.game, self.sheet.key, part, key, **more)

    def _field(self, field: Field, note: Words) -> BuiltInLine:
        offered = field.offered if isinstance(field, Ratings) else ()
        known = base_under(self.game).keys("trait")
        lists = (each for each in self.options.values() if isinstance(each, list | tuple))
        return self._line(
            "field",
            field.key,
            icon=ICONS.get(field.kind, "sliders-horizontal"),
            note=note,
            inside=[self._line("trait", key) for key in offered if key in known],
            is_listed_in_settings=bool(offered) and any(list(each) == list(offered) for each in lists),
        )

    @staticmethod
    def _gone_with(names: list[Words]) -> str:
        return _("Not offered while “%s” is hidden") % names[0] if names else ""
