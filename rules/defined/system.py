"""A definition as a `System`, like any that is written in Python."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.defined import creation
from rules.defined.sheets import SheetTypes
from rules.definitions import file
from rules.definitions.checked import CheckedGame
from rules.definitions.game import BLANK
from rules.definitions.parts import words
from rules.inputs import Input
from rules.play import Actor, Chore, Moment, Move, Shortcut, Table
from rules.play.picks import REAL_DICE
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.vocabulary import Vocabulary


class DefinedGame(System):
    def __init__(self, text: str, key: str = BLANK) -> None:
        """`key` is that of the starter that it began as."""
        self.text, self.key = text, key
        self.game = file.read(text)
        self.checked = CheckedGame(self.game)
        self.sheets = SheetTypes(self.checked)
        self.name, self.summary, self.notice = map(
            words, (self.game.name, self.game.summary, self.game.notice)
        )
        self.gm_name = words(self.game.words.gm)
        self.vocabulary = Vocabulary()
        self.terms = {}
        self.moves = ()
        self.rules = ()

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return [REAL_DICE]

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return self.sheets.sections(stored, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(self.checked, self.sheets.values(sheet.stored, npc=False))

    def dice(self, options: Values) -> str:
        return "1d6"

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        return ()

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return ()


@lru_cache(maxsize=200)
def game_from(text: str, key: str = BLANK) -> DefinedGame:
    """Or else an `Invalid`, whose `field` is the place of the fault."""
    return DefinedGame(text, key)
