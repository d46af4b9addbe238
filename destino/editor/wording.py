"""The label and the hint of everything that a definition can say, in the order that forms show them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.definitions import effects, game, rolls
from rules.definitions import fields as kinds
from rules.definitions.parts import Named
from rules.refusals import Words


@dataclass(frozen=True)
class Wording:
    label: Words
    hint: Words
    example: Words = ""  # shown while its control is empty. Of a list of parts, the button that adds one
    choices: Mapping[str, Words] = field(default_factory=dict)
    is_usual: bool = True


Rare = partial(Wording, is_usual=False)

NAME = pgettext_lazy("of a thing", "Name")
START = _("Starts at")
FIELD = pgettext_lazy("of a sheet", "Field")
LOW = Wording(pgettext_lazy("of a range", "Lowest"), _("Nothing can go below this."))
HIGH = Wording(pgettext_lazy("of a range", "Highest"), _("Nothing can go above this."))
START_AT = Rare(START, _("What it holds until someone changes it."))
HINT = Rare(_("Hint"), _("A line of help for the players."))
ONLY_IF = Rare(_("Only if"), _("A test, such as total >= 10. Leave it empty for always."))
SHEETS = Rare(_("Only for these types of sheet"), _("Tick none for all of them."))
MARK = Rare(_("Kind of wound"), _("Only for a field of wound levels."))
FORMULA = Wording(_("Formula"), _("Start typing a name, and pick it from the list."), _("strength + 2"))
OUT = _("Takes the character out")
ADD_EFFECT = _("Add an effect")
ASPECT = Wording(_("Is an aspect"), _("Whatever is written here can be invoked and compelled."))
ROLLED = Wording(
    _("Counts in rolls"),
    _("A built-in game's moves offer it, and a shared sheet can lend it. Untick it for money or an age."),
)

WORDING: dict[type, dict[str, Wording]] = {
    Named: {
        "label": Wording(NAME, _("As the players will read it.")),
        "key": Rare(
            _("Name in formulas"),
            _("Made from the name. Whatever is stored under it is set aside if you change it."),
        ),
    },
    game.Game: {
        "name": Wording(NAME, _("What your game is called.")),
        "summary": Wording(_("In a few words"), _("What the game is about.")),
        "notice": Rare(_("Licence notice"), _("Credit for any rules or text that you borrowed.")),
        "sections": Wording(_("Sheet"), _("What is written down about each character."), _("Add a section")),
        "rolls": Wording(_("Rolls"), _("Which dice are thrown, and what the result means."), _("Add a roll")),
        "harm": Wording(
            _("Damage"),
            _("Only if rolls deal damage: what it comes off, and in which order."),
            _("Add a kind of damage"),
        ),
        "resets": Wording(
            _("Time"), _("What comes back after a round, a scene or a session."), _("Add a reset")
        ),
        "turns": Wording(_("Turn order"), _("Who goes first in a conflict.")),
        "creation": Wording(
            _("New characters"), _("Limits on a new sheet, which the GM can waive."), _("Add a limit")
        ),
        "help": Wording(
            _("Words and help"), _("The game's own terms, and its page of rules."), _("Add a topic of help")
        ),
        "words": Wording(_("The game's own words"), _("What it calls the GM and a session.")),
        "sheets": Wording(
            _("Types of sheet"),
            _("If monsters or ships need other sections than heroes do."),
            _("Add a type of sheet"),
        ),
        "built_in": Wording(
            pgettext_lazy("a part of a game", "Built in"), _("What came with the game, renamed or hidden.")
        ),
        "tables": Wording(
            _("Lookup tables"), _("They turn a number or a word into another number."), _("Add a table")
        ),
    },
    game.BuiltIn: {
        "label": Wording(
            NAME,
            _(
                "Leave it empty for the usual name. "
                "Some whole sentences, as in the rules’ summary, keep the old one."
            ),
        ),
        "part": Wording(
            _("Kind"),
            _("What came with the game, renamed or hidden."),
            choices={
                "section": pgettext_lazy("of a sheet", "Section"),
                "field": FIELD,
                "trait": pgettext_lazy("a skill or the like", "Trait"),
                "move": pgettext_lazy("of a game", "Move"),
            },
        ),
        "key": Wording(_("Name in formulas"), _("What came with the game, renamed or hidden.")),
        "hidden": Wording(
            pgettext_lazy("a part of a game", "Hidden"), _("Sheets keep what is written in it.")
        ),
        "sheets": SHEETS,
    },
    game.Names: {
        "gm": Wording(_("The GM is called"), _("Leave it empty for the usual word."), _("Keeper")),
        "session": Wording(_("A session is called"), _("Leave it empty for the usual word."), _("Episode")),
    },
    game.Turns: {
        "order": Wording(
            _("Turn order"),
            _("Who goes first in a conflict."),
            choices={
                "initiative": _("Highest initiative first"),
                "any": _("In any order"),
                "picked": _("Each picks who is next"),
            },
        ),
        "initiative": Wording(_("Initiative"), _("A formula. Among equals, the GM sets the order.")),
    },
    game.Help: {
        "title": Wording(NAME, _("A heading on the page of rules.")),
        "text": Wording(_("Text"), _("The rule, in your own words.")),
    },
    game.Table: {
        "rows": Wording(
            _("Rows"),
            _("One to a line. lookup(table, a) finds a word's row, or the highest that a number reaches."),
            "10 = 2",
        )
    },
    game.OnCreation: {"field": Wording(FIELD, _("The one that is limited.")), "sheets": SHEETS},
    game.Budget: {
        "points": Wording(_("Points to spend"), _("A number or a formula."), "10"),
        "spent": Rare(_("What counts as spent"), _("A formula. Leave it empty for the field's sum.")),
    },
    game.Array: {"values": Wording(_("Numbers"), _("With commas between them."), "2, 1, 0, -1")},
    game.Range: {
        "low": LOW,
        "high": HIGH,
        "column": Rare(_("Column"), _("Only for a list: the column that is limited.")),
    },
    game.Required: {
        "when": Rare(_("Or else this must hold"), _("A test, in place of asking that it be filled in.")),
        "message": Rare(_("What the player is told"), _("Leave it empty for the usual sentence.")),
    },
    game.Reset: {
        "field": Wording(FIELD, _("It goes back to how it started, unless you say otherwise under “More”.")),
        "at": Wording(
            pgettext_lazy("a reset", "When"),
            _("The GM is asked first, and can untick it."),
            choices={
                "round": _("At the end of a round"),
                "conflict": _("At the end of a conflict"),
                "scene": _("At the end of a scene"),
                "session_start": _("At the start of a session"),
                "session_end": _("At the end of a session"),
            },
        ),
        "to": Rare(_("New value"), _("A formula, true or false, or a choice in quotes.")),
        "by": Rare(_("Change by"), _("Below 0, it takes points away or clears boxes.")),
        "when": ONLY_IF,
    },
    kinds.SheetType: {
        "used_for": Wording(
            _("Used for"),
            _("Each section says which types of sheet have it."),
            choices={"both": _("Any character"), "pc": _("Only player characters"), "npc": _("Only NPCs")},
        ),
        "shared": Wording(
            _("It is a shared sheet"), _("A ship, base, crew or faction, which several players can run.")
        ),
    },
    kinds.Section: {
        "column": Wording(
            _("Column"),
            _("Where it goes on a wide screen."),
            choices={"main": _("The wide one"), "side": _("The narrow one")},
        ),
        "sheets": SHEETS,
        "into": Rare(_("Part of a built-in section"), _("Its fields then follow those of that section.")),
        "fields": Wording(_("Fields"), _("What this section holds."), _("Add a field")),
    },
    kinds.Entry: {
        "hint": HINT,
        "on_card": Rare(_("Show it on the card"), _("The card is what stands for a character at the table.")),
        "seen_by": Rare(
            _("Seen by"),
            _("What is worked out from a secret is as secret."),
            choices={
                "everyone": _("Everyone"),
                "sheet": _("Whoever may read the sheet"),
                "owner": _("Its player and the GM"),
                "gm": _("Only the GM"),
            },
        ),
        "set_by": Rare(
            _("Set by"),
            _("The GM can always change it."),
            choices={"player": _("The player"), "gm": _("Only the GM")},
        ),
        "folded": Rare(_("Keep it under “More”"), _("For what is seldom changed.")),
    },
    kinds.Text: {
        "aspect": ASPECT,
        "multiline": Wording(_("Several lines"), _("For paragraphs, and not just a few words.")),
    },
    kinds.Number: {
        "low": LOW,
        "high": HIGH,
        "start": START_AT,
        "rolled": ROLLED,
        "per_box": Rare(_("Ticks to a box"), _("Above 0, it is also drawn as a row of boxes that fill up.")),
    },
    kinds.Tick: {
        "start": Wording(_("Ticked at first"), _("A formula reads a tick as 1, and none as 0.")),
        "out": Rare(OUT, _("While it is ticked.")),
        "closes": Rare(
            _("It closes the row"), _("While it is ticked, the row cannot be rolled and is off the card.")
        ),
    },
    kinds.Choice: {
        "choices": Wording(
            _("Choices"), _("One to a line, or with commas between them."), _("Warrior, Thief, Witch")
        ),
        "among": Rare(_("Or choose among these stats"), _("In place of choices of its own.")),
        "start": START_AT,
    },
    kinds.Die: {
        "sizes": Wording(_("Sizes"), _("Numbers of sides, with commas between them. 0 is no die.")),
        "start": START_AT,
    },
    kinds.Derived: {
        "formula": FORMULA,
        "style": Rare(
            _("Shown as"),
            _("An alert shows only its name and hint, and only while its formula holds."),
            choices={
                "number": _("A number"),
                "signed": _("A number with + or −"),
                "die": _("A die"),
                "alert": _("An alert"),
            },
        ),
        "out": Rare(OUT, _("While it is not 0.")),
    },
    kinds.Pool: {
        "maximum": Wording(_("Maximum"), _("A number or a formula. Leave it empty for no limit.")),
        "start": Wording(START, _("Leave it empty to start full.")),
        "out": Wording(OUT, _("When it runs out.")),
        "low": Rare(LOW.label, LOW.hint),
    },
    kinds.Track: {
        "boxes": Wording(_("How many boxes"), _("A number or a formula.")),
        "hits": Wording(
            _("Can take a hit"),
            _("From the game's own attacks."),
            choices={
                "any": _("Yes, any hit"),
                "aimed": _("Only a hit that is aimed at it"),
                "never": _("No"),
            },
        ),
        "out": Wording(OUT, _("When it is full.")),
    },
    kinds.Ratings: {
        "traits": Wording(
            _("The stats or skills"),
            _("One to a line, or with commas between them."),
            _("Strength, Wits, Heart"),
        ),
        "low": LOW,
        "high": HIGH,
        "rolled": ROLLED,
        "rolled_as": Wording(
            _("Can be rolled with the game's own moves, as one of its"),
            _("Wherever a move asks for one of those, these are offered too."),
        ),
        "style": Rare(
            _("Shown as"),
            _("With ranks, players may also add their own."),
            choices={
                "numbers": _("Numbers"),
                "signed": _("Numbers with + and −"),
                "dots": _("Dots"),
                "ranks": _("A ladder of ranks"),
            },
        ),
        "start": START_AT,
        "worth": Rare(
            _("Worth in a roll"),
            _("A formula of each one's value, if not just that."),
            "floor((value - 10) / 2)",
        ),
    },
    kinds.List: {
        "aspect": ASPECT,
        "worth": Rare(_("Worth in a roll"), _("A formula of the columns of a row.")),
        "samples": Rare(
            _("Ready-made rows"), _("One to a line, with | between the columns. Write + for a tick.")
        ),
        "columns": Wording(_("Columns"), _("The first is a text that names the row."), _("Add a column")),
    },
    kinds.Slots: {
        "slots": Wording(
            _("Slots"), _("One to a line, or with commas between them."), _("Light, Serious, Grave")
        ),
        "aspect": ASPECT,
    },
    kinds.Wounds: {
        "levels": Wording(_("Levels"), _("One to a line, the lightest first."), _("Light, Serious, Grave")),
        "marks": Wording(_("Kinds of wound"), _("One to a line, the worst first."), _("Lethal, Bruising")),
        "out": Wording(OUT, _("When it is full.")),
    },
    rolls.Roll: {
        "total": Wording(_("Total"), _("A formula: the dice, and whatever is added to them.")),
        "hint": HINT,
        "target": Wording(
            _("Target"),
            _("Formulas read a target's sheet as target.name."),
            choices={
                "none": _("It has none"),
                "optional": _("It may have one"),
                "required": _("It needs one"),
            },
        ),
        "takes_turn": Rare(_("It takes a turn"), _("In a conflict, it is offered to whoever is up.")),
        "listed": Rare(_("Players can start it"), _("Untick it for a roll that only follows another.")),
        "when": ONLY_IF,
        "why_not": Rare(_("If not, say"), _("What a player is told when that does not hold.")),
        "pay": Rare(_("Paid with"), _("Points are spent, and boxes are marked.")),
        "cost": Rare(_("Cost"), _("A number or a formula.")),
        "sheets": SHEETS,
        "inputs": Wording(
            _("Asked before the roll"), _("Which stat, a modifier, a difficulty."), _("Add a question")
        ),
        "dice": Wording(_("Dice"), _("Each group has dice of one size."), _("Add dice")),
        "outcomes": Wording(
            _("Outcomes"), _("The first whose test holds is the result."), _("Add an outcome")
        ),
        "options": Wording(
            pgettext_lazy("of a roll", "Options"),
            _("What the roller may pay for, before the dice or after."),
            _("Add an option"),
        ),
        "effects": Wording(_("Effects"), _("What happens whatever the outcome."), ADD_EFFECT),
        "flags": Rare(
            _("Special results"), _("They stand beside the outcome: a natural 20."), _("Add a special result")
        ),
        "readings": Rare(_("Readings"), _("Names for what is worked out from the dice."), _("Add a reading")),
    },
    rolls.Pick: {
        "among": Wording(
            _("Picked from"),
            _("The roller picks one stat, row or number of these. To make it count, name it in a formula."),
        ),
        "optional": Rare(_("It can be skipped"), _("Then it counts as 0.")),
        "starts_empty": Rare(_("It starts as skipped"), _("If it can be. Or else the first is picked.")),
    },
    rolls.Group: {
        "count": Wording(_("How many dice"), _("A number or a formula.")),
        "sides": Wording(_("Sides"), _("A number, a formula, or F for Fate dice.")),
        "label": Rare(NAME, _("Needed only to tell two groups apart.")),
        "keep_highest": Rare(_("Keep the highest"), _("How many of the dice count. 0 is all.")),
        "keep_lowest": Rare(_("Keep the lowest"), _("How many of the dice count. 0 is all.")),
        "reroll": Rare(_("Roll again if"), _("A test of each die, such as face = 1.")),
        "explode": Rare(_("Add another die if"), _("A test of each die, such as face = sides.")),
    },
    rolls.Reading: {"formula": Wording(FORMULA.label, FORMULA.hint, "count(dice, face >= 5)")},
    rolls.Outcome: {
        "when": Wording(pgettext_lazy("a test", "If"), ONLY_IF.hint),
        "tone": Wording(
            _("For the roller it is"),
            _("This gives it its colour."),
            choices={"good": _("Good news"), "mixed": _("Mixed news"), "bad": _("Bad news")},
        ),
        "text": Wording(_("What it means"), _("Shown in the log with the roll.")),
        "quote": Rare(
            _("Words from the sheet"), _("A formula that gives a text, such as a column of a picked row.")
        ),
        "effects": Wording(_("Effects"), _("What it does to sheets and clocks."), ADD_EFFECT),
    },
    rolls.Option: {
        "timing": Wording(
            _("Offered"),
            _("A formula reads it as 1 if it was taken, and as 0 if not."),
            choices={"before": _("Before the dice"), "after": _("After the dice")},
        ),
        "pay": Wording(_("Paid with"), _("Points are spent, and boxes are marked.")),
        "cost": Wording(_("Cost"), _("A number or a formula.")),
        "invokes": Wording(
            _("It invokes an aspect"),
            _("After the dice. The roller picks one, and pays as on any other roll."),
        ),
        "hint": HINT,
        "when": ONLY_IF,
        "reroll": Wording(_("Roll again if"), _("After the dice: a test such as face < 6, or true for all.")),
        "dice": Rare(_("Only these dice"), _("Tick none for all of them.")),
        "choose": Rare(
            _("The roller picks up to"), _("So many of those dice. With 0, all are rolled again.")
        ),
        "keep": Rare(
            _("What stands"),
            _("After dice are rolled again."),
            choices={
                "new": _("The new dice"),
                "higher": _("The higher total"),
                "lower": _("The lower total"),
            },
        ),
        "times": Rare(_("How many times"), _("In one roll. A formula reads how often it was taken.")),
        "effects": Wording(_("Effects"), _("What it does to sheets and clocks."), ADD_EFFECT),
    },
    effects.Conditional: {"when": ONLY_IF},
    effects.OnCharacter: {
        "on": Wording(
            _("Falls on"),
            _("Only a roll that has a target can reach one."),
            choices={"self": _("The character itself"), "target": _("The target")},
        )
    },
    effects.Adjust: {
        "field": Wording(FIELD, _("The one that changes.")),
        "by": Wording(_("Change by"), _("Below 0, it takes points away or clears boxes."), "1"),
        "mark": MARK,
    },
    effects.Set: {
        "field": Wording(FIELD, _("The one that changes.")),
        "to": Wording(_("New value"), _("A formula, true or false, or a choice in quotes.")),
    },
    effects.Hurt: {
        "harm": Wording(_("Kind of damage"), _("One of those in the game's outline, under “Damage”.")),
        "amount": Wording(_("How much"), _("A number or a formula."), "total"),
    },
    effects.FollowUp: {
        "roll": Wording(pgettext_lazy("noun", "Roll"), _("The one that comes next.")),
        "on": Wording(
            _("Who rolls it"),
            _("Only a roll that has a target can reach one."),
            choices={"self": _("The same character"), "target": _("The target")},
        ),
        "optional": Wording(_("It can be skipped"), _("It is offered, and not demanded.")),
        "inputs": Rare(
            _("Answers filled in"),
            _("One to a line: a question's name in formulas, =, and a formula."),
            "bonus = 2",
        ),
    },
    effects.TickCounter: {
        "counter": Wording(_("Clock"), _("Its name on the table, or that of a question which picks one.")),
        "by": Wording(_("Change by"), _("A number or a formula.")),
    },
    effects.Step: {
        "field": Wording(FIELD, _("It takes as much of the damage as it can.")),
        "mark": MARK,
        "effects": Wording(_("Effects"), _("What happens if it took any."), ADD_EFFECT),
    },
    effects.Harm: {
        "armour": Wording(_("Armour"), _("A number or a formula, which is taken off first.")),
        "steps": Wording(
            _("It comes off"), _("Each takes what it can, and passes on the rest."), _("Add a step")
        ),
        "effects": Wording(_("Effects"), _("What happens if some is left over."), ADD_EFFECT),
    },
}


@cache
def wording_of(kind: type) -> dict[str, Wording]:
    """What is special to a kind comes before what it shares, but its name or its field comes first."""
    found: dict[str, Wording] = {}
    for each in kind.__mro__:
        found |= {name: wording for name, wording in WORDING.get(each, {}).items() if name not in found}
    return dict(sorted(found.items(), key=lambda item: item[0] not in ("label", "field")))


def label_of(kind: type, name: str) -> str:
    """Of one thing that a kind of part can say. One that no form shows goes by its name in the file."""
    wording = wording_of(kind).get(name)
    return str(wording.label) if wording else name
