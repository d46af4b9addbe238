from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.models import Member
from destino.table.pointing.offers import ASPECT, AnswerOffer, Menu, MoveOffer
from rules import play
from rules.fate_mechanics.paying import FREE, priced
from rules.inputs import can_choose
from rules.play import Actor, Move, Option, Prompt
from rules.play.upkeep import time_left
from rules.refusals import NotFound
from rules.sheets import Sight
from scenes.models import Aspect
from scenes.visible import VisibleExchange, open_for, waiting_for


@dataclass(frozen=True)
class OpenRoll:
    title: str
    answers: list[AnswerOffer]

    @property
    def is_free(self) -> bool:
        """Whether invoking would spend a free use."""
        return any(each.is_free for each in self.answers)


class AspectMenu(Menu):
    """What a member can do with an aspect that they may read."""

    def __init__(self, viewer: Member, ref: str, chosen_id: int | None = None) -> None:
        super().__init__(viewer, chosen_id)
        self.aspect = aspect = self._find(ref)
        self.text = self.table.wording(aspect)
        self.on = self.table.name(aspect.on) if aspect.on else ""
        self.free_for = [self.table.name(key) for key in aspect.free_uses if self.table[key].sight]
        self.note = viewer.campaign.rules.aspect_note(self.table, aspect)
        self.time_left = time_left(aspect.lasts, aspect.left)

    @property
    def is_secret(self) -> bool:
        """Hidden by the GM, or on a part of a sheet that other players do not read."""
        return bool(self.placed and self.placed.hidden) or self.aspect.sight >= Sight.OWNER

    def _find(self, ref: str) -> play.Aspect:
        """A discovered copy stands in for its original, here as in the moves."""
        table, aspect = self.table, self.table.aspect(ref)
        if not (aspect and table.may_read(aspect)) or (
            aspect.on and self.in_play.characters[aspect.on].deleted
        ):
            raise NotFound
        copies = (each for each in table.placed if (each.copy_of, each.text) == (ref, aspect.text))
        return next(filter(table.may_read, copies), aspect)

    @property
    def placed(self) -> Aspect | None:
        """The row that a GM can reveal, change or remove. One on a sheet has none."""
        rows = self.in_play.aspects if self.directs else []
        return next((each for each in rows if each.key == self.aspect.ref), None)

    @property
    def sheet_of(self) -> Actor | None:
        """Whose sheet it is written on."""
        return None if self.aspect.placed else self.table[self.aspect.on]

    def is_closest(self, actor: Actor) -> bool:
        return self.table.has_shared_sheets and not self.viewer.is_gm and actor.key == self.aspect.on

    def may_move(self, actor: Actor) -> bool:
        if self.aspect.on:
            return actor.scene == self.table[self.aspect.on].scene
        return actor.scene == self.aspect.scene or (
            not self.aspect.scene and bool(actor.scene or not self.in_play.scenes)
        )

    def precedence(self, actor: Actor) -> tuple[bool, ...]:
        is_a_players, *rest = super().precedence(actor)
        is_absent = bool(self.in_play.scenes) and not actor.scene
        return is_absent, is_a_players, actor.key not in self.aspect.free_uses, *rest

    def is_gms_own(self, actor: Actor) -> bool:
        """Only an NPC can spend its free use."""
        is_free = actor.key in self.aspect.free_uses and actor.is_npc and not actor.has_player
        return super().is_gms_own(actor) and not is_free

    @property
    def has_choice_of_mover(self) -> bool:
        """Not in a game whose moves take no aspect."""
        return super().has_choice_of_mover and bool(self.chosen_id or any(each.actor for each in self.moves))

    @cached_property
    def moves(self) -> list[MoveOffer]:
        """The game's own move for aspects first."""
        rules, given = self.viewer.campaign.rules, {ASPECT: self.aspect.ref}
        usual = rules.aspect_rules.move if rules.aspect_rules else ""

        def takes_it(move: type[Move], actor: Actor | None) -> bool:
            if move.key == usual and rules.move_with(self.aspect) is None:
                return False
            return can_choose(move.inputs(self.table, actor), ASPECT, self.aspect.ref)

        makers = sorted(self.open_moves(), key=lambda maker: maker[0].key != usual)
        return [self.offer(move.label, move, actor, given) for move, actor in makers if takes_it(move, actor)]

    @cached_property
    def rolls(self) -> list[OpenRoll]:
        """Those that this aspect can change."""
        return [roll for each in self._open_rolls if (roll := self._roll(each)).answers]

    @property
    def why_no_invoke(self) -> str:
        if self.rolls or not self.plays:
            return ""
        if self._open_rolls:
            return _("It cannot be invoked on this roll.")
        return _("Aspects are invoked after a roll.")

    @cached_property
    def _open_rolls(self) -> list[VisibleExchange]:
        """The one that the table waits on. Or else the latest, and the member's own if that is another."""
        if waiting := next(filter(self._can_invoke, waiting_for(self.viewer)), None):
            return [waiting]
        rolls = [each for each in open_for(self.viewer) if self._can_invoke(each)]
        own = next((each for each in rolls if each.exchange.starter_id == self.viewer.pk), None)
        return [each for each in rolls if each is rolls[0] or each is own]

    def _can_invoke(self, roll: VisibleExchange) -> bool:
        return any(option.uses_aspect for prompt in self._own_prompts(roll) for option in prompt.options)

    @staticmethod
    def _own_prompts(roll: VisibleExchange) -> list[Prompt]:
        return [asked.prompt for asked in roll.prompts if asked.is_own and asked.may_answer]

    def _roll(self, roll: VisibleExchange) -> OpenRoll:
        ways = [
            (prompt, option)
            for prompt in self._own_prompts(roll)
            for option in prompt.buttons
            if option.uses_aspect and can_choose(option.inputs, ASPECT, self.aspect.ref)
        ]
        answers = [answer for way in ways for answer in self._answers(roll, *way)]
        return OpenRoll(roll.report.title, answers)

    def _answers(self, roll: VisibleExchange, prompt: Prompt, option: Option) -> Iterator[AnswerOffer]:
        label, given = str(option.label).rstrip("…"), {ASPECT: self.aspect.ref}
        point = self._with_payer(priced(roll.table, _("1 fate point"), -1), prompt.who)
        yield (answer := AnswerOffer(label, roll.exchange, prompt, option, given, point))
        if answer.is_free and not answer.asks:
            yield AnswerOffer(label, roll.exchange, prompt, option, {**given, FREE.key: False}, point)

    def _with_payer(self, price: str, who: str) -> str:
        """For whoever runs a ship as well as a character, each with points of its own."""
        payer = self.table.actors.get(who)
        if payer and self.table.has_shared_sheets and any(map(payer.shares_a_runner, self._ships)):
            return _("%(price)s, paid by %(name)s") % {"price": price, "name": payer.name}
        return price

    @cached_property
    def _ships(self) -> list[Actor]:
        return [each for each in self.table.near(None) if each.has_player and each.sheet.is_shared]
