"""What can be added to a roll once it is seen, and taken off it again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_gm_npc
from rules.fate_mechanics.invokes import (
    Then,
    as_invoke,
    invoke_modifier,
    invoke_option,
    reroll_option,
    veto_option,
)
from rules.fate_mechanics.paying import FREE, priced, refund_free_use, spend_free_use
from rules.fate_mechanics.uses import refund_use, spend_use
from rules.outcomes import Modifier
from rules.play import Actor, Aspect, Option, Play, Prompt, Table
from rules.play.effects import remove_aspect, retract_removal
from rules.play.invokes import Invoke, Invokes
from rules.play.picks import faces_input, pick_aspect
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import Sight
from rules.systems.fate import aspects, points, stunts
from rules.systems.fate.rolling import DICE, Addition, Effort
from rules.vocabulary import signed

HELP = _("If an aspect would help, you can invoke it to give this roll +2.")


def _signed_by(actor: Actor, bystanders: Sequence[Actor], label: str) -> str:
    """For whoever runs several of them, such as a character and a ship."""
    has_twin = any(each is not actor and each.shares_a_runner(actor) for each in bystanders)
    return f"{actor.name}: {label}" if has_twin or actor.sheet.is_shared else label


@dataclass(frozen=True)
class Invoking:
    """The choices on one effort. `then` follows any of them."""

    table: Table
    effort: Effort
    foe: str
    target: int | None  # the total that it needs
    then: Then
    barred: str = ""  # a boost that this very roll has earned
    bought: Sequence[Addition] = ()  # for a roll that this effort is only a share of
    involved: Sequence[str] = ()  # in the roll, where that is more than the roller and the foe

    def options(self) -> Iterator[Option]:
        actor, effort = self.table[self.effort.who], self.effort
        for stunt in self.stunts:
            label = f"{stunt['name']} {signed(stunt['bonus'])}"
            yield Option(f"stunt-{stunt['id']}", label, partial(self._use_stunt, stunt), minor=True)
        if usable := self._usable(actor):
            yield self._invoke_option(actor, usable)
        if usable and effort.throws:
            yield reroll_option(
                self.table,
                effort,
                usable,
                dice=DICE,
                faces=faces_input(self.table),
                target=self.target,
                invoke=partial(self._add_invoke, actor),
                then=self.then,
                free=self._free(actor, usable),
            )
        open_ones = [
            each for each in effort.additions[effort.firm :] if not (each.modifier.vetoed or each.hinders)
        ]
        if open_ones and not open_ones[-1].throws:
            yield Option("take_back", _("Take back"), partial(self._take_back, open_ones[-1]), minor=True)

    def from_allies(self) -> Iterator[Prompt]:
        """Any player in the scene may invoke for a friend."""
        friend = self.table[self.effort.who]
        allies = [each for each in aspects.allies(self.table, friend) if each.has_player and not each.is_npc]
        name = self.table.name(friend.key)
        for ally in allies:
            if not self._is_torn(ally) and (usable := self._usable(ally)):
                label = _signed_by(ally, allies, _("Invoke for %s") % name)
                option = replace(self._invoke_option(ally, usable), label=label)
                aside = _("Help %s with an aspect…") % name
                yield Prompt(f"ally-{ally.id}", ally.key, [option], detail=str(HELP), aside=aside)

    def _is_torn(self, ally: Actor) -> bool:
        """Nobody is asked to help against themselves, be it in the name of a ship that they share."""
        if ally.key == self.foe:
            return True
        is_against_reader = bool(self.foe) and self.table[self.foe].sight == Sight.OWNER
        return is_against_reader and self.table[self.effort.who].sight != Sight.OWNER and ally.sheet.is_shared

    def from_foes(self) -> Iterator[Prompt]:
        """The other side may add to a difficulty. The GM's NPCs share all, so one stands for the rest."""
        roller = self.table[self.effort.who]
        foes = aspects.foes(self.table, roller)
        foes = [each for each in foes if not each.is_npc] if is_gm_npc(roller) else foes[:1]
        name = self.table.name(roller.key)
        for foe in foes:
            if usable := self._usable(foe):
                usual = _("+2 to the difficulty, for a fate point or a free use.")
                hint = priced(self.table, usual, -1, _("+2 to the difficulty"))
                inputs = [pick_aspect(self.table, usable, foe.key, as_buttons=True, hint=hint), FREE]
                label = _signed_by(foe, foes, _("Invoke against %s") % name)
                option = Option("hinder", label, partial(self._hinder, foe), inputs)
                option = as_invoke(option, _("+2 to the difficulty"), self._free(foe, usable))
                aside = _("Hinder %s with an aspect…") % name
                yield Prompt(f"foe-{foe.id}", foe.key, [option], detail=str(hint), aside=aside)

    @property
    def can_add(self) -> bool:
        """Whether anyone has anything to add, be it something that the reader may not see."""
        actors = {key: replace(each, sight=Sight.GM) for key, each in self.table.actors.items()}
        whole = replace(self, table=replace(self.table, actors=actors, is_gm=True))
        return bool(self.stunts or whole._usable(actors[self.effort.who]) or any(whole.from_allies()))

    @property
    def stunts(self) -> list[Given]:
        effort, used = self.effort, {each.stunt for each in self._standing}
        fitting = stunts.fitting(self.table[effort.who].sheet, effort.skill, effort.action)
        return [stunt for stunt in fitting if stunt["id"] not in used]

    @property
    def _standing(self) -> list[Addition]:
        return [*self.bought, *self.effort.standing]

    def _usable(self, actor: Actor) -> list[Aspect]:
        return [
            each
            for each in self.table.aspects_for(actor)
            if each.ref != self.barred
            and (aspects.free_holder(self.table, actor, each) or self._may_pay(actor, each))
        ]

    def _may_pay(self, actor: Actor, aspect: Aspect) -> bool:
        """Once a roll for each aspect. Free invokes stack without limit."""
        paid = {
            each.aspect.copy_of or each.aspect.ref for each in self._standing if each.aspect and each.payer
        }
        is_new = (aspect.copy_of or aspect.ref) not in paid
        return is_new and aspects.is_lasting(aspect) and points.has_point(self.table, actor)

    def _free(self, actor: Actor, usable: Sequence[Aspect]) -> list[Aspect]:
        return [each for each in usable if aspects.free_holder(self.table, actor, each)]

    def _invoke_option(self, actor: Actor, usable: Sequence[Aspect]) -> Option:
        free = self._free(actor, usable)
        in_roll = {self.effort.who, self.foe, *self.involved}
        of_bystanders = [each for each in free if aspects.is_condition(each) and each.on not in in_roll]
        return invoke_option(self.table, actor.key, usable, free, partial(self._invoke, actor), of_bystanders)

    def _pay(self, play: Play, actor: Actor, given: Given, *, hinders: bool = False) -> Addition:
        aspect: Aspect = given["aspect"]
        said_aloud = aspect.public or (actor.key != self.effort.who and not hinders)
        addition = Addition(invoke_modifier(aspect, public=said_aloud), aspect=aspect, hinders=hinders)
        if given["free"] and (holder := aspects.free_holder(self.table, actor, aspect)):
            if aspects.is_lasting(aspect):
                spend_free_use(play, aspect, holder)
            else:
                play.do(remove_aspect(aspect))
            return replace(addition, holder=holder)
        if not self._may_pay(actor, aspect):
            raise Refused(_("Only a free use can invoke that aspect now."), code="free_only", field="free")
        points.spend(play, actor, "for_invoke", aspect)
        if self._is_hostile(aspect, actor):
            points.owe(play, self.table[aspect.on], 1, "hostile_invoke", aspect)
            addition.victim = aspect.on
        return replace(addition, payer=actor.key, scene=actor.scene)

    def _is_hostile(self, aspect: Aspect, payer: Actor) -> bool:
        if not aspect.on:
            return False
        sides = {is_gm_npc(self.table[key]) for key in (aspect.on, payer.key)}
        return aspect.on == self.foe or len(sides) > 1

    def _add_invoke(self, actor: Actor, play: Play, given: Given) -> Addition:
        self.effort.additions.append(addition := self._pay(play, actor, given))
        return addition

    def _invoke(self, actor: Actor, play: Play, given: Given) -> None:
        self._add_invoke(actor, play, given)
        self.then(play)

    def _hinder(self, actor: Actor, play: Play, given: Given) -> None:
        self.effort.additions.append(self._pay(play, actor, given, hinders=True))
        self.then(play)

    def _use_stunt(self, stunt: Given, play: Play, given: Given) -> None:
        spend_use(play, self.effort.who, "stunts", stunt)
        self.effort.additions.append(Addition(Modifier("stunt", stunt["bonus"], stunt["name"]), stunt["id"]))
        self.then(play)

    def _take_back(self, addition: Addition, play: Play, given: Given) -> None:
        _strike_out(play, self.effort, addition)
        self.then(play)


