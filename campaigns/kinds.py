"""All that a kind of event is, declared once. The log, undo, live pages, archives and the docs read it.

Each app registers its kinds in its `events`. An action records a kind, and its undo may call an action, so
the two import each other. Actions therefore import the package (`from characters import events`), not a name.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from django.db.models import Model, Q

from campaigns.changes import Changes
from campaigns.models import Campaign, Event, Member
from core.shapes import exactly

if TYPE_CHECKING:
    from campaigns.beats import Beat
    from campaigns.log import Entry, Reading

Data = dict[str, Any]
Projection = Callable[[Event, Member, "Reading"], Data | None]
Reverse = Callable[[Member, Event], None]

NOTHING = exactly({})

KINDS: dict[str, "Kind"] = {}


@dataclass(frozen=True)
class Payload:
    """What an event stores. Undo writes it back into the game, so an archive's events are held to it."""

    about: type[Model] | None = None  # what its subject is the key of
    public: Any = NOTHING
    secret: Any = NOTHING
    or_nobody: bool = False  # its subject may be empty
    # What is stored of these depends on the campaign's game, which the importer asks.
    is_revision: bool = False
    sheet_part: Literal["", "pool", "extra_field"] = ""


@dataclass(frozen=True)
class InChronicle:
    beats: "Callable[[Entry, Member, Reading], Iterable[Beat]]"
    only: Callable[[Campaign], Q] = lambda campaign: Q()  # which events of the kind are worth reading


@dataclass(eq=False)
class Kind:
    key: str  # stored, and so for ever
    project: Projection  # what a member is told of such an event, or None if not even that it happened
    template: str = ""  # its line in a history
    in_log: bool = False  # and at the table
    anonymous: bool = False  # its actor is only a stand-in, and is not told
    about: type[Model] | None = None  # the kind of piece that its subject is, if it is one
    has_line: "Callable[[Event, Reading], bool]" = lambda event, reading: True  # for anyone
    as_line: "Callable[[Entry, Member, Reading], Entry | None] | None" = None
    reverse: Reverse | None = None  # its undo
    personal: bool = False  # a player may undo their own
    goes_back_first: Callable[[Event], bool] = lambda event: False
    _: KW_ONLY
    description: str = ""  # for programs, in Markdown: every key that `project` can give, in backticks
    payload: Payload | None = None
    title: "Callable[[Entry], str] | None" = None  # of a line too long to quote
    chronicle: InChronicle | None = None  # most kinds are not in it
    changes: "Changes | Callable[[Event, Reading], Changes] | None" = None  # which open pages follow
    why_no_line: str = ""
    why_no_undo: str = ""
    why_reloads: str = ""  # without `changes`, open pages fetch themselves whole
    also_reverse: list[Reverse] = field(default_factory=list)  # see `also_undoes`

    @property
    def missing_parts(self) -> list[str]:
        parts = {
            "description": self.description,
            "payload": self.payload,
            "template or why_no_line": self.template or self.why_no_line,
            "reverse or why_no_undo": self.reverse or self.why_no_undo,
            "changes or why_reloads": self.changes is not None or self.why_reloads,
        }
        return [name for name, part in parts.items() if not part]

    def changes_by(self, event: Event, reading: "Reading") -> Changes | None:
        return self.changes(event, reading) if callable(self.changes) else self.changes


def register(key: str, project: Projection, template: str = "", *, in_log: bool = True, **more: Any) -> Kind:
    """`more` are the other fields of `Kind`."""
    KINDS[key] = Kind(key, project, template, in_log and bool(template), **more)
    return KINDS[key]


def also_undoes(kind: Kind) -> Callable[[Reverse], Reverse]:
    """For an app that has more to take back when a kind of a lower app is undone."""

    def attach(reverse: Reverse) -> Reverse:
        kind.also_reverse.append(reverse)
        return reverse

    return attach


def strike_out(member: Member, event: Event) -> None:
    """The undo of an event that only tells of something. Being marked as undone is all that happens to it."""
