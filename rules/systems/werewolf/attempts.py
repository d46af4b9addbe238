"""One pool: how many dice a character has for it, what they showed, and who is told how much."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.dice import Expression, Pool
from rules.inputs import Choice, Flag, Input, Name, Number
from rules.outcomes import Outcome
from rules.play import Actor, Move, Play, Table
from rules.play.effects import Rolled
from rules.play.lending import Loan, lending_input, lent, loan_in
from rules.play.picks import faces_input, throw
from rules.play.prompts import Given
from rules.refusals import Refused, Words
from rules.sheets.added import added_ratings, built_in_ratings, ranks_in, with_added
from rules.systems.werewolf import health
from rules.systems.werewolf.forms import in_form
from rules.systems.werewolf.pools import EASIEST, HARDEST, MAX_DICE, USUAL_DIFFICULTY, Counting, verdict
from rules.systems.werewolf.traits import ABILITIES, ATTRIBUTES, RESERVES
from rules.vocabulary import signed

EXTRA_DICE = Number("modifier", _("Extra dice"), low=-20, high=20, default=0)
DIFFICULTY = Number("difficulty", _("Difficulty"), low=EASIEST, high=HARDEST, default=USUAL_DIFFICULTY)
# Beside the dice, a count of successes gives the difficulty away.
SHOWN = Choice(
    "shown",
    _("Players are told"),
    choices={
        "outcome": _("The outcome alone"),
        "successes": _("The successes"),
        "all": _("The difficulty too"),
    },
    default="outcome",
)
MOST_DOTS = 10  # an added number above this counts something else, such as money
BOTCH = _("Botch")
PARTS = {
    "double": _("two successes"),
    "hit": _("a success"),
    "cancelled": _("cancelled by a 1"),
    "one": _("a 1, which cancels"),
    "blank": _("nothing"),
}


def ratings(actor: Actor) -> dict[str, int]:
    sheet = actor.sheet
    return {
        **ranks_in(sheet, "abilities"),
        **ranks_in(sheet, "attributes"),
        **in_form(sheet["attributes"], sheet["form"], sheet.options),
        **sheet["permanent"],
        **dict.fromkeys(ATTRIBUTES if "attributes" in sheet.hidden else (), 0),
    }


def strength(actor: Actor) -> int:
    """A ship has no Attributes, and hits as hard as its best rating."""
    if "attributes" in actor.sheet.hidden:
        return ratings(actor).get(usual_ability(actor, ""), 0)
    return ratings(actor)["strength"]


def action_dice(actor: Actor, traits: Sequence[str], extra: int = 0, bonus: int = 0) -> int:
    """Extra dice are all that an incapacitated character has."""
    wounds, held = actor.sheet["health"], ratings(actor)
    own = sum(held.get(trait, 0) for trait in traits) + bonus + health.pain(wounds)
    return min(max((0 if health.is_incapacitated(wounds) else own) + extra, 0), MAX_DICE)


def may_roll(table: Table, actor: Actor) -> bool:
    """Only the GM can grant dice to the incapacitated."""
    return table.is_gm or not health.is_incapacitated(actor.sheet["health"])


def no_dice() -> Refused:
    return Refused(_("There are no dice to roll. The GM can grant some."), code="no_dice")


def dice_to_roll(size: int) -> str:
    return _("Dice to roll: %d") % size


def real_dice(table: Table, size: int | None = None) -> list[Input]:
    """With a size, for a form that asks nothing else."""
    hint = "" if size is None else dice_to_roll(size)
    return faces_input(table, folded=size is None, signs={}, hint=hint)


def harm_dice(actor: Actor, dice: int) -> int:
    """Damage and soak are not attempts, so pain usually leaves them alone."""
    pain = health.pain(actor.sheet["health"]) if actor.sheet.options["pain_everywhere"] else 0
    return min(max(dice + pain, 0), MAX_DICE)


def trait_inputs(actor: Actor, attribute: str = "dexterity", ability: str = "") -> list[Input]:
    sheet, held = actor.sheet, ratings(actor)
    words, abilities = (built_in_ratings(sheet, key).vocabulary for key in ("attributes", "abilities"))
    shown = [key for field in ("attributes", "permanent") if field in sheet.fields for key in sheet[field]]
    labels: dict[str, Words] = {key: words.label(key) for key in (*ATTRIBUTES, *RESERVES) if key in shown}
    labels |= {
        key: each.label for key, each in added_ratings(sheet, "attributes").items() if key not in labels
    }
    first = {key: f"{label} {held[key]}" for key, label in labels.items()}
    if attribute not in first:
        first, attribute = {"": "—", **first}, ""
    own = sheet["abilities"]
    offered = ["", *abilities.in_order(own), ability, *abilities.in_order(ABILITIES.labels)]
    second = Name(
        "trait",
        _("Ability"),
        vocabulary=abilities,
        offered=list(dict.fromkeys(offered)),
        ranks=own,
        rank_name=str,
        default=ability,
        none=_("No ability"),
    )
    return [
        Choice("attribute", _("Attribute"), choices=first, default=attribute, folded=len(first) == 1),
        with_added(second, sheet, "abilities"),
    ]


def usual_ability(actor: Actor, usual: str) -> str:
    """A ship is better served by its own ratings than by an ability that it lacks."""
    sheet = actor.sheet
    added = added_ratings(sheet, "abilities") if sheet.is_shared and usual not in sheet["abilities"] else {}
    return next((key for key, each in added.items() if 0 < each.value <= MOST_DOTS), usual)


def pool_inputs(table: Table, actor: Actor, attribute: str = "dexterity", ability: str = "") -> list[Input]:
    return [*trait_inputs(actor, attribute, ability), *lending_input(table, actor)]


def willpower_input(actor: Actor) -> list[Input]:
    can_spend = actor.sheet.options["printed_spending"] and actor.sheet["willpower"]
    return [Flag("willpower", _("Spend 1 Willpower for one sure success"))] if can_spend else []


def is_willed(given: Given) -> bool:
    return bool(given.get("willpower"))


def traits_in(given: Given) -> list[str]:
    return [trait for trait in (given["attribute"], given["trait"]) if trait]


def chosen_dice(actor: Actor, given: Given) -> int:
    return action_dice(actor, traits_in(given), given["modifier"], lent(given))


class PoolMove(Move):
    """A move that starts with its actor's pool."""

    group = _("Act")
    rolls = True

    @classmethod
    def pool(cls, actor: Actor, given: Given) -> int:
        return chosen_dice(actor, given)

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return may_roll(table, actor)

    @classmethod
    def refusal(cls, table: Table, actor: Actor) -> Refused:
        return super().refusal(table, actor) if may_roll(table, actor) else no_dice()

    @classmethod
    def preview(cls, table: Table, actor: Actor, given: Given) -> str:
        return dice_to_roll(cls.pool(actor, given))


