"""Who must decide what, with the legal choices."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from rules.inputs import Input
from rules.odds import Odds
from rules.refusals import Words

if TYPE_CHECKING:
    from rules.play.moves import Play

Given = Mapping[str, Any]

GM = ""  # in place of a character


@dataclass(frozen=True)
class Shortcut:
    """A likely way to fill in an option's inputs, offered as one click."""

    label: Words
    given: Given
    step: int = 0  # on a scale, such as of difficulties, whose buttons stand in order


@dataclass(frozen=True)
class Option:
    key: str
    label: Words
    then: Callable[["Play", Given], None]
    inputs: Sequence[Input] = ()
    _: KW_ONLY
    shortcuts: Sequence[Shortcut] = ()
    odds: Callable[[Given], Odds | None] | None = None
    preview: Callable[[Given], str] | None = None  # a line for its form, which follows what is filled in
    minor: bool = False  # drawn apart from the choices that move the exchange on
    grave: bool = False  # too costly to be pressed by mistake
    uses_aspect: bool = False  # it invokes the one that its `aspect` input picks, whose menu offers it
    gives: Words = ""  # what that aspect does to the roll, in a word or two
    free_on: Collection[str] = ()  # the aspects, by ref, on which it can spend a free use
    folded: bool = False  # one of many ways to do the same thing, and not among the likeliest
    affordable: bool = True  # or else it has no button, and choosing it is refused with the reason


@dataclass(frozen=True)
class Share:
    """One result of a batch of rolls, and what it comes to for whoever holds it now."""

    name: str
    result: int  # which of the batch, from 0
    bare: int
    modifiers: str
    total: int
    against: str = ""
    outcome: str = ""
    hurts: bool = False


ASSIGN = "assign"  # the option that shares a batch out anew: its `order` gives each holder's result


@dataclass(frozen=True)
class Prompt:
    """With a question, the table waits for it. Without, it only holds what someone may still do."""

    key: str
    who: str
    options: Sequence[Option]
    question: str = ""
    detail: str = ""
    rolls: Sequence[dict[str, Any]] | None = None  # those that it is about, if not all of the exchange's
    shares: Sequence[Share] = ()
    about: str = ""  # the target, where the same is asked about each of several
    aside: Words = ""  # for a bystander's say in someone else's roll: the one button that leads to all such

    @property
    def can_assign(self) -> bool:
        return any(option.key == ASSIGN for option in self.options)

    @property
    def buttons(self) -> list[Option]:
        """The shares are the control for assigning."""
        return [option for option in self.options if option.key != ASSIGN and option.affordable]

    @property
    def set_apart(self) -> list[Option]:
        """A grave choice that comes first is the only way on, and keeps its place."""
        return [option for option in self.buttons[1:] if option.grave]

    @property
    def folded(self) -> list[Option]:
        return [option for option in self.buttons if option.folded]
