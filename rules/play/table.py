"""The game as it stands, as plain values, and how much of it one reader may be told."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.refusals import Words
from rules.sheets import Sheet, Sight

T = TypeVar("T")


@dataclass(frozen=True)
class Actor:
    key: str
    id: int  # what API clients call it
    name: str
    read_sheet: Callable[[], Sheet]
    sight: Sight = Sight.GM  # the reader's
    common_sight: Sight = Sight.SHEET  # that of every player
    is_npc: bool = False
    player: str = ""  # the same for all that are in the same players' hands, and empty for a GM's
    in_play: bool = True
    scene: str = ""
    runners: tuple[str, ...] = ()  # the keys of all the players who run it, its owner first

    @cached_property
    def sheet(self) -> Sheet:
        return self.read_sheet()

    @property
    def readable(self) -> bool:
        return self.sight >= Sight.SHEET

    @property
    def has_player(self) -> bool:
        return bool(self.player)

    @property
    def is_pc(self) -> bool:
        """One person of the party, and not its ship or its crew."""
        return not (self.is_npc or self.sheet.is_shared)

    @property
    def is_with_party(self) -> bool:
        """An NPC that a player runs is on the players' side."""
        return self.has_player or not self.is_npc

    def shares_a_runner(self, other: "Actor") -> bool:
        return not set(self.runners).isdisjoint(other.runners)

    @cached_property
    def aspects(self) -> list["Aspect"]:
        """Those on its sheet, whoever may read them."""
        return [
            Aspect(
                line.ref(self.key, key),
                line.text,
                line.term,
                on=self.key,
                public=sheet_field.sight <= self.common_sight,
                free_uses=tuple(line.free_uses),
                sight=max(sheet_field.sight, Sight.SHEET),
            )
            for key, sheet_field in self.sheet.fields.items()
            if sheet_field.is_aspect
            for line in sheet_field.aspects(self.sheet[key])
        ]


@dataclass(frozen=True)
class Aspect:
    """Written on a sheet, or placed during play on a character, a scene or the table at large."""

    ref: str  # a placed aspect's key, or `character.field.part`
    text: str = ""
    term: str = ""  # for one that the game names, in place of a text
    on: str = ""  # a character
    scene: str = ""
    public: bool = True
    free_uses: tuple[str, ...] = ()  # one character for each
    lasts: str = ""  # a Moment, or nothing for "until it is removed"
    left: int = 1  # how many of those
    copy_of: str = ""  # the sheet's aspect that was discovered
    details: Mapping[str, Any] = field(default_factory=dict)  # values of the game's `aspect_inputs`
    sight: Sight = Sight.SHEET  # what it takes to read one on a sheet, unless it is public

    @property
    def placed(self) -> bool:
        return "." not in self.ref


@dataclass(frozen=True)
class Fight:
    key: str
    settings: Mapping[str, Any]
    round: int
    standing: Sequence[str]
    yet_to_act: Sequence[str] = ()
    turn: str = ""  # whose it is, where fighters take turns

    @property
    def this_round(self) -> str:
        """Names one round of one conflict, which an exchange can outlive."""
        return f"{self.key}.{self.round}"


@dataclass(frozen=True)
class Zone:
    name: str
    holds: Collection[str]  # who stands in it, whether or not the reader sees them
    hidden: bool = False


