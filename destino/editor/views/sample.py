"""The sample sheet. Its controls are a real sheet's, whose requests are sent here instead."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.controls import done
from campaigns.models import new_key
from characters.views.sheet import BOX, BY, rank_picker
from destino.editor import drafting
from destino.editor.outline import query
from destino.editor.sample import ID, Sample
from destino.editor.views.changes import fault_context, go_to
from destino.editor.views.pages import Context, draft_for
from rules.inputs import clean_all, read_form
from rules.refusals import Invalid, NotFound, Refused
from rules.sheets import Field, List, Pool, Ratings, Sheet, Track, Wounds


def sample_for(request: HttpRequest, campaign_id: int) -> Sample:
    """As the page has it: of the type in `sheet`, and with the form in `unsent`."""
    draft, asked = draft_for(request, campaign_id), request.POST or request.GET
    return Sample(draft.member, request.session, drafting.rules_in_view(draft, asked), asked.get("sheet", ""))


@require_POST
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The sample, and what is wrong with the open form so far."""
    draft, context = draft_for(request, campaign_id), Context()
    try:
        rules = drafting.with_unsent(draft, request.POST)
    except Invalid as refusal:
        rules, context = draft.rules, fault_context(refusal, QueryDict(request.POST.get("unsent")))
    sample = Sample(draft.member, request.session, rules, request.POST.get("sheet", ""))
    return render(request, "editor/preview.html", context | {"viewer": draft.member, "sample": sample})


@require_POST
def clear(request: HttpRequest, campaign_id: int) -> HttpResponse:
    sample_for(request, campaign_id).clear()
    return done()


@require_http_methods(["GET", "POST"])
def control(request: HttpRequest, campaign_id: int, path: str) -> HttpResponse:
    sample = sample_for(request, campaign_id)
    try:
        meant = resolve(reverse("sheet", args=[ID]) + path)
    except Resolver404 as error:
        raise NotFound from error
    if request.method == "POST":
        sample.write(*_written(sample.sheet, meant.url_name or "", meant.kwargs, request.POST))
        return done()
    match meant.url_name, meant.args or list(meant.kwargs.values()):
        case "rate", [_id, key]:
            return rank_picker(request, sample.who.widgets[sample.sheet.field(key, Ratings).key])
        case "move", _ if request.GET.get("unsent"):
            raise Refused(_("Finish or cancel the open form first."), code="unsent")
        case "move", [_id, key] if any(each.key == key for each in sample.rules.game.rolls):
            return go_to(campaign_id, query(place=f"rolls.{key}"))
    raise _only_a_sample()


def _written(sheet: Sheet, route: str, named: dict[str, Any], form: QueryDict) -> tuple[Field, Any]:
    key, is_marked = named.get("key", ""), form.get("marked") == "on"
    match route:
        case "edit-sheet":
            key, *steps = form.getlist("path") or [""]
            field = sheet.field(key, Field)
            patch = field.input_at(steps).read(form.get("value", ""))
            for step in reversed(steps):
                patch = {step: patch}
            return field, field.patch(sheet[key], patch)
        case "adjust-pool":
            pool = sheet.field(key, Pool)
            return pool, pool.adjusted(sheet[key], clean_all([BY], read_form([BY], form))["by"])
        case "mark-box":
            track, box = sheet.field(key, Track), clean_all([BOX], read_form([BOX], form))["box"]
            return track, track.patch(sheet[key], {str(box): is_marked})
        case "mark-wound":
            wounds = sheet.field(key, Wounds)
            return wounds, (wounds.with_one if is_marked else wounds.without_one)(
                sheet[key], form.get("wound", "")
            )
        case "add-row":
            rows = sheet.field(key, List)
            return rows, rows.with_row(sheet[key], new_key(), read_form(rows.columns, form))
        case "clear-row":
            field = sheet.field(key, Field)
            return field, field.patch(sheet[key], {named["row"]: None})
        case "rate":
            ratings, trait = sheet.field(key, Ratings), form.get("trait") or form.get("own", "")
            return ratings, ratings.patch(
                sheet[key], {trait: ratings.input_at([trait]).read(form.get("rank", ""))}
            )
    raise _only_a_sample()


def _only_a_sample() -> Refused:
    return Refused(_("This is only a sample. Save the game to do that at the table."), code="sample")
