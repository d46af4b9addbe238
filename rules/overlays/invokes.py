"""The options that let an added roll be invoked on, in a game whose invokes have a price."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from rules.definitions.roll_names import OUTCOME
from rules.definitions.rolls import FUDGE, Option, Roll
from rules.fate_mechanics.invokes import INVOKE_BONUS
from rules.overlays.bases import base_of, in_every_language
from rules.system import System

TIMES = 10  # each, which is more than any roll needs
BONUS, REROLL = "invoke", "invoke_to_reroll"


def with_invokes(roll: Roll, system: System) -> Roll:
    """They are offered after Fate dice have fallen short of the best outcome."""
    fate_dice = tuple(each.key for each in roll.dice if each.sides == FUDGE)
    best = next((each.key for each in roll.outcomes if each.tone == "good"), "")
    if not (base_of(system).has_invokes and fate_dice and best):
        return roll
    invoke = Option("", timing="after", when=f"{OUTCOME} != '{best}'", invokes=True, times=TIMES)
    bonus = replace(invoke, key=BONUS, label=in_every_language(_("Invoke for +2")))
    label = in_every_language(_("Invoke to reroll"))
    reroll = replace(invoke, key=REROLL, label=label, reroll=True, dice=fate_dice)
    total = f"{roll.total} + {INVOKE_BONUS} * {BONUS}"
    return replace(roll, total=total, options=(*roll.options, bonus, reroll))
