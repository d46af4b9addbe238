"""A character as one member is shown it. Templates get these, which hold only what that member may see."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.controls import Control
from campaigns.models import Member
from characters.actions.cast import NAME
from characters.models import Approval, Character
from characters.trait_rows import TraitRow, trait_rows
from characters.widgets import Widget, widget_for
from core.rows import state_of
from rules.inputs import Flag, Input, Number
from rules.refusals import Words
from rules.sheets import Field, Figure, Finding, List, Pool, Ratings, Sight, Slots, State, TextField
from rules.sheets.custom import DESCRIPTION
from rules.sheets.states import SHEET_TYPE


@dataclass(frozen=True)
class Panel:
    key: str
    label: Words
    aside: bool
    widgets: list[Widget[Any]]


@dataclass(frozen=True)
class CardAspect:
    ref: str  # empty for a wound that the rules do not take as an aspect
    text: str
    field: Field
    label: Words = ""  # of its slot
    is_mending: bool = False

    @property
    def is_secret(self) -> bool:
        return self.field.sight >= Sight.OWNER


def is_boxed(control: Input) -> bool:
    return isinstance(control, Number) and control.per_box > 0


def _place_on_card(field: Field) -> str:
    match field:
        case Pool(is_coin=True):
            return "coin"
        case Ratings():
            return "rolled"
        case List() if any(map(is_boxed, field.columns)):
            return "boxed_rows"
        case List() if field.move:
            return "rolled"
        case TextField(captioned=True, is_aspect=True) | List(is_aspect=True):
            return "aspect"  # it stands with the others, and not a second time
        case State(input=Flag()) | Figure(is_alert=True):
            return "state"
        case State() if is_boxed(field.input):
            return "boxed"
        case State(captioned=True) | Figure(captioned=True) | TextField(captioned=True):
            return "fact"
    return field.kind


class VisibleCharacter:
    def __init__(self, viewer: Member, character: Character, at_most: Sight = Sight.GM) -> None:
        self.viewer = viewer
        self.character = character
        self.sight = min(character.sight(viewer), at_most)
        self.runs_it = self.sight >= Sight.OWNER
        self.playable = self.runs_it and not viewer.campaign.archived
        self.is_face = self.sight < Sight.SHEET
        self.id = f"character-{character.pk}"

    @property
    def view(self) -> tuple[object, ...]:
        """Two viewers with the same view are shown the same card."""
        viewer, character, campaign = self.viewer, self.character, self.viewer.campaign
        game = campaign.system, campaign.definition_key, repr(campaign.chosen_options), campaign.archived
        names = character.owner and character.owner.name, character.player_names
        return state_of(character), names, game, int(self.sight), viewer.is_gm, viewer.preview

    @property
    def owns_it(self) -> bool:
        return self.runs_it and (self.viewer.is_gm or self.character.owner_id == self.viewer.pk)

    @property
    def is_reviewed(self) -> bool:
        """A ship asks for no approval, unless its game sets it limits of its own."""
        character = self.character
        if not self.runs_it or character.is_npc:
            return False
        return character.is_pc or character.approval != Approval.DRAFT or bool(self.findings)

    @property
    def shows_vacancies(self) -> bool:
        return self.playable

    def url(self, route: str, *args: object) -> str:
        return reverse(route, args=[self.character.pk, *args]) if self.playable else ""

    @property
    def name(self) -> Control:
        return Control(NAME, self.character.name, f"{self.id}-name", self.url("rename"))

    @cached_property
    def findings(self) -> list[Finding]:
        return self.character.findings() if self.runs_it else []

    @cached_property
    def open_findings(self) -> list[Finding]:
        waivers = self.character.waivers()
        return [finding for finding in self.findings if not any(map(finding.is_within, waivers))]

    @cached_property
    def widgets(self) -> dict[str, Widget[Any]]:
        sheet = self.character.sheet
        return {
            key: widget_for(sheet.fields[key])(self, sheet.fields[key], value)
            for key, value in sheet.seen(self.sight).items()
        }

    def widget(self, key: str) -> Widget[Any] | None:
        """Without making all the others."""
        sheet = self.character.sheet
        field = sheet.fields.get(key)
        if field is None or field.sight > self.sight:
            return None
        return widget_for(field)(self, field, field.seen(sheet[key], self.sight))

    @cached_property
    def card(self) -> dict[str, list[Widget[Any]]]:
        """What the card shows, by where it goes."""
        by_kind: dict[str, list[Widget[Any]]] = {}
        for widget in self.widgets.values():
            if widget.field.on_card:
                by_kind.setdefault(_place_on_card(widget.field), []).append(widget)
        return by_kind

    @property
    def trait_rows(self) -> list[TraitRow]:
        return trait_rows(self.card.get("rolled", ()))

    @cached_property
    def alike_gauges(self) -> list[Widget[Any]]:
        """Those that a small card cannot cut to an initial, since an earlier one has the same."""
        gauges = [each for kind in ("track", "pool") for each in self.card.get(kind, ())]
        cut = [each for each in gauges if not each.field.captioned]
        initials = [each.card_label[:1] for each in cut]
        return [each for at, each in enumerate(cut) if initials[at] in initials[:at]]

    @property
    def rolls(self) -> list[Widget[Any]]:
        """Those that have a button of dice on the card: one for each move."""
        rolled = [each for each in self.card.get("rolled", ()) if each.field.move]
        return list(
            {each.field.move: each for each in rolled if each.value or not each.field.captioned}.values()
        )

    @property
    def out_as(self) -> str:
        """All who see a character are told of its fall. The cause may say so itself, to those who see it."""
        field = self.character.sheet.emptied
        if field is None:
            return ""
        speaks = _place_on_card(field) == "state" or (isinstance(field, Pool) and field.empty_label)
        is_said = speaks and field.on_card and field.sight <= self.sight
        return "" if is_said else self.viewer.campaign.rules.term(field.out_as)

    @property
    def has_usual_sheet(self) -> bool:
        """It is of the type that a new character takes, and not a crew or a ship."""
        field = self.character.sheet.fields.get(SHEET_TYPE)
        return field is None or self.character.sheet[SHEET_TYPE] == field.load(None)

    @property
    def sheet_type(self) -> str:
        """Its name, in a game that has several."""
        widget = self.widget(SHEET_TYPE)
        return widget.shown if widget else ""

    @cached_property
    def aspects(self) -> list[CardAspect]:
        """Those that someone wrote on the sheet, less the consequences."""
        fields = (each.field for each in self.widgets.values() if each.field.is_aspect)
        return [
            CardAspect(line.ref(self.character.key, field.key), line.text, field)
            for field in fields
            if not (isinstance(field, Slots) and field.on_card)
            for line in field.aspects(self.character.sheet[field.key])
            if line.text
        ]

    @property
    def consequences(self) -> list[CardAspect]:
        found = []
        for widget in self.card.get("slots", ()):
            field = widget.field
            lines = field.aspects(self.character.sheet[field.key])
            refs = {line.part: line.ref(self.character.key, field.key) for line in lines}
            found += [
                CardAspect(
                    refs.get(slot.key, ""), text, field, slot.label, slot.is_mending(widget.value[slot.key])
                )
                for slot, text in field.taken(widget.value)
            ]
        return found

    @cached_property
    def motto(self) -> str:
        """A line under the name: what the system would show, or else what anyone can see."""
        texts = [*self.card.get("text", ()), self.widgets[DESCRIPTION.key]]
        return next((widget.value for widget in texts if widget.value), "")

    @cached_property
    def panels(self) -> list[Panel]:
        panels = []
        for section in self.character.sheet.sections:
            widgets = [self.widgets[field.key] for field in section.fields if field.key in self.widgets]
            widgets = [widget for widget in widgets if widget.is_on_sheet]
            if widgets or (self.playable and section.key == "custom"):
                panels.append(Panel(section.key, section.label, section.aside, widgets))
        return panels
