from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import member_for, require_player
from campaigns.controls import Dialog, done, number_in
from campaigns.log import Reading, entry_for
from campaigns.models import Member
from campaigns.views.history import offer_undo
from characters import actions
from characters.access import playable
from characters.models import Character
from characters.saved_rolls import INPUTS, NAME, saved_rolls_of, usable
from rules.inputs import Choice, read_form
from rules.refusals import NotFound, Refusal
from scenes.access import member_for_saved_roll
from scenes.actions import roll_saved
from scenes.events import ROLLED

DIALOG = "scenes/saved_roll.html"


@require_http_methods(["GET", "POST"])
def save(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It opens filled in with a roll of the log, or with what is typed in the composer."""
    member = require_player(member_for(request, campaign_id))
    if request.method == "POST":
        actions.save_roll(member, read_form(INPUTS, request.POST), number_in(request.POST, "character"))
        return done()
    number = number_in(request.GET, "event")
    character, initial = _as_typed(member, request.GET) if number is None else _as_rolled(member, number)
    homes = {"": member.name} | ({str(character.pk): character.name} if character else {})
    home = Choice("character", _("Saved for"), choices=homes, default=list(homes)[-1])
    dialog = Dialog(_("Save a roll"), [NAME, home, *INPUTS[1:]] if character else INPUTS, _("Save"), initial)
    saved = [*(saved_rolls_of(member, character) if character else ()), *saved_rolls_of(member, None)]
    return render(request, DIALOG, {"viewer": member, "dialog": dialog, "url": request.path, "saved": saved})


def _as_typed(member: Member, query: QueryDict) -> tuple[Character | None, dict[str, Any]]:
    character_id = number_in(query, "character")
    expression, _mark, note = query.get("expression", "").partition("#")
    initial = {"name": note.strip(), "expression": expression.strip(), "hidden": query.get("hidden") == "on"}
    return None if character_id is None else playable(member, character_id), initial


def _as_rolled(member: Member, number: int) -> tuple[Character | None, dict[str, Any]]:
    """Somebody else's roll is offered with its numbers in place of its names."""
    events = member.campaign.events.filter(number=number, kind=ROLLED.key).select_related("actor__user")
    entry = next(iter(Reading(member.campaign, list(events)).entries(member)), None)
    if entry is None or "expression" not in entry.data:
        raise NotFound
    character = (
        member.campaign.characters.run_by(member).filter(key=entry.event.subject, deleted=False).first()
    )
    expression = (character and entry.data.get("typed")) or entry.data["expression"]
    return character, {
        "name": entry.data["note"][: NAME.limit],
        "expression": expression,
        "hidden": entry.data["hidden"],
    }


@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, roll_id: int) -> HttpResponse:
    member = require_player(member_for_saved_roll(request, roll_id))
    if request.method == "GET":
        roll = usable(member, roll_id)
        dialog = Dialog(
            _("Change a saved roll"),
            INPUTS,
            _("Save"),
            {each.key: getattr(roll, each.key) for each in INPUTS},
        )
        return render(request, DIALOG, {"viewer": member, "dialog": dialog, "roll": roll, "removable": True})
    if "remove" in request.POST:
        actions.delete_saved_roll(member, roll_id)
        return offer_undo(request, member, _("Removed."))
    actions.change_saved_roll(member, roll_id, read_form(INPUTS, request.POST))
    return done()


@require_POST
def roll(request: HttpRequest, roll_id: int) -> HttpResponse:
    """In the composer, it is sent with who is speaking and to whom."""
    member, form = member_for_saved_roll(request, roll_id), request.POST
    try:
        rolled = roll_saved(member, roll_id, number_in(form, "character"), form.get("hidden") == "on")
    except Refusal as refusal:
        refusal.field = ""  # none of the composer's is at fault
        raise
    if "Shows-Log" in request.headers:
        return done()
    entry = entry_for(member, rolled.event)
    return render(request, "log/roll.html#result", {"entry": entry, "data": entry.data, "quoted": True})
