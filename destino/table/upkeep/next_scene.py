"""The prepared scenes, which the GM is offered as one ends and while none is open."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Member
from rules.inputs import Choice
from scenes.models import Place, Scene, SceneState


def prepared_scenes(member: Member) -> QuerySet[Scene]:
    """In the order that they were made."""
    scenes = Scene.objects.filter(campaign=require_gm(member).campaign, gone=False, state=SceneState.PREPARED)
    return scenes.only("name", "description").order_by("pk")


def next_scene_input(member: Member, ending: Scene) -> Choice | None:
    """It starts on the one made after the scene that is ending, or else on the first."""
    names = dict(prepared_scenes(member).values_list("pk", "name"))
    if not names:
        return None
    return Choice(
        "next_scene",
        _("Then open"),
        hint=_("Those of the party who are here go along."),
        choices={str(pk): name for pk, name in names.items()} | {"": _("No scene")},
        default=str(next((pk for pk in names if pk > ending.pk), min(names))),
    )


def appearing(member: Member) -> dict[str, list[str]]:
    """The names of the hidden whom opening a prepared scene would reveal, by the choice that opens it."""
    places = Place.objects.filter(scene__in=prepared_scenes(member), gone=False, enters=True)
    hidden = places.filter(character__hidden=True, character__deleted=False)
    names: dict[str, list[str]] = {}
    for scene_id, name in hidden.values_list("scene", "character__name"):
        names.setdefault(str(scene_id), []).append(name)
    return names
