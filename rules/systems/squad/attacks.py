"""Attacks: one character's, a squad's batch, and the GM's volley. The size of a success is stress."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_gm_npc, is_out
from rules.inputs import Choice, Flag, Input
from rules.odds import Odds, odds_against
from rules.play import Actor, Option, Play, Prompt, Table
from rules.play.hits import TRACK, aiming_input, harms_in_use
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.refusals import Invalid
from rules.systems.squad import defending, rolls, traits
from rules.systems.squad.bouts import Bout
from rules.systems.squad.checks import odds_to_beat, ready_squad
from rules.systems.squad.outcomes import DICE, shifts
from rules.systems.squad.rolled_move import RolledMove, act, can_act, gm_inputs
from rules.systems.squad.wounds import Wound, stress_words

VEILED = Flag("veiled", _("Hide the totals until they have defended"), folded=True)
PAIRINGS = {
    "target": (_("%s attacks"), _("Does not attack")),
    "attacker": (_("%s is attacked by"), _("Nobody")),
}


def _foes(table: Table, actor: Actor) -> list[Actor]:
    return [each for each in table.opponents(actor) if is_gm_npc(each) != is_gm_npc(actor)]


def _harm(table: Table) -> Choice:
    trackers = harms_in_use(table, traits.trackers(table.options), traits.track_of)
    return Choice("harm", _("Tracker"), choices=trackers, default=next(iter(trackers)), narrow=True)


def _pairings(
    prefix: str, each_of: Sequence[Actor], among: Sequence[Actor], likely: Sequence[Actor]
) -> list[Input]:
    """A choice for each, filled in by going round the likely ones."""
    usual = cycle([str(each.id) for each in likely] or [""])
    label, nobody = PAIRINGS[prefix]
    return [
        replace(
            pick_character(f"{prefix}_{each.id}", label % each.name, among, nobody=nobody, narrow=True),
            default=next(usual),
            required=True,
        )
        for each in each_of
    ]


@dataclass
class AttackMove(RolledMove):
    gm_releases = True

    harm: str = "physical"
    aimed: str = ""  # at one of an overlay's tracks

    @classmethod
    def between(cls, play: Play, pairs: Sequence[tuple[str, str]], given: Given) -> Self:
        chosen = [(attacker, target) for attacker, target in pairs if attacker and target]
        if not chosen:
            raise Invalid(_("Choose at least one target."))
        bouts = [
            act(play, play.table[attacker], "attack", given, number=at, against=target)
            for at, (attacker, target) in enumerate(chosen)
        ]
        return cls(bouts, harm=given["harm"], aimed=given.get(TRACK, "")).opened(play)

    def title(self, table: Table) -> str:
        if len(self.bouts) > 1:
            return str(self.label)
        name, other = (table.name(roll.who) for roll in self.bouts[0].rolls)
        return _("%(name)s attacks %(other)s") % {"name": name, "other": other}

    def degree(self, margin: int) -> int:
        return max(margin, -1)

    def succeed(self, play: Play, bout: Bout, margin: int) -> None:
        if bout.defence:
            bout.wound = Wound.of(play.table[bout.defence.who], self.harm, shifts(margin), self.aimed)

    def foresee(self, table: Table, bout: Bout, margin: int) -> str:
        if margin > 0 and not Wound.of(table[bout.rolls[-1].who], self.harm, margin, self.aimed):
            return str(_("Immune"))
        return stress_words(margin) if margin > 0 else str(_("No stress")) if margin else table.term("tie")

    def outcome_words(self, table: Table, bout: Bout) -> list[str]:
        if bout.wound:
            return bout.wound.words(table)
        return [str(_("Immune"))] if (bout.settled or 0) > 0 else super().outcome_words(table, bout)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        """Each person places one wound at a time, since it changes what the next can be."""
        by_player: dict[str, dict[int, Wound]] = {}
        for at, bout in enumerate(self.bouts):
            if (wound := bout.wound) and not wound.finished:
                by_player.setdefault(table[wound.who].player if wound.left else "", {})[at] = wound
        for wounds in by_player.values():
            prompt = wounds[min(wounds)].prompt(table, f"absorb-{min(wounds)}")
            yield replace(prompt, options=[*prompt.options, *_mark_all(table, list(wounds.values()))])
        yield from super().prompts(table)


def _mark_all(table: Table, wounds: Sequence[Wound]) -> Iterator[Option]:
    fitting = {each.who: each for each in reversed(wounds) if each.left and each.fits(table)}

    def mark(play: Play, given: Given) -> None:
        for wound in fitting.values():
            wound.mark(play, given)

    if len(fitting) > 1:
        yield Option("mark_all", _("Mark boxes for all who have room"), mark, minor=True)


@dataclass
class Attack(AttackMove):
    key = "attack"
    target_input = "target"
    is_attack = True
    label = traits.ROLLS["attack"]
    takes_turn = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(table.opponents(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        targets = sorted(table.opponents(actor), key=lambda each: is_gm_npc(each) == is_gm_npc(actor))
        groups = {
            str(each.id): str(_("Own side") if is_gm_npc(each) == is_gm_npc(actor) else _("Target"))
            for each in targets
        }
        return [
            *rolls.roll_inputs(table, [actor], "attack"),
            _harm(table),
            *aiming_input(targets),
            *([VEILED] if table.is_gm and not actor.has_player else []),
            *gm_inputs(table),
            *rolls.real_dice(table),
            pick_character("target", _("Target"), targets, groups=groups, as_buttons=True),
        ]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        target = table.actors.get(given["target"])
        if not (target and target.readable):
            return odds_to_beat(table, actor, "attack", given, None)
        defence = rolls.bonus(table, target, defending.best_defence(table, target), {})
        return odds_against(DICE.plus(rolls.bonus(table, actor, "attack", given)), DICE.plus(defence), by=1)

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls.between(play, [(actor.key, given["target"])], given)


@dataclass
class SquadAttack(AttackMove):
    key = "squad-attack"
    label = _("The squad's Attacks")
    one_at_a_time = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(ready_squad(table, actor) and _foes(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        squad, foes = ready_squad(table, actor), _foes(table, actor)
        targets = _pairings("target", squad, foes, foes)
        return [
            *targets,
            *rolls.roll_inputs(table, squad, "attack"),
            _harm(table),
            *aiming_input(foes),
            *gm_inputs(table),
        ]

    @classmethod
    def aimed_at(cls, table: Table, actor: Actor, target: Actor) -> Given:
        squad = ready_squad(table, actor) if target in _foes(table, actor) else []
        return {f"target_{each.id}": str(target.id) for each in squad}

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        squad = ready_squad(play.table, actor)
        return cls.between(play, [(each.key, given[f"target_{each.id}"]) for each in squad], given)


@dataclass
class Volley(AttackMove):
    """The GM's attacks of a round in one go: for each target, who attacks it."""

    key = "volley"
    label = _("The enemies' Attacks")
    needs_actor = False
    gm_only = True

    @classmethod
    def sides(cls, table: Table, actor: Actor | None) -> tuple[list[Actor], list[Actor]]:
        present = [each for each in table.near(actor) if each.scene and not is_out(table, each.key)]
        targets = sorted(
            (each for each in present if not is_gm_npc(each)), key=lambda each: (each.player, each.is_npc)
        )
        return [each for each in present if is_gm_npc(each)], targets

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return (actor is None or is_gm_npc(actor)) and all(cls.sides(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor | None) -> list[Input]:
        enemies, targets = cls.sides(table, actor)
        likely = [each for each in enemies if each.common_sight and can_act(table, each)]
        attackers = _pairings("attacker", targets, enemies, likely)
        return [
            *attackers,
            *rolls.roll_inputs(table, enemies, "attack"),
            _harm(table),
            *aiming_input(targets),
            VEILED,
        ]

    @classmethod
    def start(cls, play: Play, actor: Actor | None, given: Given) -> Self:
        _enemies, targets = cls.sides(play.table, actor)
        return cls.between(play, [(given[f"attacker_{each.id}"], each.key) for each in targets], given)
