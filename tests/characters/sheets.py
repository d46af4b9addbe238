"""Sheets of any system, filled at random by kind of field."""

from campaigns.models import new_key
from characters.models import Character
from rules.sheets import Sight

WORDS = ["Фёдор Ёжиков", "João Conceição", "Dr. med.", "~  quick", "<b>x</b>", "=1+1", '"a"\\', "🐺", "3"]


def any_cell(random, control):
    match control.kind:
        case "number":
            return random.randint(control.low, min(control.high, control.low + 30))
        case "flag":
            return random.random() < 0.5
        case "choice":
            return random.choice(list(control.choices))
        case "name":
            return random.choice([*control.offered, *WORDS])
    return ("\n\n" if control.multiline else " ").join(
        random.sample(WORDS, 2)
    ) + f" #{random.getrandbits(40)}"


def any_change(random, field, value):
    def row(columns):
        return {each.key: any_cell(random, each) for each in columns}

    match field.kind:
        case "list":
            return [row(field.columns) for _ in range(random.randint(0, 3))]
        case "slots":
            return {slot.key: row(slot.columns) for slot in field.slots if random.random() < 0.6}
        case "rating":
            traits = random.sample(list(field.offered), 2) + ([] if value else [random.choice(WORDS)])
            return {trait: any_cell(random, field.input_at([trait])) for trait in traits}
        case "track":
            return [random.random() < 0.5 for _ in value]
        case "wounds":
            return "".join(random.choices(list(field.marks), k=random.randint(0, 7)))
        case "derived":
            return value
    return any_cell(random, field.input_at(()))


def any_character(random, gm):
    character = Character(campaign=gm.campaign, name=random.choice(WORDS), kind=random.choice(["pc", "npc"]))
    character.hidden = random.random() < 0.5
    character.custom_fields = [
        {
            "key": f"extra_{new_key()}",
            "label": random.choice(WORDS),
            "kind": kind,
            "size": random.randint(1, 9),
        }
        | {"sight": random.choice(["face", "sheet", "owner", "gm"])}
        for kind in ("pool", "track", "text")
    ]
    # As people do it: the sheet first, and then what happens in play.
    done = set()
    while left := [field for key, field in character.sheet.fields.items() if key not in done]:
        field = min(left, key=lambda each: (each.kind != "state", each.in_play))
        patch = {field.key: any_change(random, field, character.sheet[field.key])}
        for change in list(character.sheet.changes(patch, {}, Sight.GM, new_key)):
            character.values[field.key] = field.store(change.value)
        character.forget_sheet()
        done.add(field.key)
    return character


def texts(value):
    """Those that `any_cell` made, each of which is unique."""
    if isinstance(value, dict | list):
        return [
            text for each in (value.values() if isinstance(value, dict) else value) for text in texts(each)
        ]
    return [value] if isinstance(value, str) and " #" in value else []
