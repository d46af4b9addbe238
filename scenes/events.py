from campaigns.log import Data, Reading, register
from campaigns.models import Event
from characters.voices import voiced
from rules.sheets import Sight
from scenes.models import Roll


def rolls(reading: Reading) -> dict[int, Roll]:
    return {roll.event_id: roll for roll in Roll.objects.filter(event__in=reading.events)}


def _rolled(event: Event, reading: Reading, sight: Sight) -> Data:
    roll, system = reading.load(rolls)[event.pk], reading.campaign.rules
    outcome = roll.outcome
    data = {
        "id": roll.pk,
        "move": roll.move,
        "trait": outcome.trait,
        "trait_label": system.term(outcome.trait),
        "note": roll.note,
        "total": outcome.total,
        "total_name": system.total_name(outcome.total) if roll.move else "",
        "difficulty": outcome.difficulty,
        "margin": outcome.margin,
        "verdict": outcome.verdict,
        "verdict_label": system.term(outcome.verdict),
    }
    # The dice beside the total would give the rating away.
    if sight < Sight.SHEET:
        return data
    return data | {
        "expression": outcome.expression,
        "dice": outcome.faces,
        "dice_total": outcome.dice_total,
        "throws": [throw.dump() | {"values": list(throw.values)} for throw in outcome.throws],
        "modifiers": [
            {"term": each.term, "label": system.term(each.term), "value": each.value}
            for each in outcome.modifiers
        ],
    }


ROLLED = register("dice.rolled", voiced(_rolled), "log/roll.html")