@dataclass(frozen=True)
class Table:
    options: Mapping[str, Any]
    actors: Mapping[str, Actor]
    term: Callable[[str], str]
    placed: Sequence[Aspect] = ()
    fights: Mapping[str, Fight] = field(default_factory=dict)  # by fighter
    gm_pools: Mapping[str, int] = field(default_factory=dict)  # by open scene
    is_gm: bool = True  # whether the reader is
    in_session: bool = False
    now: int = 0  # the number of the last event
    hears: Callable[[str], bool] | None = None  # in one exchange, whose own words the reader may read
    clocks: Callable[[], Mapping[str, str]] = dict  # the names, by key, of those the reader knows of
    zones: Callable[[str], Sequence[Zone]] = lambda scene: ()  # those of a scene that the reader knows of
    gm_name: Words = ""  # what the game calls the GM, if not that
    signatures: Mapping[str, Sequence[str]] = field(default_factory=dict)  # see `signed`
    has_shared_sheets: bool = False  # whether the game has such types, without which no sheet is read for one
    idle_fields: Collection[str] = ()  # these two are the System's
    renamed_fields: Mapping[str, Words] = field(default_factory=dict)
    _known: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what every exchange asks of the same table. It may not depend on `hears`, nor be changed."""
        key = key, get_language()
        if key not in self._known:
            self._known[key] = work_out()
        known: T = self._known[key]
        return known

    def hearing(self, hears: Callable[[str], bool]) -> "Table":
        """The same table for one exchange. Unlike `replace`, it keeps what has been worked out `once`."""
        table = object.__new__(Table)
        vars(table).update(vars(self), hears=hears)
        return table

    def signed(self, signatures: Mapping[str, Sequence[str]]) -> "Table":
        """For a report, in which each shared character is named with the members who acted for it."""
        return replace(self, signatures=signatures) if signatures else self

    def __getitem__(self, key: str) -> Actor:
        return self.actors[key]

    def name(self, key: str) -> str:
        if not key:
            return str(self.gm_name) or _("The GM")
        if not self[key].sight:
            return _("Someone unseen")
        members = ", ".join(self.signatures.get(key, ()))
        return f"{self[key].name} ({members})" if members else self[key].name

    def said(self, key: str, words: str) -> str:
        """What was typed for this character, or nothing if the reader may not know it."""
        return words if words and (self.hears(key) if self.hears else self[key].sight) else ""

    def near(self, actor: Actor | None) -> list[Actor]:
        """Whom the reader sees in this character's scene, or anywhere if it is in none."""
        seen = [each for each in self.actors.values() if each.in_play and each.sight]
        return [each for each in seen if each.scene == actor.scene] if actor and actor.scene else seen

    def round_of(self, key: str) -> str:
        return fight.this_round if (fight := self.fights.get(key)) else ""

    def squad(self, actor: Actor) -> list[Actor]:
        """The NPCs at hand that this character's player runs."""
        return [
            each for each in self.near(actor) if each.is_npc and each.player and each.player == actor.player
        ]

    def opponents(self, actor: Actor) -> list[Actor]:
        fight = self.fights.get(actor.key)
        others = [
            each
            for each in self.near(actor)
            if each is not actor and (not fight or each.key in fight.standing)
        ]
        return sorted(others, key=lambda each: each.is_npc == actor.is_npc)

    def may_read(self, aspect: Aspect) -> bool:
        if self.is_gm or (aspect.public and not (aspect.on and not self[aspect.on].sight)):
            return True
        return not aspect.placed and self[aspect.on].sight >= aspect.sight

    def wording(self, aspect: Aspect) -> str:
        return (aspect.text or self.term(aspect.term)) if self.may_read(aspect) else _("a secret aspect")

    def aspects(self, actor: Actor | None, *, on_sheets: bool = True) -> list[Aspect]:
        """What the reader knows of around this character: its own first, then the scene's, then others'."""
        near = {each.key: each for each in self.near(actor)}
        scene = actor.scene if actor else ""
        placed = [
            each
            for each in self.placed
            if (each.on in near if each.on else not scene or each.scene in (scene, ""))
        ]
        # A discovered copy stands in for its original only while the two read the same.
        copied = {(each.copy_of, each.text) for each in placed if self.may_read(each)}
        sheets = near.values() if on_sheets else ()
        written = [each for other in sheets for each in other.aspects if (each.ref, each.text) not in copied]
        own = actor.key if actor else None
        aspects = [each for each in placed + written if self.may_read(each)]
        return sorted(aspects, key=lambda each: (each.on != own, each.on and near[each.on].name, each.on))

    def aspects_for(self, actor: Actor) -> list[Aspect]:
        """What this character can use. Even in a GM's hands, a player character knows no secrets."""
        asked = "aspects for", actor.key, actor.scene, actor.is_npc, actor.player
        return list(self.once(asked, lambda: self._usable(actor, self.aspects(actor))))

    def placed_for(self, actor: Actor) -> list[Aspect]:
        """Those of them that were placed in play, for which no sheet is read."""
        return self._usable(actor, self.aspects(actor, on_sheets=False))

    def _usable(self, actor: Actor, aspects: list[Aspect]) -> list[Aspect]:
        knows_all = actor.is_npc and not actor.has_player
        return [each for each in aspects if knows_all or each.public or self._is_own(each, actor)]

    def aspect(self, ref: str) -> Aspect | None:
        owner = self.actors.get(ref.partition(".")[0])
        return next((each for each in (owner.aspects if owner else self.placed) if each.ref == ref), None)

    def _is_own(self, aspect: Aspect, actor: Actor) -> bool:
        """On its own sheet, or on that of its ship, and no secret of the GM's."""
        if aspect.placed or aspect.sight == Sight.GM:
            return False
        holder = self[aspect.on]
        return holder.key == actor.key or (holder.shares_a_runner(actor) and holder.sheet.is_shared)