@dataclass
class Attempt:
    who: str
    traits: list[str]  # terms
    faces: list[int]
    counting: Counting
    entered: bool = False
    pain: int = 0
    difficulty: int = USUAL_DIFFICULTY
    shown: str = "all"  # a choice of SHOWN, or nothing until the GM has ruled
    extra: int = 0
    spare: list[int] = field(default_factory=list)  # faces that an amendment took out of the pool
    gifts: list[tuple[str, int]] = field(default_factory=list)  # those that added dice, and how many
    loan: Loan | None = None

    @classmethod
    def roll(
        cls,
        play: Play,
        who: str,
        traits: list[str],
        size: int,
        faces: Sequence[int] | None,
        *,
        harm: bool = False,
    ) -> Self:
        counting = Counting.of(play.table.options, harm=harm)
        if size < 1 and not faces:
            return cls(who, traits, [], counting)
        pool = Expression((Pool(size, 10),))
        throws, entered = throw(pool, play.dice, faces), faces is not None
        play.do(Rolled(who, Outcome(str(pool), throws, entered=entered, summed=False)))
        return cls(who, traits, list(throws[0].faces), counting, entered)

    @classmethod
    def act(cls, play: Play, actor: Actor, traits: list[str], given: Given, bonus: int = 0) -> Self:
        size, wounds = (
            action_dice(actor, traits, given["modifier"], bonus + lent(given)),
            actor.sheet["health"],
        )
        if size < 1 or not may_roll(play.table, actor):
            raise no_dice()
        attempt = cls.roll(play, actor.key, traits, size, given.get("dice"))
        attempt.extra, attempt.loan = given["modifier"], loan_in(given)
        attempt.pain = 0 if health.is_incapacitated(wounds) else health.pain(wounds)
        if is_willed(given):
            attempt.counting = Counting.of(play.table.options, willed=True)
        return attempt

    def resize(self, play: Play, size: int) -> None:
        """No die is rolled twice: only those that the pool never had."""
        faces = self.faces + self.spare
        faces += self.roll(play, self.who, self.traits, size - len(faces), None).faces
        self.faces, self.spare = faces[:size], faces[size:]

    @property
    def successes(self) -> int:
        return self.counting.successes(self.faces, self.difficulty)

    @property
    def verdict(self) -> str:
        return verdict(self.successes)

    def told(self, table: Table) -> dict[str, Any]:
        actor, shown = table[self.who], "all" if table.is_gm and self.shown else self.shown
        words = [" + ".join(map(table.term, self.traits))] if actor.sight else []
        told: dict[str, Any] = {"name": table.name(self.who), "entered": self.entered, "total": None}
        told["trait_label"] = "".join(words)
        if shown in ("successes", "all"):
            told |= {"total": self.successes, "total_name": self._count()}
        # The number of dice would give away a sheet.
        if actor.readable:
            parts = (
                self.counting.parts(self.faces, self.difficulty) if shown == "all" else [""] * len(self.faces)
            )
            pool = zip(self.faces, parts, strict=True)
            drawn = [{"face": face, "part": part, "label": str(PARTS.get(part, ""))} for face, part in pool]
            told |= {"dice": self.faces, "pool": drawn}
            words += [f"{name} {signed(dice)}" for name, dice in self.gifts]
            words += [self.loan.words(table)] if self.loan else []
            words += [f"{EXTRA_DICE.label} {signed(self.extra)}"] if self.extra else []
            words += [_("pain %s") % signed(self.pain)] if self.pain else []
            words += [f"{RESERVES['willpower']} +1"] if self.counting.willed else []
        if shown == "all":
            told["difficulty"] = self.difficulty
            words.append(f"{DIFFICULTY.label} {self.difficulty}")
        return told | {"sum": " · ".join(words)}

    def _count(self) -> str:
        if self.successes < 0:
            return f"{BOTCH} {signed(self.successes)}"
        return ngettext("%d success", "%d successes", self.successes) % self.successes
