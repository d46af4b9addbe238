"""An overlay as a `System`: the built-in game decides, and the definition adds to what it says."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.functional import cached_property
from django.utils.text import format_lazy

from rules.calculator import Rule
from rules.defined import DefinedGame
from rules.defined.sheets import SheetTypes
from rules.definitions import file
from rules.definitions.checked import CheckedGame
from rules.definitions.game import FORMAT, Game
from rules.inputs import Input
from rules.overlays.bases import base_of, blanks_of, in_every_language
from rules.overlays.changes import Changes
from rules.overlays.joining import joined, off_the_card_until_used
from rules.overlays.moves import hidden_from, renamed
from rules.overlays.options import with_added_traits, without_choices
from rules.play import Actor, Aspect, Chore, Moment, Move, Shortcut, Table
from rules.play.effects import AdjustPool, Write
from rules.play.hits import ANY
from rules.reference import Topic
from rules.refreshes import Refresh
from rules.refusals import Words
from rules.sheets import Finding, Section, Sheet, Track
from rules.system import System, Values
from rules.vocabulary import Vocabulary

ADDED_ON_A_TURN = 2  # buttons, beside the game's own


def empty_overlay(system: System) -> str:
    return file.write(Game(FORMAT, in_every_language(system.name), base=system.key))


def _fields_of(chore: Chore) -> set[str]:
    changes = (each for each in chore.effects if isinstance(each, AdjustPool | Write))
    return {each.pool if isinstance(each, AdjustPool) else each.field for each in changes}


class OverlaidGame(DefinedGame):
    def __init__(self, text: str, base: System) -> None:
        self.base = base
        super().__init__(text, base.key)
        self.summary = self.summary or base.summary
        self.notice = format_lazy("{} {}", base.notice, self.notice) if self.notice else base.notice
        self.gm_name = self.gm_name or base.gm_name
        if not self.game.words.session:
            latecomer = base.session_words.latecomer or self.session_words.latecomer
            self.session_words = replace(base.session_words, latecomer=latecomer)
        self.turns, self.aspect_rules, self.gm_pool = base.turns, base.aspect_rules, base.gm_pool
        self.game_creation = base.game_creation
        self.is_empty = False
        self.idle_fields, self.renamed_fields = self._idle_fields(), self.names.of("field")
        self.moves = [*map(self._as_changed, base.moves), *self.moves]
        for each in self.rolls.values():
            each.ladder = base.total_name
            each.invokes = base.aspect_rules.invokes if base.aspect_rules else None
        self.terms = {**self.terms, **base.terms}

    def _sheet_types(self) -> SheetTypes:
        checked = CheckedGame(self.game, base_of(self.base))
        self.changes = {key: Changes(self.game.built_in, checked.base, key) for key in checked.sheets}
        self._common = Changes(self.game.built_in, checked.base, "")
        self.names = self._common.names
        return SheetTypes(checked, {k: self.names.field(each) for k, each in blanks_of(self.base).items()})

    def _vocabulary(self) -> Vocabulary:
        fields = {each.key: self.checked.base.parts["field"][each.key] for each in self.checked.base.fields}
        own = self.names.vocabulary(self.base.vocabulary).labels
        return Vocabulary({**fields, **self.names.of("field"), **own, **super()._vocabulary().labels})

    def _idle_fields(self) -> set[str]:
        people = {key: each for key, each in self.sheets.rules.items() if not each.names.sheet.shared}
        added = (rules.blanks[key] for rules in people.values() for key in rules.names.added)
        if not people or any(isinstance(each, Track) and each.hits == ANY for each in added):
            return set()
        return set.intersection(*(self.changes[key].hidden_fields for key in people))

    def _as_changed(self, move: type[Move]) -> type[Move]:
        def is_hidden(actor: Actor | None) -> bool:
            sheet_type = self.sheets.type_of(actor.sheet.stored, npc=actor.is_npc) if actor else ""
            return self.changes.get(sheet_type, self._common).hides(move)

        changed = renamed(move, self.names) if self.names.labels else move
        is_ever_hidden = any(each.hides(move) for each in self.changes.values())
        return hidden_from(changed, is_hidden) if is_ever_hidden else changed

    @cached_property
    def rules(self) -> Sequence[Rule]:  # type: ignore[override]
        return self.base.rules

    def option_inputs(self, options: Values) -> Sequence[Input]:
        added = [each for rules in self.sheets.rules.values() for each in rules.blanks.values()]
        return [
            with_added_traits(each, added) for each in self.names.inputs(self.base.option_inputs(options))
        ]

    def options(self, stored: Values) -> dict[str, Any]:
        return self.base.options(stored)

    def options_without(self, options: Values, hidden: Collection[str]) -> Values:
        return self.base.options_without(options, hidden)

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        changes = self.changes[self.sheets.type_of(stored, npc=npc)]
        in_force = self.options_without(options, changes.hidden_fields)
        built_in = changes.applied(self.base.sections(changes.shown(stored), in_force, npc=npc))
        added = self.sheets.sections(stored, npc=npc, built_in=Sheet(built_in, stored, options))
        if npc and self.is_nameless(stored):
            added = [off_the_card_until_used(each, stored) for each in added]
        return joined(built_in, added, self.game.sections)

    def is_nameless(self, stored: Values) -> bool:
        return self.base.is_nameless(stored)

    def review(self, sheet: Sheet) -> list[Finding]:
        """The game's own limits are for a person."""
        usual = [] if sheet.is_shared else self.base.review(sheet)
        return [*(each for each in usual if each.field not in sheet.hidden), *super().review(sheet)]

    def dice(self, options: Values) -> str:
        return self.base.dice(options)

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        for usual, shortcut in self.base.turn_moves(table, actor):
            if (move := self.move(usual.key)) is usual:
                yield move, shortcut
            elif move.offered(table, actor):
                yield move, replace(shortcut, label=move.label) if shortcut.label == usual.label else shortcut
        yield from [each for each in super().turn_moves(table, actor) if each[0].takes_turn][:ADDED_ON_A_TURN]

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        """Only resets move an added field. Where both would change a built-in one, the reset stands."""
        resets = list(super().chores(table, moment, actor))
        left_alone = set(self.sheets.of(actor).rules.names.added).union(*map(_fields_of, resets))
        for chore in self.base.chores(table, moment, actor):
            if not (fields := _fields_of(chore)) or fields - left_alone:
                yield replace(chore, label=self.names.about_a_field(chore.label))
        yield from resets

    def scene_chores(self, table: Table, moment: Moment, scene: str) -> Iterable[Chore]:
        return self.base.scene_chores(table, moment, scene)

    def conflict_inputs(self, options: Values) -> Sequence[Input]:
        kind, *others = self.names.inputs(self.base.conflict_inputs(options))
        idle = [key for key, track in self.base.conflict_fields.items() if track in self.idle_fields]
        return [without_choices(kind, idle), *others]

    def initiative(self, actor: Actor, settings: Values) -> int:
        return self.base.initiative(actor, settings)

    def refresh(self, options: Values, sheet: Sheet, pool: str) -> Refresh | None:
        is_reset = any((each.at, each.field) == ("session_start", pool) for each in self.game.resets)
        return None if is_reset else self.base.refresh(options, sheet, pool)

    def depends_on(self, field: str) -> bool:
        """An added gauge can come onto the card of a nameless NPC."""
        is_added = any(field in each.names.added for each in self.sheets.rules.values())
        return is_added or self.base.depends_on(field) or super().depends_on(field)

    def unspent(self, sheet: Sheet) -> Sequence[tuple[Words, int]]:
        return self.base.unspent(sheet)

    def aspect_inputs(self, options: Values) -> Sequence[Input]:
        return self.base.aspect_inputs(options)

    def check_aspect(self, table: Table, on: str, details: Values, changed: Values) -> None:
        self.base.check_aspect(table, on, details, changed)

    def aspect_note(self, table: Table, aspect: Aspect) -> str:
        return self.base.aspect_note(table, aspect)

    def total_name(self, total: int) -> str:
        return self.base.total_name(total)

    def signature(self, sheet: Sheet) -> str:
        return self.base.signature(sheet)

    def topics(self, options: Values) -> Sequence[Topic]:
        return [*self.base.topics(options), *super().topics(options)]
