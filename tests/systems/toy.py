"""The smallest game that Destino can run. Only tests register it."""

from dataclasses import dataclass

from rules.dice import Expression, Pool, Throw
from rules.inputs import Choice, Number
from rules.outcomes import Outcome
from rules.play import Move, Report, Shortcut
from rules.play.effects import AdjustPool, Rolled
from rules.sheets import Finding, Health, Section
from rules.system import System
from rules.vocabulary import Vocabulary

D6 = Expression((Pool(1, 6),))


@dataclass
class Dare(Move):
    """Roll the stake or more, or lose as much nerve."""

    key = "dare"
    label = verb = group = "Dare"
    rolls = True

    who: str
    stake: int
    throws: tuple[Throw, ...]

    @classmethod
    def inputs(cls, table, actor):
        return [Number("stake", "Stake", low=1, high=6, default=3)]

    @classmethod
    def start(cls, play, actor, given):
        dare = cls(actor.key, given["stake"], D6.throw(play.dice))
        play.do(Rolled(actor.key, dare.outcome))
        if not dare.won:
            play.do(AdjustPool(actor.key, "nerve", -dare.stake, "fright"))
        return dare

    @property
    def outcome(self):
        return Outcome(str(D6), self.throws)

    @property
    def won(self):
        return self.outcome.total >= self.stake

    @property
    def involved(self):
        return [self.who]

    @property
    def finished(self):
        return True

    def prompts(self, table):
        return []

    def report(self, table):
        rolls = [self.outcome.told(table.term, in_full=True)]
        return Report(
            f"{table.name(self.who)} dares", rolls=rolls, verdict="success" if self.won else "failure"
        )


class Toy(System):
    key = "toy"
    name = "Nerve"
    summary = "One d6 and one pool."
    vocabulary = Vocabulary({})
    terms = {"fright": "fright"}
    moves = (Dare,)
    rules = ()

    def option_inputs(self, options):
        return [Number("nerve", "Nerve", low=1, high=20, default=5)]

    def sections(self, stored, options, *, npc):
        return [Section("state", "State", [Health("nerve", "Nerve", maximum=options["nerve"])])]

    def review(self, sheet):
        return [] if sheet["description"] else [Finding("faceless", "description", "Describe them.")]

    def dice(self, options):
        return str(D6)

    def conflict_inputs(self, options):
        return [Choice("kind", "Kind", choices={"contest": "Contest"}, default="contest")]

    def initiative(self, actor, settings):
        return actor.sheet["nerve"]

    def turn_moves(self, table, actor):
        return [(Dare, Shortcut("Dare", {}))]

    def chores(self, table, moment, actor):
        return []
