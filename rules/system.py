"""What the rest of Destino knows about any game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from rules.calculator import Rule
from rules.inputs import Choice, Input, defaults
from rules.play import Actor, Aspect, Chore, Moment, Move, Shortcut, Table
from rules.play.features import SESSIONS, AspectRules, GameCreation, GmPool, SessionWords
from rules.play.turns import InOrder, Turns
from rules.reference import Topic, options_topic
from rules.refreshes import Refresh
from rules.refusals import NotFound, Words
from rules.sheets import Finding, Section, Sheet, custom_field
from rules.sheets.custom import DESCRIPTION, NOTES
from rules.vocabulary import Vocabulary

Values = Mapping[str, Any]

COMMON_TERMS = {
    "modifier": _("Modifier"),
    "success": _("Success"),
    "failure": _("Failure"),
    "taken_out": _("Taken out"),
    "undone": _("undo"),
    "resized": _("new size"),
}


class System(ABC):
    key: str
    name: Words
    summary: Words
    vocabulary: Vocabulary
    terms: Mapping[str, Words]  # its other words: verdicts, reasons, named aspects
    moves: Sequence[type[Move]]
    turns: Turns = InOrder()
    session_words: SessionWords = SESSIONS
    aspect_rules: AspectRules | None = None
    gm_pool: GmPool | None = None
    game_creation: GameCreation | None = None
    rules: Sequence[Rule]
    notice: Words = ""  # what its licence asks to be shown
    gm_name: Words = ""  # what it calls the GM, if not that
    is_empty: bool = False  # so far, it has no fields and no rolls
    has_shared_sheets: bool = False  # some type of sheet is a ship, a crew or the like
    fixed_fields: Collection[str] = ()  # its rules cannot do without these, so no overlay hides them
    personal_fields: Collection[str] = ()  # those of them that a shared sheet can do without
    rolled_fields: Sequence[str] = ()  # an overlay's ratings are rolled as the traits of one, or of the first
    conflict_fields: Mapping[str, str] = {}  # the track that each kind of conflict is fought over
    idle_fields: Collection[str] = ()  # an overlay hides these from every person, and no track stands in
    renamed_fields: Mapping[str, Words] = {}  # by an overlay

    @abstractmethod
    def option_inputs(self, options: Values) -> Sequence[Input]:
        """The campaign's options. What one offers may depend on the others."""

    @abstractmethod
    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        """A sheet's layout, which may follow from its own values: a skill can lengthen a track."""

    @abstractmethod
    def review(self, sheet: Sheet) -> list[Finding]:
        """What a new player character lacks, or has too much of."""

    @abstractmethod
    def dice(self, options: Values) -> str:
        """The expression that this game usually rolls."""

    @abstractmethod
    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        """What a fighter is offered on their turn."""

    @abstractmethod
    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        """What the passing of this moment does to a character."""

    def layouts(self) -> Iterable[Sequence[Section]]:
        """Between them, these have every field that it can lay out."""
        return [self.sections({}, self.options({}), npc=npc) for npc in (False, True)]

    def options_without(self, options: Values, hidden: Collection[str]) -> Values:
        """Those that lay out a sheet on which an overlay hides these fields."""
        return options

    def sheet_types(self, *, npc: bool) -> Choice | None:
        """Where the game has types of sheet. A character stores its own under the choice's key."""
        return None

    def is_nameless(self, stored: Values) -> bool:
        """Whether an NPC with these values is one of a crowd, whose card is kept short."""
        return False

    def depends_on(self, field: str) -> bool:
        """Whether any step of this pool or track can change other fields, or what a roll offers."""
        return False

    def conflict_inputs(self, options: Values) -> Sequence[Input]:
        """What the GM settles when a conflict starts. The first is its `kind`, a Choice."""
        return [Choice("kind", _("Kind"), choices={"combat": _("Combat")}, default="combat")]

    def initiative(self, actor: Actor, settings: Values) -> int:
        """The highest goes first. In a game with no rule for it, the GM puts the fighters in order."""
        return 0

    def refresh(self, options: Values, sheet: Sheet, pool: str) -> Refresh | None:
        """What the start of a session does to this pool of a player character."""
        return None

    def unspent(self, sheet: Sheet) -> Sequence[tuple[Words, int]]:
        """What a milestone has left a player character to spend, by the moves that `advances` marks."""
        return ()

    def scene_chores(self, table: Table, moment: Moment, scene: str) -> Iterable[Chore]:
        """Those that fall on none of the scene's own cast."""
        return ()

    def aspect_inputs(self, options: Values) -> Sequence[Input]:
        """The details of a placed aspect. One with no text is called by the term in its `kind`."""
        return ()

    def check_aspect(self, table: Table, on: str, details: Values, changed: Values) -> None:
        """Refuse any of the details just `changed` that would not count, given them all."""
        return

    def aspect_note(self, table: Table, aspect: Aspect) -> str:
        """Those details in words, for its card."""
        return ""

    def total_name(self, total: int) -> str:
        """What the game calls the total of a move, where it has a word for it."""
        return ""

    def signature(self, sheet: Sheet) -> str:
        """Plain text that goes under a character's posts, as it stood when each was written."""
        return ""

    def topics(self, options: Values) -> Sequence[Topic]:
        """Its rules in brief, as these options have them."""
        return ()

    def reference(self, options: Values) -> list[Topic]:
        return [*self.topics(options), options_topic(self.option_inputs(options), options)]

    def options(self, stored: Values) -> dict[str, Any]:
        return defaults(self.option_inputs(stored)) | dict(stored)

    def sheet(
        self, stored: Values, options: Values, *, npc: bool = False, custom: Sequence[Values] = ()
    ) -> Sheet:
        def lay_out(values: Values) -> list[Section]:
            return [
                Section("face", "", [DESCRIPTION]),
                *self.sections(values, options, npc=npc),
                Section("custom", _("Extra fields"), [custom_field(spec) for spec in custom], aside=True),
                Section("notes", _("Notes"), NOTES),
            ]

        return Sheet(lay_out(stored), stored, options, lay_out)

    def move(self, key: str) -> type[Move]:
        for move in self.moves:
            if move.key == key:
                return move
        raise NotFound

    def move_with(self, aspect: Aspect) -> type[Move] | None:
        """The move that this aspect's menu offers first."""
        key = "" if self.aspect_rules is None else self.aspect_rules.move_with(aspect)
        return self.move(key) if key else None

    def term(self, key: str) -> str:
        return str(self._all_terms.label(key))

    def has_term(self, key: str) -> bool:
        return key in self._all_terms.labels

    @cached_property
    def _all_terms(self) -> Vocabulary:
        return Vocabulary({**self.vocabulary.labels, **self.terms, **COMMON_TERMS})
