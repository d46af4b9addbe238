"""The kinds of part that can be added to a list, in the table's words, and what each starts with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from destino.editor.attributes import blank
from destino.editor.bases import base_under, is_overlay
from destino.editor.keys import key_from
from destino.editor.places import Holder, Placed
from destino.editor.references import fields_of, known_fields
from rules.definitions import effects, game, rolls
from rules.definitions import fields as kinds
from rules.definitions.bases import Base
from rules.definitions.parts import Named, Part
from rules.overlays.usual import usual_dice, usual_ratings, usual_sight
from rules.refusals import Words
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class Offer:
    kind: type[Part]
    icon: str
    label: Words = ""
    example: Words = ""
    starts: Callable[[Placed], dict[str, Any]] = lambda _owner: {}
    is_harm: bool = False  # the same kind, but set up to take a character out
    retired: str = ""  # the key of the field that it brings back
    name: str = ""  # where its kind does not tell it from the others

    @property
    def key(self) -> str:
        if self.retired:
            return f"retired-{self.retired}"
        tag = self.name or self.kind.__struct_config__.tag or self.kind.__name__.lower()
        return f"harm-{tag}" if self.is_harm else str(tag)

    def part(self, owner: Placed) -> Any:
        return blank(self.kind, **self.starts(owner))


def _on_card(**more: Any) -> dict[str, Any]:
    return {"on_card": True, **more}


def _harm(label: str, **more: Any) -> dict[str, Any]:
    return _on_card(label=label, seen_by="everyone", out=True, **more)


def _vital_steps(owner: Placed) -> dict[str, Any]:
    vital = (each for each in fields_of(owner.game, kinds.Pool, kinds.Track, kinds.Wounds))
    keys = dict.fromkeys(each.key for each in vital if getattr(each, "out", False))
    return {"label": gettext("Damage"), "steps": tuple(map(effects.Step, keys))}


def _on_any_target(owner: Placed) -> dict[str, Any]:
    roll = owner.within(rolls.Roll)
    return {"on": "target"} if roll and roll.target != "none" else {}


def _usual_dice(owner: Placed) -> dict[str, Any]:
    label, system = gettext("Dice"), SYSTEMS.get(owner.game.base)
    dice = rolls.Group(key_from(label, ()), label, **(usual_dice(system) if system else {"count": 2}))
    return {"dice": (dice,), "total": dice.key, **_for_people(owner)}


def _for_people(owner: Placed) -> dict[str, Any]:
    """A new section or roll is seldom meant for the ship too."""
    people = tuple(each.key for each in owner.game.sheets if not each.shared)
    return {"sheets": people} if len(people) < len(owner.game.sheets) else {}


OFFERS = (
    Offer(
        kinds.Ratings,
        "chart-no-axes-column",
        _("Stats or skills"),
        _("Strength 3, Wits 2"),
        lambda _owner: _on_card(label=gettext("Stats")),
    ),
    Offer(
        kinds.Track,
        "heart-crack",
        _("A harm track"),
        _("Boxes to mark: harm, stress"),
        lambda _owner: _harm(pgettext("of a track", "Harm")),
        is_harm=True,
    ),
    Offer(
        kinds.Pool,
        "heart",
        _("Hit points"),
        _("7 of 10, and out at 0"),
        lambda _owner: _harm(gettext("Hit points"), maximum=10),
        is_harm=True,
    ),
    Offer(kinds.Pool, "coins", _("Points to spend"), _("Luck, mana, coins"), lambda _owner: _on_card()),
    Offer(
        kinds.Track, "square-check", _("Boxes to mark"), _("Experience, supplies"), lambda _owner: _on_card()
    ),
    Offer(
        kinds.List,
        "list",
        _("A list"),
        _("Gear, spells, contacts"),
        lambda _owner: {"columns": (kinds.Text("", pgettext("of a thing", "Name")),)},
    ),
    Offer(
        rolls.Pick,
        "pointer",
        _("Something from the sheet"),
        _("Which stat, which weapon"),
        lambda owner: {"among": tuple(each.key for each in known_fields(owner.game, kinds.Ratings)[:1])},
    ),
    Offer(kinds.Text, "type", _("Some words"), _("A background, a goal")),
    Offer(kinds.Number, "hash", _("A number"), _("Level, armour, a modifier")),
    Offer(
        kinds.Derived,
        "calculator",
        _("A number that is worked out"),
        _("Defence = 10 + Agility"),
        lambda _game: _on_card(),
    ),
    Offer(kinds.Choice, "list-checks", _("One of a few choices"), _("Warrior, Thief, Witch")),
    Offer(kinds.Tick, "check", _("Yes or no"), _("Hungry, inspired")),
    Offer(kinds.Die, "dice-5", _("The size of a die"), _("Sword d8, Sneaking d6")),
    Offer(kinds.Clock, "chart-pie", _("A clock"), _("Healing, a long project"), lambda _owner: _on_card()),
    Offer(
        kinds.Slots, "rows-3", _("Slots to write in"), _("Serious: a broken arm"), lambda _owner: _on_card()
    ),
    Offer(
        kinds.Wounds,
        "bandage",
        _("Wound levels"),
        _("Each level takes one wound of some kind"),
        lambda _owner: _harm(gettext("Wounds")),
        is_harm=True,
    ),
    Offer(rolls.Counter, "chart-pie", _("A clock on the table"), _("Which one the roll works towards")),
    Offer(effects.Adjust, "diff", _("Add or take away"), _("Mark 1 harm, lose 2 luck")),
    Offer(effects.Set, "equal", _("Set a field"), _("Momentum goes back to 2")),
    Offer(effects.Hurt, "swords", _("Deal damage"), _("Less armour, then off hit points"), _on_any_target),
    Offer(effects.FollowUp, "dices", _("Another roll"), _("After a hit, roll for damage")),
    Offer(effects.TakeOut, "skull", _("Take out of the fight"), _("Knocked out, or worse"), _on_any_target),
    Offer(effects.TickCounter, "chart-pie", _("Turn a clock"), _("The alarm goes up by 1")),
    Offer(game.Budget, "coins", _("Points to spend"), _("10 points among the stats")),
    Offer(game.Array, "shuffle", _("Numbers to share out"), _("+2, +1, 0 and −1, in any order")),
    Offer(game.Range, "ruler", _("A lowest and a highest"), _("No stat above 3 at first")),
    Offer(game.Required, "asterisk", _("It must be filled in"), _("Everyone needs a goal")),
    Offer(effects.Harm, "swords", starts=_vital_steps),
    Offer(rolls.Roll, "dices", example=_("Your own dice, formulas and outcomes"), starts=_usual_dice),
    Offer(kinds.Section, "dot", starts=_for_people),
    Offer(rolls.Option, "sparkles", example=_("With your own formulas and effects")),
)
# In an overlay, these take the place of the like ones above, and of those that take a character out.
RATING = Offer(
    kinds.Ratings,
    "chart-no-axes-column",
    _("A rating to roll"),
    _("Magic, psionics, wealth"),
    lambda owner: _on_card(label=gettext("Powers"), **usual_ratings(SYSTEMS[owner.game.base])),
)
POOL = Offer(
    kinds.Pool, "coins", _("Points to spend"), _("Luck, mana, coins"), lambda _owner: _on_card(maximum=3)
)
HIT_TRACK = Offer(
    kinds.Track,
    "heart-crack",
    _("A track that takes hits"),
    _("Magic stress, sanity, shields"),
    lambda owner: _on_card(seen_by=usual_sight(SYSTEMS[owner.game.base]), hits="any", boxes=3),
    name="hit-track",
)
ASPECT = Offer(
    kinds.Text,
    "quote",
    _("An aspect"),
    _("A homeworld, an oath"),
    lambda _owner: {"aspect": True},
    name="aspect",
)
ICONS = {
    rolls.Group: "dice-5",
    rolls.Outcome: "flag",
    rolls.Reading: "calculator",
    effects.Step: "corner-down-right",
    kinds.SheetType: "user-round",
    game.Game: "book-open",
    game.Names: "quote",
    game.Help: "book-open-text",
    game.Turns: "list-ordered",
    game.Reset: "rotate-ccw",
    game.Table: "table",
}


def offers_for(holder: Holder) -> dict[str, Offer]:
    held = holder.attribute.kinds
    if held == (game.BuiltIn,):
        return _offers_to_change(base_under(holder.owner.game))
    offered = [each for each in OFFERS if each.kind in held] or [_plain(held[0])]
    if holder.attribute.name == "fields" and is_overlay(holder.owner.game):
        own = [RATING, POOL, HIT_TRACK, *([ASPECT] if base_under(holder.owner.game).has_aspects else [])]
        offered = [
            *own,
            *(each for each in offered if not each.is_harm and each.key not in (RATING.key, POOL.key)),
        ]
    return {each.key: each for each in offered}


def section_offer(sheet_type: str) -> Offer:
    """For a section that only this type of sheet has, if there are others."""

    def starts(owner: Placed) -> dict[str, Any]:
        return {"sheets": (sheet_type,)} if len(owner.game.sheets) > 1 else {}

    return Offer(kinds.Section, "dot", starts=starts, name=f"section-{sheet_type}")


def _offers_to_change(base: Base) -> dict[str, Offer]:
    offered = (offer_to_change(part, key) for part, keys in base.parts.items() for key in keys)
    return {each.key: each for each in offered}


def offer_to_change(part: str, key: str) -> Offer:
    return Offer(
        game.BuiltIn, "pencil", starts=lambda _owner: {"part": part, "key": key}, name=f"{part}-{key}"
    )


def offers_to_bring_back(holder: Holder, retired: Iterable[Named]) -> dict[str, Offer]:
    offered = map(offer_to_bring_back, retired) if holder.attribute.name == "fields" else ()
    return {each.key: each for each in offered}


def offer_to_bring_back(field: Named) -> Offer:
    label, example = gettext("Bring back: %s") % field.name, _("With what the sheets had in it")
    return Offer(
        type(field), "archive-restore", label, example, lambda _owner: asdict(field), retired=field.key
    )


def offer_of(part: Part) -> Offer:
    """The one that it is most like."""
    alike = [each for each in OFFERS if each.kind is type(part)] or [_plain(type(part))]
    return next((each for each in alike if each.is_harm == getattr(part, "out", False)), alike[0])


def _plain(kind: type[Part]) -> Offer:
    return Offer(kind, ICONS.get(kind, "dot"))
