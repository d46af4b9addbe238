"""The Squad Fate sheet. The rank and file, squads and enemies alike, have less of it."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Flag, Name, Number, Text
from rules.refusals import Words
from rules.sheets import Field, List, Reserve, Scores, Section, Sight, Slot, Slots, State, Track
from rules.sheets.custom import MAX_BOXES
from rules.system import Values
from rules.systems.squad import consequences, options, traits
from rules.vocabulary import Vocabulary

USUAL = _("Empty for the usual number.")
LOW, HIGH = -10, 20

ASPECTS = List(
    "aspects",
    _("Aspects"),
    add_label=_("New aspect"),
    folded_label=_("Uses"),
    is_aspect=True,
    columns=(
        Text("text", _("Aspect"), required=True),
        Number("uses", _("Uses left"), low=0, high=99, folded=True),
    ),
)
COMBAT = Scores(
    "combat",
    _("Combat modifiers"),
    hint=_("Added to every roll of that kind."),
    trait_label=_("Modifier"),
    vocabulary=traits.WORDS,
    offered=["attack", *traits.DEFENCES],
    start=0,
    low=LOW,
    high=HIGH,
)
BONUS_ACTIONS = List(
    "bonus_actions",
    _("Bonus Actions"),
    add_label=_("New Bonus Action"),
    on_card=True,
    columns=(
        Text("name", _("Bonus Action"), limit=100, required=True),
        Text("text", _("What it does"), limit=1000, multiline=True),
    ),
)
SCALE = State.of(replace(options.SCALE, default=None, hint=USUAL), set_by=Sight.GM)
PARRY_LIMIT = State.of(replace(options.PARRIES, key="parry_limit", default=None, hint=USUAL), set_by=Sight.GM)
EXTRA_LIGHT = State.of(
    Number("extra_light", _("Extra light slots"), hint=USUAL, low=0, high=consequences.MAX_EXTRA),
    set_by=Sight.GM,
)
TRACKER_COLUMNS = (Number("boxes", _("Boxes"), low=1, high=MAX_BOXES), Flag("immune", _("Immune")))


def sections(stored: Values, chosen: Values, *, npc: bool) -> list[Section]:
    label, hint = _("Rank and file"), _("Two consequence slots, short trackers and no Bonus Action.")
    rank = State.of(Flag("rank_and_file", label, hint=hint, default=npc), set_by=Sight.GM)
    is_minor, harms = rank.load(stored.get(rank.key)), traits.trackers(chosen)
    trackers = Slots(
        "trackers",
        _("Stress trackers"),
        slots=[Slot(key, name, TRACKER_COLUMNS, USUAL) for key, name in harms.items()],
        set_by=Sight.GM,
    )
    sizes, usual = trackers.load(stored.get(trackers.key)), chosen["squad_boxes" if is_minor else "boxes"]
    tracks = [
        Track(traits.track_of(key), name, boxes=sizes[key]["boxes"] or usual, sight=Sight.FACE)
        for key, name in harms.items()
    ]
    condition = [*tracks, *_budgets(stored, chosen, is_minor), _consequences(stored, chosen, is_minor)]
    limits = [rank, SCALE, PARRY_LIMIT, *([] if is_minor else [EXTRA_LIGHT]), trackers]
    return [
        Section("condition", _("Condition"), condition, aside=True),
        Section("attributes", pgettext_lazy("squad", "Attributes"), [_attributes(chosen, is_minor)]),
        Section("expertises", _("Expertises"), [_expertises(chosen)]),
        Section("combat", _("Combat modifiers"), [COMBAT, *_usual_attributes(chosen)]),
        Section("aspects", _("Aspects"), [ASPECTS]),
        Section("bonus_actions", _("Bonus Actions"), [BONUS_ACTIONS] if not is_minor else []),
        Section("limits", _("Set by the GM"), limits, aside=True),
    ]


def _attributes(chosen: Values, is_minor: bool) -> Scores:
    names = traits.attributes(chosen)
    return Scores(
        "attributes",
        pgettext_lazy("squad", "Attributes"),
        trait_label=pgettext_lazy("squad", "Attribute"),
        vocabulary=Vocabulary(names),
        offered=list(names),
        start=0,
        low=LOW,
        high=HIGH,
        move="check",
        on_card=not is_minor,
    )


def _expertises(chosen: Values) -> List:
    listed = chosen["expertises"]
    return List(
        "expertises",
        _("Expertises"),
        hint=_("One can be added to a roll that it fits."),
        add_label=_("New expertise"),
        columns=(
            Name("name", _("Expertise"), required=True),
            Number("rank", _("Bonus to the roll"), low=LOW, high=HIGH, default=1),
        ),
        samples={name: {} for name in listed},
        sample_groups=[(_("Expertises"), listed)],
    )


class UsualAttribute(State):
    def offering(self, added: Mapping[str, Words]) -> State:
        assert isinstance(self.input, Choice), "it chooses among the attributes"
        return replace(self, input=replace(self.input, choices={**self.input.choices, **added}))


def _usual_attributes(chosen: Values) -> list[State]:
    choices = {"": _("No attribute"), **traits.attributes(chosen)}
    return [
        UsualAttribute.of(Choice("attack_attribute", _("Usually attacks with"), choices=choices)),
        UsualAttribute.of(Choice("defence_attribute", _("Usually defends with"), choices=choices)),
    ]


def _budgets(stored: Values, chosen: Values, is_minor: bool) -> list[Field]:
    limit = stored.get(PARRY_LIMIT.key)
    parries = Reserve("parries", _("Parries"), maximum=chosen["parries"] if limit is None else limit)
    if is_minor:
        return [replace(parries, on_card=False)]
    return [parries, Reserve("bonus_action", _("Bonus Action"), maximum=1)]


def _consequences(stored: Values, chosen: Values, is_minor: bool) -> Slots:
    extra, per_slot = stored.get(EXTRA_LIGHT.key), chosen["endurance_per_slot"]
    if extra is None:
        extra = stored.get("attributes", {}).get("endurance", 0) // per_slot if per_slot else 0
    keys = consequences.slot_keys(rank_and_file=is_minor, extra_light=min(extra, consequences.MAX_EXTRA))
    return consequences.consequences(keys, stored.get(SCALE.key) or chosen["scale"], stored, chosen)
