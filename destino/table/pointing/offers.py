"""What a menu offers: a move to make or an answer to give, with the thing pointed at filled in."""

from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.controls import Control
from campaigns.models import Member
from rules.fate_mechanics.paying import FREE
from rules.play import Actor, Move, Option, Prompt
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.refusals import Words
from rules.sheets import Sight
from scenes.actions.exchanges import open_moves, why_wait
from scenes.in_play import InPlay
from scenes.models import Exchange
from scenes.views.moves import AIMED

ASPECT = "aspect"  # the key of every input that picks one


@dataclass(frozen=True)
class MoveOffer:
    label: Words
    move: type[Move]
    actor: Actor | None  # None for a GM as nobody
    given: Given
    why_wait: str
    campaign_id: int = field(repr=False)

    @property
    def is_attack(self) -> bool:
        return self.move.is_attack

    @property
    def url(self) -> str:
        route, maker = ("move", self.actor.id) if self.actor else ("gm-move", self.campaign_id)
        return reverse(route, args=[maker, self.move.key], query={**self.given, AIMED: "1"})


@dataclass(frozen=True)
class AnswerOffer:
    label: Words
    exchange: Exchange
    prompt: Prompt
    option: Option
    given: Given
    point: str  # what paying one is called

    @property
    def is_free(self) -> bool:
        """Whether it would spend a free use."""
        return self.given[ASPECT] in self.option.free_on and self.given.get(FREE.key, True)

    @property
    def note(self) -> str:
        """What it gives and what it costs. A game without free uses invokes for nothing."""
        price = _("a free use") if self.is_free else self.point if FREE in self.option.inputs else ""
        return " · ".join(filter(None, [str(self.option.gives), price]))

    @property
    def asks(self) -> bool:
        """Whether there is more to choose, or odds to look at first. If not, it is one click."""
        left = (each for each in self.option.inputs if each.key not in self.given and not each.folded)
        return bool(self.option.odds or any(left))

    @property
    def form(self) -> dict[str, str]:
        inputs = {each.key: each for each in self.option.inputs}
        return {key: inputs[key].write(value) for key, value in self.given.items()}

    @property
    def url(self) -> str:
        args = [self.exchange.pk, self.exchange.step, self.prompt.key, self.option.key]
        return reverse("answer", args=args, query=self.form if self.asks else None)


class Menu:
    """Its moves are made by one of the member's characters: the one that they chose, or the likeliest."""

    def __init__(self, viewer: Member, chosen_id: int | None) -> None:
        self.viewer, self.chosen_id = viewer, chosen_id
        self.in_play = InPlay.of(viewer.campaign)
        self.table = self.in_play.table(viewer)
        self.plays = viewer.plays and not viewer.campaign.archived
        self.directs = self.plays and viewer.is_gm

    def may_move(self, actor: Actor) -> bool:
        """Whether this character is placed to do anything about the thing."""
        raise NotImplementedError

    def is_closest(self, actor: Actor) -> bool:
        """Whether the thing is this character's own, for a player who also runs a ship."""
        return False

    def precedence(self, actor: Actor) -> tuple[bool, ...]:
        """Those in the fight and whose turn it is come first. A GM's own NPCs come before the players'."""
        fight = self.table.fights.get(actor.key)
        return (
            self.viewer.is_gm and (actor.has_player or not actor.is_npc),
            bool(fight and actor.key not in fight.standing),
            not (fight and fight.turn == actor.key),
            not actor.common_sight,
            not self.is_closest(actor),
            not (fight and actor.key in fight.yet_to_act),
            self.in_play.characters[actor.key].is_second_for(self.viewer),
            actor.is_npc,
        )

    @cached_property
    def movers(self) -> list[Actor]:
        own = (each for each in self.table.near(None) if self.plays and each.sight >= Sight.OWNER)
        return sorted(filter(self.may_move, own), key=self.precedence)

    @cached_property
    def mover(self) -> Actor | None:
        chosen = (each for each in self.movers if each.id == self.chosen_id)
        return next(chosen, self.movers[0] if self.movers else None)

    @property
    def has_choice_of_mover(self) -> bool:
        return len(self.movers) > 1

    @cached_property
    def who_acts(self) -> Control:
        pick = pick_character("by", _("Who acts"), self.movers)
        return Control(pick, str(self.mover.id) if self.mover else "", "point-by")

    def is_gms_own(self, actor: Actor) -> bool:
        """Whether the GM would as soon make the move as nobody."""
        return self.directs and (actor.id != self.chosen_id or (actor.is_npc and not actor.has_player))

    def open_moves(self) -> list[tuple[type[Move], Actor | None]]:
        """Each with who would make it. A GM needs no character to compel, say."""
        mover = self.mover
        makers = dict.fromkeys(open_moves(self.viewer, self.table, mover) if mover else (), mover)
        if self.directs and (mover is None or self.is_gms_own(mover)):
            makers |= dict.fromkeys(open_moves(self.viewer, self.table, None))
        return list(makers.items())

    def offer(self, label: Words, move: type[Move], actor: Actor | None, given: Given) -> MoveOffer:
        reason = why_wait(self.viewer, actor, move)
        return MoveOffer(label, move, actor, given, reason, self.viewer.campaign_id)

    @cached_property
    def moves(self) -> list[MoveOffer]:
        raise NotImplementedError

    @property
    def why_wait(self) -> str:
        return next((each.why_wait for each in self.moves if each.why_wait), "")
