from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaigns import access, games
from campaigns.models import GameDraft
from destino.editor import drafting
from destino.editor.bases import is_overlay
from destino.editor.built_in import OverlayOutline
from destino.editor.changes import list_to_add_to, with_part
from destino.editor.common_parts import CommonPart, common_part, common_parts
from destino.editor.completions import completions
from destino.editor.outline import HARM, Line, Listing, first_steps
from destino.editor.places import Placed
from destino.editor.refills import refill_control
from destino.editor.sample import Sample
from rules.definitions import file
from rules.definitions.game import BuiltIn
from rules.definitions.rolls import Roll
from rules.inputs import defaults
from rules.refusals import Invalid, NotFound

Context = dict[str, Any]


def draft_for(request: HttpRequest, campaign_id: int) -> GameDraft:
    return games.draft_of(access.gm_for(request, campaign_id))


def page_context(request: HttpRequest, draft: GameDraft, placed: Placed | None = None) -> Context:
    """What every page of the editor has round it."""
    sheet_type = Line(placed).sheet_type if placed else request.GET.get("sheet", "")
    return {
        "viewer": draft.member,
        "draft": draft,
        "game": Line(Placed(draft.rules.game), draft.rules.checked),
        "sample": Sample(draft.member, request.session, draft.rules, sheet_type),
    }


@require_GET
def editor(request: HttpRequest, campaign_id: int) -> HttpResponse:
    draft = draft_for(request, campaign_id)
    if "place" not in request.GET:
        return _outline(request, draft)
    try:
        if common := common_part(draft.rules.checked, request.GET, games.used_keys(draft.member.campaign)):
            return _common(request, draft, common)
        show = _offers if request.GET.get("add") == "" else _part
        return show(request, draft, request.GET)
    except NotFound:  # as on going back to a part that has been removed
        return redirect("game-editor", campaign_id)


def _outline(request: HttpRequest, draft: GameDraft) -> HttpResponse:
    context = page_context(request, draft)
    if is_overlay(draft.rules.game):
        overlay = OverlayOutline(context["game"], context["sample"].type, draft.member.campaign.options)
        return render(request, "editor/overlay.html", context | {"overlay": overlay})
    further_down = [context["game"].lists[name] for name in ("rolls", "harm", "creation", "resets", "help")]
    context |= {"steps": first_steps(draft.rules.game), "further_down": further_down}
    return render(request, "editor/outline.html", context)


def _offers(request: HttpRequest, draft: GameDraft, asked: QueryDict) -> HttpResponse:
    holder = list_to_add_to(draft.rules.game, asked.get("place", ""))
    offers, is_harm = drafting.offers_in(draft, holder), asked.get("only") == HARM
    context = {
        "listing": Listing(holder),
        "above": Line(holder.new(None)).above,
        "common_parts": common_parts(draft.rules.checked, holder.place),
        "offers": {key: each for key, each in offers.items() if each.is_harm or not is_harm},
    }
    return render(request, "editor/offers.html", page_context(request, draft, holder.owner) | context)


def _common(request: HttpRequest, draft: GameDraft, common: CommonPart) -> HttpResponse:
    holder = list_to_add_to(draft.rules.game, request.GET.get("place", ""))
    context = {"common": common, "above": Line(holder.new(None)).above, "roll": holder.owner.within(Roll)}
    if common.is_a_sheet:
        added = common.roll(defaults(common.inputs()))
        with suppress(Invalid):  # the form shows its own fault
            rules = games.game_for(draft.member.campaign, file.write(with_part(added)))
            context["sample"] = Sample(draft.member, request.session, rules, added.part.key)
    return render(request, "editor/common_part.html", page_context(request, draft, holder.owner) | context)


def _part(request: HttpRequest, draft: GameDraft, asked: QueryDict) -> HttpResponse:
    placed = drafting.opened(draft, asked)
    line = Line(placed, draft.rules.checked)
    context = {
        "line": line,
        "above": line.above,
        "listing": placed.holder and Listing(placed.holder),
        "names": completions(draft.rules.checked, placed),
        "roll": placed.within(Roll),
        "field": next((each.part for each in placed.trail if _is_on_the_sheet(each)), None),
        "refill": refill_control(placed),
    }
    if placed.is_new and placed.holder:
        context["offer"] = drafting.offer_asked_for(draft, placed.holder, asked.get("add", ""))
    return render(request, "editor/part.html", page_context(request, draft, placed) | context)


def _is_on_the_sheet(placed: Placed) -> bool:
    return isinstance(placed.part, BuiltIn) or bool(
        placed.holder and placed.holder.attribute.name == "fields"
    )
