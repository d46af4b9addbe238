"""A character to try a draft on. What is written on it is kept in the GM's session, not in the campaign."""

import json
from collections.abc import Mapping
from copy import copy
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.models import Character, Kind
from characters.tokens import Colour
from characters.visible import Panel, VisibleCharacter
from rules.defined import DefinedGame
from rules.definitions.stored import stored_by
from rules.refusals import Refused
from rules.sheets import Field, Finding, Sheet
from rules.sheets.states import SHEET_TYPE

ID = 0  # of no real character. static/js/editor-sample.js sends what its controls post to the editor
SESSION_KEY = "editor_sample"
LONGEST = 5000  # characters, since every request reads the session


class Sample:
    def __init__(
        self, member: Member, session: SessionBase, rules: DefinedGame, sheet_type: str = ""
    ) -> None:
        self.member = member
        self.session = session
        self.rules = rules
        self.types = {key: each.sheet for key, each in rules.checked.sheets.items()}
        self.type = self.types.get(sheet_type) or next(iter(self.types.values()))
        self.is_npc = self.type.used_for == "npc"

    @property
    def stored(self) -> dict[str, Any]:
        """As a character's `values`. Less whatever was written under a key that is of another kind now."""
        kept = self._kept.get(self.type.key, {})
        fitting = {key: value for key, (shape, value) in kept.items() if self._fits(shape)}
        return fitting | {SHEET_TYPE: self.type.key}

    @cached_property
    def sheet(self) -> Sheet:
        return self.rules.sheet(
            self.stored, self.rules.options(self.member.campaign.chosen_options), npc=self.is_npc
        )

    @cached_property
    def who(self) -> VisibleCharacter:
        return _VisibleSample(self)

    def write(self, field: Field, value: Any) -> None:
        shape = {key: kind for key, kind in self._kinds.items() if key.partition(".")[0] == field.key}
        stored = field.stored_over(self.stored.get(field.key), value)
        own = self._kept.get(self.type.key, {}) | {field.key: [shape, stored]}
        sheets = {key: each for key, each in self._kept.items() if key in self.types} | {self.type.key: own}
        if len(json.dumps(sheets, ensure_ascii=False)) > LONGEST:
            raise Refused(_("The sample is full. Clear it to go on."), code="sample_full")
        self.session[SESSION_KEY] = [self.member.campaign_id, sheets]

    def clear(self) -> None:
        self.session.pop(SESSION_KEY, None)

    @property
    def _kept(self) -> dict[str, dict[str, Any]]:
        campaign_id, sheets = self.session.get(SESSION_KEY, (None, {}))
        return sheets if campaign_id == self.member.campaign_id else {}

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {each.key: each.kind for each in stored_by(self.rules.game)}

    def _fits(self, shape: Mapping[str, str]) -> bool:
        return all(self._kinds.get(key, kind) == kind for key, kind in shape.items())


class _VisibleSample(VisibleCharacter):
    def __init__(self, sample: Sample) -> None:
        viewer, campaign = copy(sample.member), copy(sample.member.campaign)
        viewer.campaign, campaign.draft_rules = campaign, sample.rules
        kind = Kind.NPC if sample.is_npc else Kind.PC
        name = str(sample.type.name) if sample.rules.game.sheets else _("Character")
        character = Character(
            pk=ID, campaign=campaign, key="sample", name=name, kind=kind, values=sample.stored
        )
        character.colour = Colour.TEAL
        character.sheet = sample.sheet
        super().__init__(viewer, character)
        self.sample = sample

    @property
    def view(self) -> tuple[object, ...]:
        return *super().view, self.sample.rules.text

    @cached_property
    def findings(self) -> list[Finding]:
        return [] if self.sample.is_npc else self.sample.rules.review(self.sample.sheet)

    @property
    def own_panels(self) -> list[Panel]:
        """Less the notes and the like, which every game's sheets have."""
        game = self.sample.rules.checked
        own = {*game.sheets[self.sample.type.key].fields, *game.base.keys("field")}
        return [each for each in self.panels if any(widget.field.key in own for widget in each.widgets)]