class OnAddedRolls(Invokes):
    def usable(self, table: Table, actor: Actor, earlier: Sequence[Invoke]) -> list[Aspect]:
        return self._as_effort(table, actor, earlier)._usable(actor)

    def is_free(self, table: Table, actor: Actor, aspect: Aspect) -> bool:
        return bool(aspects.free_holder(table, actor, aspect))

    def pay(self, play: Play, actor: Actor, wanted: Invoke, earlier: Sequence[Invoke], foe: str) -> None:
        given = {"aspect": wanted.aspect, "free": wanted.is_free}
        self._as_effort(play.table, actor, earlier, foe)._pay(play, actor, given)

    @staticmethod
    def _as_effort(table: Table, actor: Actor, earlier: Sequence[Invoke], foe: str = "") -> Invoking:
        paid = [
            Addition(invoke_modifier(each.aspect, public=True), aspect=each.aspect, payer=actor.key)
            for each in earlier
            if not each.is_free
        ]
        return Invoking(table, Effort(actor.key, "", "", 0, ()), foe, None, lambda play: None, bought=paid)


def veto(table: Table, efforts: Sequence[Effort], then: Then) -> Iterator[Option]:
    def strike_out(play: Play, effort: Effort, addition: Addition) -> None:
        _strike_out(play, effort, addition)
        then(play)

    return veto_option(table, efforts, strike_out)


def _strike_out(play: Play, effort: Effort, addition: Addition) -> None:
    table, aspect = play.table, addition.aspect
    addition.modifier = replace(addition.modifier, vetoed=True)
    if addition.payer:
        payer = table[addition.payer]
        # The GM's point goes back to the scene that it came from, and is no more use once that is over.
        payer = payer if addition.scene is None else replace(payer, scene=addition.scene)
        points.earn(play, payer, 1, "refund", aspect)
    if addition.victim:
        points.take_back_owed(play, table[addition.victim], aspect)
    if addition.holder and aspect:
        if aspects.is_lasting(aspect):
            refund_free_use(play, aspect, addition.holder)
        else:
            play.do(retract_removal(aspect.ref))
    refund_use(play, effort.who, "stunts", addition.stunt)
