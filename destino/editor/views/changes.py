"""Each changes the caller's draft, and nothing that the table can see."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns import actions, games
from campaigns.controls import done
from campaigns.models import GameDraft
from destino.editor import changes, drafting
from destino.editor.common_parts import common_part
from destino.editor.drafting import Fault
from destino.editor.offers import offer_to_bring_back
from destino.editor.outline import Line, query
from destino.editor.places import Placed
from destino.editor.retired import WasRetired
from destino.editor.views.pages import Context, draft_for, page_context
from destino.editor.wording import wording_of
from rules.definitions import file
from rules.definitions.fields import Section
from rules.definitions.game import Game
from rules.refusals import Invalid

View = Callable[[HttpRequest, int], HttpResponse]


def fault_context(refusal: Invalid, form: QueryDict) -> Context:
    """With the part that is to blame in words, if that is not the one at hand."""
    if isinstance(refusal, WasRetired):
        offer = offer_to_bring_back(refusal.old)
        return {
            "refusal": refusal,
            "offer": offer,
            "offer_query": query(place=form.get("place", ""), add=offer.key),
        }
    if not isinstance(refusal, Fault) or not refusal.elsewhere:
        return {"refusal": refusal}
    culprit = refusal.elsewhere
    names = [Line(each).title for each in culprit.trail[1:]]
    if wording := wording_of(culprit.kind).get(refusal.attribute):
        names.append(wording.label)
    return {"refusal": refusal, "culprit": Line(culprit), "culprit_name": " › ".join(map(str, names))}


def showing_faults(view: View) -> View:
    @wraps(view)
    def showing(request: HttpRequest, campaign_id: int) -> HttpResponse:
        try:
            return view(request, campaign_id)
        except (Fault, WasRetired) as fault:
            return render(
                request, "editor/fault.html", fault_context(fault, request.POST), status=fault.status
            )

    return showing


def go_to(campaign_id: int, query: str = "") -> HttpResponse:
    return HttpResponseClientRedirect(reverse("game-editor", args=[campaign_id]) + query)


@require_POST
@showing_faults
def part(request: HttpRequest, campaign_id: int) -> HttpResponse:
    draft = draft_for(request, campaign_id)
    edited = drafting.filled_in(draft, request.POST)
    drafting.keep(draft, changes.with_part(edited), edited)
    if url_has_allowed_host_and_scheme(wanted := request.POST.get("next", ""), allowed_hosts=None):
        return HttpResponseClientRedirect(wanted)
    if common := common_part(draft.rules.checked, request.POST):  # which leaves nothing to fill in
        if common.is_a_sheet:
            return go_to(campaign_id, query(sheet=edited.part.key))
        return go_to(
            campaign_id, "" if edited.is_new else f"{Line(edited).query}#list-{edited.place}.options"
        )
    return go_to(campaign_id, _after(Line(edited)))


def _after(line: Line) -> str:
    """A new part stays open if it has lists to fill. Any other leads back to what it is in."""
    has_lists = any(not each.is_typed for each in line.lists.values())
    if line.placed.is_new and has_lists and not isinstance(line.placed.part, Section):
        return line.query
    return line.back


@require_POST
@showing_faults
def arrange(request: HttpRequest, campaign_id: int) -> HttpResponse:
    draft = draft_for(request, campaign_id)
    placed = drafting.opened(draft, request.POST)
    drafting.keep(draft, _arranged(draft, placed, request.POST))
    if "open" in request.POST:
        return go_to(campaign_id, _after(Line(placed)))
    return trigger_client_event(done(), "destino:stale")


def _arranged(draft: GameDraft, placed: Placed, asked: QueryDict) -> Game:
    line = Line(placed)
    if line.is_in_list and not placed.is_new:
        match asked.get("do"):
            case "up":
                return changes.moved(placed, -1)
            case "down":
                return changes.moved(placed, 1)
            case "copy":
                return changes.doubled(placed, games.used_keys(draft.member.campaign))
            case "remove":
                return changes.removed(placed)
            case None if (section := asked.get("section", "")) in (each.key for each in line.other_sections):
                return changes.moved_to(placed, section)
    raise Invalid(_("Choose one of the listed values."), field="do")


@require_POST
def hide(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Hides a built-in part on one type of sheet, or without `hidden` shows it."""
    draft = draft_for(request, campaign_id)
    part, key, sheet_type = (request.POST.get(name, "") for name in ("part", "key", "sheet"))
    game = changes.hidden(draft.rules.game, part, key, sheet_type, is_hidden="hidden" in request.POST)
    actions.store_draft(draft.member, file.write(game, over=draft.text))
    return trigger_client_event(done(), "destino:stale")


@require_POST
def take_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.take_back_draft(draft_for(request, campaign_id).member)
    return go_to(campaign_id)


@require_POST
def discard(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.discard_draft(draft_for(request, campaign_id).member)
    return go_to(campaign_id)


@require_http_methods(["GET", "POST"])
def text(request: HttpRequest, campaign_id: int) -> HttpResponse:
    draft = draft_for(request, campaign_id)
    if request.method == "GET":
        return render(request, "editor/text.html", page_context(request, draft))
    typed = ""
    try:
        typed = file.decode(request.POST.get("text", "").encode())
        actions.store_draft(draft.member, typed)
    except Invalid as refusal:
        raise Invalid(str(file.with_place(refusal, typed)), code=refusal.code, field="text") from refusal
    return go_to(campaign_id)
