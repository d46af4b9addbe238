"""A definition as a `System`, like any that is written in Python."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from rules.calculator import Rule
from rules.defined import calculator, creation, resets, wording
from rules.defined.effects import ROLL_TERM
from rules.defined.move import move_for
from rules.defined.rolls import RollRules
from rules.defined.sheets import SheetTypes
from rules.defined.worked import AnyValues
from rules.definitions import file
from rules.definitions.checked import CheckedGame
from rules.definitions.game import BLANK
from rules.definitions.parts import Named, words
from rules.definitions.rolls import FUDGE
from rules.inputs import Choice, Input
from rules.play import Actor, Chore, Moment, Move, Shortcut, Table
from rules.play.effects import REFILL
from rules.play.lending import LENT
from rules.play.picks import REAL_DICE
from rules.play.turns import AnyOrder, Elective, InOrder
from rules.reference import Topic
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.vocabulary import Vocabulary

TURNS = {"initiative": InOrder(), "any": AnyOrder(), "picked": Elective()}
TERMS = {LENT: _("Lent"), REFILL: _("back to full"), resets.TIME: _("time passes")}
ON_A_TURN = 5  # buttons


class DefinedGame(System):
    def __init__(self, text: str, key: str = BLANK) -> None:
        """`key` is that of the starter that it began as."""
        self.text, self.key = text, key
        self.game = game = file.read(text)
        self.sheets = self._sheet_types()
        self.checked = self.sheets.game
        self.name, self.summary, self.notice = words(game.name), words(game.summary), words(game.notice)
        self.gm_name, self.session_words = words(game.words.gm), wording.session_words(game)
        self.vocabulary = self._vocabulary()
        self.is_empty = not game.rolls and not any(each.fields for each in game.sections)
        self.has_shared_sheets = any(each.shared for each in game.sheets)
        self.turns = TURNS[game.turns.order]
        self.rolls = {
            key: RollRules(names, self.sheets, self.vocabulary) for key, names in self.checked.rolls.items()
        }
        self.moves = [move_for(each, self.rolls) for each in self.rolls.values()]
        self.terms = TERMS | {ROLL_TERM + key: each.roll.name for key, each in self.rolls.items()}

    def _sheet_types(self) -> SheetTypes:
        return SheetTypes(CheckedGame(self.game))

    def _vocabulary(self) -> Vocabulary:
        return wording.vocabulary_of(self.checked)

    @cached_property
    def rules(self) -> Sequence[Rule]:  # type: ignore[override]
        return [calculator.rule_for(each) for each in self.rolls.values() if each.roll.dice]

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return [REAL_DICE]

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return self.sheets.sections(stored, npc=npc)

    def sheet_types(self, *, npc: bool) -> Choice:
        return self.sheets.choice(npc=npc)

    def depends_on(self, field: str) -> bool:
        return field in self.sheets.depended_on

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(self.checked, self.sheets.values(sheet.stored, npc=False, today=sheet))

    def dice(self, options: Values) -> str:
        """The first group whose sides are always the same."""
        for group in (group for roll in self.game.rolls for group in roll.dice):
            if isinstance(group.sides, int) or group.sides == FUDGE:
                return f"{group.count if isinstance(group.count, int) else 1}d{group.sides}"
        return "1d6"

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        """Those that take a turn, and the first few of the rest: a game lists its rarer rolls last.

        One with no dice is among them only if it has a condition, which has just come to hold.
        """
        own = [each for each in self.moves if each.key in self.rolls]
        taking = [each for each in own if each.takes_turn and each.offered(table, actor)]
        usual = (each for each in own if each.rolls or self.rolls[each.key].roll.when is not True)
        others = (each for each in usual if not each.takes_turn and each.offered(table, actor))
        moves = [*taking, *islice(others, 1 if taking else 3)]
        return [(move, Shortcut(move.label, {})) for move in moves[:ON_A_TURN]]

    def initiative(self, actor: Actor, settings: Values) -> int:
        return AnyValues(self.checked.scope, self.sheets.of(actor)).number(self.game.turns.initiative)

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return resets.chores(table, self.sheets, moment, actor)

    def topics(self, options: Values) -> Sequence[Topic]:
        return list(wording.topics(self.game))

    def term(self, key: str) -> str:
        is_retired = key.startswith(ROLL_TERM) and key not in self.terms
        return str(Named(key.removeprefix(ROLL_TERM)).name) if is_retired else super().term(key)


@lru_cache(maxsize=200)
def game_from(text: str, key: str = BLANK) -> DefinedGame:
    """Or else an `Invalid`, whose `field` is the place of the fault."""
    return DefinedGame(text, key)
