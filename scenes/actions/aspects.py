"""The GM's own hand on aspects. Moves place and remove them through the same `revise_aspect`."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from rules.inputs import Choice, Flag, Input, Number, Text, clean_all, clean_changes
from rules.play.picks import pick_character
from rules.play.upkeep import DURATIONS
from rules.refusals import Invalid
from scenes import access, events
from scenes.in_play import InPlay
from scenes.models import Aspect, Scene

ASPECT_INPUTS: Sequence[Input] = (
    Text("text", _("Aspect"), required=True),
    Flag("hidden", _("Hidden from the players")),
    Choice("lasts", _("Lasts"), choices=DURATIONS, folded=True),
    Number("left", _("How many"), low=1, high=99, default=1, folded=True),
)


def aspect_inputs(member: Member, *, new: bool) -> list[Input]:
    cast = InPlay.of(member.campaign).table(member).near(None)
    on = pick_character("character", _("On whom"), cast, nobody=_("Scene"), folded=True)
    system = member.campaign.rules
    inputs = [*ASPECT_INPUTS, *system.aspect_inputs(member.campaign.options), *([on] if new else [])]
    if system.aspect_rules is not None and (label := system.aspect_rules.free_use):
        inputs.append(pick_character("free_for", label, cast, nobody=_("Nobody"), folded=True))
    return inputs


def changeable_inputs(member: Member, aspect: Aspect) -> list[Input]:
    """An issue is of no other kind, and lasts until it is resolved."""
    inputs = aspect_inputs(member, new=False)
    return [each for each in inputs if not aspect.issue or each.key in ("text", "hidden", "free_for")]


def zone_input(scene: Scene | None) -> Choice:
    names = scene.map.names if scene else []
    return Choice("zone", _("Zone"), choices={"": _("No zone")} | {name: name for name in names})


@action
def place_aspect(member: Member, scene_id: int | None, given: object) -> Aspect:
    scene = None if scene_id is None else access.visible(member, Scene, scene_id)
    values = clean_all([*aspect_inputs(require_gm(member), new=True), zone_input(scene)], given)
    character = InPlay.of(member.campaign).characters.get(values.pop("character"))
    values = _as_stored(member, values, Aspect(scene=scene, character=character))
    aspect = Aspect(campaign=member.campaign, scene=scene, character=character, **values)
    revise_aspect(member, aspect, gone=False)
    return aspect


@action
def change_aspect(member: Member, aspect_id: int, given: object) -> Aspect:
    aspect = access.visible(member, Aspect, aspect_id)
    values = clean_changes([*changeable_inputs(require_gm(member), aspect), zone_input(aspect.scene)], given)
    revise_aspect(member, aspect, **_as_stored(member, values, aspect))
    return aspect


@action
def remove_aspect(member: Member, aspect_id: int) -> None:
    aspect = access.visible(member, Aspect, aspect_id)
    revise_aspect(require_gm(member), aspect, gone=True)


def revise_aspect(member: Member, aspect: Aspect, **values: Any) -> None:
    if "gone" in values:
        kind = events.ASPECT_REMOVED if values["gone"] else events.ASPECT_PLACED
    elif aspect.hidden and values.get("hidden") is False:
        kind = events.ASPECT_REVEALED
    else:
        kind = events.ASPECT_CHANGED
    revise(member, aspect, kind, **values)


def _as_stored(member: Member, values: dict[str, Any], aspect: Aspect) -> dict[str, Any]:
    system, table = member.campaign.rules, InPlay.of(member.campaign).table(member)
    inputs = system.aspect_inputs(table.options)
    details = {each.key: values.pop(each.key) for each in inputs if each.key in values}
    if values.get("left", 1) not in (1, aspect.left) and not values.get("lasts", aspect.lasts):
        raise Invalid(_("Say how long it lasts, or leave this at 1."), code="unused", field="left")
    if aspect.scene and (zone := aspect.scene.map.named(values.get("zone", ""))):
        if aspect.character:
            raise Invalid(_("An aspect is on a character or in a zone, not both."), field="zone")
        values["zone"] = zone.key
    values["details"] = aspect.details | details
    changed = {key: value for key, value in details.items() if value != aspect.details.get(key)}
    system.check_aspect(table, aspect.character.key if aspect.character else "", values["details"], changed)
    # A form names one holder, and sends that name back with any other change.
    if "free_for" in values and (owner := values.pop("free_for")) not in aspect.free_uses:
        values["free_uses"] = [owner] if owner else []
    return values
