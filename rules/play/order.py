"""Whose turn it is in a conflict, who is next and who is out. It is worked out, never stored."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.play.table import Actor, Fight
from rules.play.turns import NOT_THEIR_TURN, Turns
from rules.refusals import Refused
from rules.sheets import Figure, Pool, Sight

# The first release stored this reason for being out, which now follows from the sheet alone.
STORED_DOWN = "down"


def by_initiative(fighters: Iterable[Actor], initiative: Callable[[Actor], int]) -> list[str]:
    """The highest goes first, and a player character wins a tie with an NPC."""
    return [each.key for each in sorted(fighters, key=lambda each: (-initiative(each), each.is_npc))]


@dataclass(frozen=True, kw_only=True)
class TurnOrder:
    """One conflict as it stands. A change gives a new one, to be stored."""

    turns: Turns
    actors: Mapping[str, Actor]
    order: Sequence[str]
    options: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    round: int = 1
    acted: Mapping[str, int] = field(default_factory=dict)  # the round in which each last did
    put_out: Mapping[str, str] = field(default_factory=dict)  # by a move or the GM's word, and why
    passed_by: str = ""  # who has acted and not yet picked who is next
    ended: bool = False

    @cached_property
    def fighters(self) -> list[Actor]:
        """The deleted and the retired keep their place in `order`, but are passed over."""
        return [actor for key in self.order if (actor := self._in_play(key))]

    @cached_property
    def out(self) -> dict[str, str]:
        """Who is out, and why. While the conflict runs, that is also whoever's sheet says so."""
        if self.ended:
            return dict(self.put_out)
        ruled = {key: reason for key, reason in self.put_out.items() if reason != STORED_DOWN}
        return ruled | {each.key: reason for each in self.fighters if (reason := each.sheet.out_as)}

    @property
    def standing(self) -> list[Actor]:
        return [each for each in self.fighters if each.key not in self.out]

    def has_acted(self, fighter: str) -> bool:
        return self.acted.get(fighter) == self.round

    @cached_property
    def yet_to_act(self) -> list[Actor]:
        return [each for each in self.standing if not self.has_acted(each.key)]

    @cached_property
    def picker(self) -> Actor | None:
        """Who must say who goes next. Asking a player who sees only one would betray a hidden one."""
        last = self._in_play(self.passed_by)
        if last is None or self.ended or not self._is_elective:
            return None
        choices = [each for each in self.yet_to_act if each.common_sight or not last.has_player]
        return last if len(choices) > 1 else None

    @cached_property
    def due(self) -> Sequence[Actor]:
        """Who may act now."""
        if self.ended or self.picker:
            return []
        return self.turns.queue(self.yet_to_act)[:1] or self.yet_to_act

    def is_due(self, fighter: str) -> bool:
        return any(each.key == fighter for each in self.due)

    @property
    def turn(self) -> Actor | None:
        """Whose it is. Nobody's, where fighters act in any order."""
        return next(iter(self.turns.queue(self.due)), None)

    def awaited(self, mid_move: Container[int]) -> list[Actor]:
        """Whoever is in the middle of their turn's move, by id, waits for answers and is not waited for."""
        return [each for each in self.due if each.id not in mid_move]

    def called(self, mid_move: Container[int]) -> Sequence[Actor]:
        """Whom the reader is told that the table waits for, to act or to pick."""
        return [self.picker] if self.picker else self.turns.called(self.awaited(mid_move))

    def waits_for_gm(self, mid_move: Container[int]) -> bool:
        """To the reader's eyes: the round is over, or all who have yet to act are hidden."""
        return not (self.called(mid_move) or any(each.id in mid_move for each in self.due))

    def as_fight(self, key: str) -> Fight:
        standing, yet_to_act = [each.key for each in self.standing], [each.key for each in self.yet_to_act]
        first_due = next((each.key for each in self.due), "")
        return Fight(key, self.settings, self.round, standing, yet_to_act, first_due)

    def public_view(self) -> object:
        """All that players can tell of it. A change that leaves this the same is kept from them."""
        seen = [each.key for each in self.fighters if each.common_sight]
        hidden = {each.key for each in self.fighters if not each.common_sight}
        queue = [each.key for each in self.turns.queue(self.yet_to_act)]
        awaited = [self.passed_by, queue[0]] if self.passed_by and len(queue) > 1 else queue[:1]
        # While a hidden fighter acts or picks, all that shows is that the table waits for the GM.
        shown = [] if awaited and awaited[0] in hidden else [key for key in awaited if key not in hidden]
        return [(key, self.acted.get(key), self.out.get(key)) for key in seen], shown

    def check_may_move(self, fighter: Actor) -> None:
        if not self.is_due(fighter.key):
            raise Refused(self.turns.out_of_turn % fighter.name, code="out_of_turn")

    def check_may_end_turn(self, fighter: Actor) -> None:
        if not self.is_due(fighter.key):
            raise Refused(NOT_THEIR_TURN % fighter.name, code="out_of_turn")

    def end_turn(self, fighter: str) -> Self:
        return self._with_turn(fighter, acted=self.round, passed_by=fighter)

    def give_turn_back(self, fighter: str) -> Self:
        return self._with_turn(fighter, acted=0, passed_by="")

    def pass_turn(self, to: str) -> Self:
        """The reader's pick, which moves that fighter ahead of all others who have yet to act."""
        waiting = [each.key for each in self.yet_to_act]
        if self.picker is None or self.picker.sight < Sight.OWNER or to not in waiting:
            raise Refused(_("The turn is not yours to pass to them."), code="out_of_turn")
        return replace(self.move_to(to, self.order.index(waiting[0])), passed_by="")

    def move_to(self, fighter: str, position: int) -> Self:
        others = [key for key in self.order if key != fighter]
        return replace(self, order=[*others[:position], fighter, *others[position:]])

    def take_out(self, fighter: Actor) -> Self:
        """By the GM's word. Whoever is out already keeps their reason."""
        if fighter.sheet.emptied:
            return self
        reason = self.put_out.get(fighter.key, STORED_DOWN)
        return self.with_reason(fighter.key, "taken_out" if reason == STORED_DOWN else reason)

    def bring_back(self, fighter: Actor) -> Self:
        """By the GM's word, which is not enough for one whose sheet keeps them down."""
        if spent := fighter.sheet.emptied:
            sentence = _("%(name)s is out until “%(pool)s” is above 0.")
            if isinstance(spent, Figure):
                sentence = _("%(name)s is out for as long as “%(pool)s” holds.")
            elif not isinstance(spent, Pool):
                sentence = _("%(name)s is out until a mark is cleared from “%(pool)s”.")
            raise Refused(sentence % {"name": fighter.name, "pool": spent.label}, code="still_down")
        return self.with_reason(fighter.key, "")

    def with_reason(self, fighter: str, reason: str) -> Self:
        """Out for this reason; or, with none, back in."""
        put_out = {**self.put_out, fighter: reason}
        return replace(self, put_out={key: each for key, each in put_out.items() if each})

    @property
    def _is_elective(self) -> bool:
        return self.turns.is_elective(self.options, self.settings)

    def _in_play(self, key: str) -> Actor | None:
        actor = self.actors.get(key)
        return actor if actor and actor.in_play else None

    def _with_turn(self, fighter: str, acted: int, passed_by: str) -> Self:
        picks = passed_by if self._is_elective else self.passed_by
        return replace(self, acted={**self.acted, fighter: acted}, passed_by=picks)
