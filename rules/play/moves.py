"""A move is a class that says how it starts. An instance is one exchange's state, which is stored."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.dice import Dice
from rules.inputs import Input, can_choose, clean_all
from rules.odds import Odds
from rules.play.effects import Effect, TakeBack
from rules.play.prompts import Given, Option, Prompt
from rules.play.table import Actor, Table
from rules.refusals import Refused, Words
from rules.sheets import Sight


@dataclass
class Play:
    """One step of an exchange: the table before it, the dice, and the effects gathered so far."""

    table: Table
    dice: Dice
    effects: list[Effect] = field(default_factory=list)
    carry_out_now: Callable[[Effect], Table] | None = None  # gives the table as the effect leaves it

    def do(self, *effects: Effect) -> None:
        self.effects.extend(effects)

    def take_back(self, after: int, *, one_step: bool = False) -> None:
        """At once, so that the rest of the step, such as a refund, reads a table without that outcome."""
        assert self.carry_out_now, "only an answer has anything to take back"
        self.table = self.carry_out_now(TakeBack(after, one_step))


@dataclass(frozen=True)
class Report:
    """An exchange as one reader is told it."""

    title: str
    quote: str = ""
    rolls: Sequence[dict[str, Any]] = ()
    verdict: str = ""  # a term
    lines: Sequence[str] = ()
    facts: dict[str, Any] = field(default_factory=dict)  # for programs: margin, stress
    # Where the move has its own words for its verdict, and for what stands beside it.
    verdict_label: str = ""
    tone: str = ""  # good, mixed or bad
    flags: Sequence[str] = ()


class Move(ABC):
    key: ClassVar[str]
    label: ClassVar[Words]
    verb: ClassVar[Words]  # on the button that makes it
    group: ClassVar[Words]  # its heading in the list of moves
    rolls: ClassVar[bool] = False
    takes_turn: ClassVar[bool] = False
    before_dice: ClassVar[bool] = False  # too late once a roll against its actor is on the table
    one_at_a_time: ClassVar[bool] = False  # a second would be a way to roll again
    one_offer: ClassVar[bool] = False  # a character's second waits until its first has been answered
    asks_many: ClassVar[bool] = False  # several prompts stand side by side, and each keeps its own key
    asks_apart: ClassVar[bool] = False  # `outdates` says which answers make which prompts stale
    advances: ClassVar[bool] = False  # it makes a character grow, which the chronicle tells
    gm_releases: ClassVar[bool] = False  # its roller learns the outcome only when the GM has answered
    counts_on_sheet: ClassVar[bool] = False  # it pays for what a sheet holds: see `unearned`
    needs_actor: ClassVar[bool] = True  # else a GM may also make it as nobody
    npcs_make_it: ClassVar[bool] = True  # else it is the GM's own, whichever of their NPCs it is made as
    gm_only: ClassVar[bool] = False
    sight: ClassVar[Sight] = Sight.FACE  # what a reader needs of its actor
    target_input: ClassVar[str] = ""  # the key of the input that picks whom it is aimed at
    needs_fields: ClassVar[Sequence[str]] = ()  # it goes from the sheets on which an overlay hides one
    is_attack: ClassVar[bool] = False  # the one that a token offers first

    @classmethod
    def offered(cls, table: Table, actor: Any) -> bool:
        """Whether it makes sense as things stand."""
        return True

    @classmethod
    def refusal(cls, table: Table, actor: Any) -> Refused:
        """For someone who tries it when it is not offered."""
        return Refused(_("That move is not possible as things stand."), code="not_offered")

    @classmethod
    def why_missing(cls, table: Table, actor: Any) -> str:
        """For the list of moves, if it is not offered and someone would look for it there."""
        return ""

    @classmethod
    @abstractmethod
    def inputs(cls, table: Table, actor: Any) -> Sequence[Input]:
        """Declared once: they build the form, check the API's body and describe it."""

    @classmethod
    def suggested(cls, table: Table, actor: Any) -> Given:
        """What its form starts with in place of a default. Programs count on the defaults, so those stay."""
        return {}

    @classmethod
    def asks(cls, table: Table, actor: Any) -> bool:
        """Whether there is anything to fill in or look at first. If not, it is one click."""
        return cls.rolls or bool(cls.inputs(table, actor))

    @classmethod
    def aimed_at(cls, table: Table, actor: Any, target: Actor) -> Given:
        """The inputs that aim it at this character, or none if it cannot be."""
        key, value = cls.target_input, str(target.id)
        return {key: value} if key and can_choose(cls.inputs(table, actor), key, value) else {}

    @classmethod
    def label_for(cls, actor: Any) -> Words:
        """For its target's menu, where the bare label may seem to be said of the target."""
        return _("%s attacks") % actor.name if actor and cls.is_attack else cls.label

    @classmethod
    def odds(cls, table: Table, actor: Any, given: Given) -> Odds | None:
        """From what the reader may know, and nothing else."""
        return None

    @classmethod
    def preview(cls, table: Table, actor: Any, given: Given) -> str:
        """A line for its form, which follows what is filled in."""
        return ""

    @classmethod
    @abstractmethod
    def start(cls, play: Play, actor: Any, given: Given) -> Self: ...

    @property
    @abstractmethod
    def involved(self) -> list[str]: ...

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether nobody will be asked anything more. It may still be open to amendment."""

    @abstractmethod
    def prompts(self, table: Table) -> Iterable[Prompt]: ...

    @abstractmethod
    def report(self, table: Table) -> Report: ...

    def unearned(self, table: Table) -> Words:
        """What it pays for that this table does not hold. An undo that would bring that about is refused."""
        return ""

    def is_open_for(self, who: str) -> bool:
        """Whether, while it waits, this character's part in it is still to be decided."""
        return who in self.involved

    def outdates(self, answered: str, asked: str) -> bool:
        """Whether, once one prompt is answered, another must be read again. Both are given by their keys."""
        return True

    def option(
        self, table: Table, prompt_key: str, option_key: str, check: Callable[[Prompt], None] | None = None
    ) -> tuple[Prompt, Option]:
        """`check` may refuse the prompt, before anything is said of its options."""
        for prompt in (each for each in self.prompts(table) if each.key == prompt_key):
            if check:
                check(prompt)
            for option in prompt.options:
                if option.key == option_key:
                    return prompt, option
        raise Refused(_("That choice is not open now."), code="not_offered")

    def answer(self, play: Play, option: Option, given: object) -> None:
        option.then(play, clean_all(option.inputs, given))


class Instant(Move):
    """Done as soon as it is made, with nothing to ask."""

    @property
    def finished(self) -> bool:
        return True

    def prompts(self, table: Table) -> Iterable[Prompt]:
        return ()


@dataclass
class DicelessMove(Instant):
    """One character's, with no dice."""

    group = gettext_lazy("Act")
    sight = Sight.SHEET

    who: str

    @property
    def involved(self) -> list[str]:
        return [self.who]
