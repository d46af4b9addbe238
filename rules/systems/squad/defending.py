"""A Defence against every attack. It costs no Action, but Parries are few."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from rules.inputs import Choice
from rules.odds import Odds, odds_of
from rules.play import Actor, Option, Play, Prompt, Shortcut, Table
from rules.play.effects import AdjustPool
from rules.play.prompts import Given
from rules.systems.squad import batches, rolls
from rules.systems.squad.bouts import Bout
from rules.systems.squad.outcomes import DICE
from rules.systems.squad.rolls import Roll
from rules.systems.squad.traits import DEFENCES

RollGroup = Sequence[tuple[Bout, Roll]]  # the rolls that one person makes, adjusts and confirms together


def open_defences(table: Table, bouts: Sequence[Bout]) -> dict[str, RollGroup]:
    """The GM's, one for each squad, and each other character's next Defence."""
    found: dict[str, list[tuple[Bout, Roll]]] = {}
    for bout in bouts:
        if bout.act.locked and bout.defence and not bout.defence.locked:
            actor = table[bout.defence.who]
            if batches.is_pooled(table, actor) or not actor.has_player:
                found.setdefault(f"defend-{actor.player}", []).append((bout, bout.defence))
            else:
                found.setdefault(f"defend-{actor.key}", [(bout, bout.defence)])
    return dict(found)


def best_defence(table: Table, actor: Actor) -> str:
    return max(("dodge", "block"), key=lambda kind: rolls.bonus(table, actor, kind, {}))


def defend(group: RollGroup, play: Play, given: Given) -> None:
    table = play.table
    for number, (_bout, roll) in enumerate(group):
        roll.kind = given.get("kind") or best_defence(table, table[roll.who])
        roll.number, roll.veiled = number, not table[roll.who].has_player
        roll.make(play, given)
        if roll.kind == "parry" and roll.who in table.fights:
            play.do(AdjustPool(roll.who, "parries", -1, "parry"))


def ask(table: Table, key: str, group: RollGroup, question: str) -> Prompt:
    actors, (bout, first) = [table[roll.who] for _bout, roll in group], group[0]
    needed = Counter(actor.key for actor in actors if actor.key in table.fights)
    can_parry = all(table[who].sheet["parries"] >= count for who, count in needed.items())
    kinds = {kind: label for kind, label in DEFENCES.items() if kind != "parry" or can_parry}
    kind = Choice("kind", _("Kind"), choices={"": _("The better of Dodge and Block"), **kinds})
    is_alone = len(group) == 1
    inputs = [
        kind,
        *rolls.roll_inputs(table, actors, "defence"),
        *(rolls.real_dice(table) if is_alone else []),
    ]

    def odds(given: Given) -> Odds:
        bonus = rolls.bonus(table, actors[0], given.get("kind") or best_defence(table, actors[0]), given)
        target = bout.act.total if bout.is_shown(table, bout.act) else None
        return odds_of(DICE.plus(bonus + first.total), target=target)

    if is_alone:
        labels = {
            each: " · ".join(filter(None, [str(label), odds({"kind": each}).percent]))
            for each, label in kinds.items()
        }
        shortcuts = [Shortcut(label, {"kind": each}) for each, label in labels.items()]
    else:
        shortcuts = [Shortcut(_("Roll the batch"), {})]
    then = partial(defend, group)
    option = Option(
        "roll", _("Another way…"), then, inputs, shortcuts=shortcuts, odds=odds if is_alone else None
    )
    return Prompt(
        key, first.who, [option], question, "\n".join(each.line(table) for each, _roll in group), rolls=()
    )
