"""The dialogs of moves and prompts, all made from their inputs."""

from collections.abc import Callable
from functools import partial, wraps
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import member_for
from campaigns.controls import Dialog, done
from campaigns.models import Member
from characters import access as character_access
from rules.fate_mechanics.conflicts import is_gm_npc
from rules.inputs import Flag, Posted, clean_leniently, read_form
from rules.odds import Odds
from rules.play.prompts import Given
from rules.play.words import with_warnings
from rules.refusals import Refused
from scenes import actions
from scenes.access import member_for_row
from scenes.actions.exchanges import check_is_due, mover, open_move, open_moves, open_option, why_wait
from scenes.actions.rolls import NOTE
from scenes.charts import bars
from scenes.dialogs import AimedAttack, asking_trait, showing_chosen, without_absent
from scenes.models import Exchange
from scenes.move_buttons import move_buttons
from scenes.visible import exchange_for, find_exchange

HIDDEN = Flag("hidden", _("For the GM alone"))
AGAIN = "again"  # an open dialog asks which choices it still has
ASIDES = "asides"  # of an exchange's offers, only a bystander's
AIMED = "aimed"  # in the query of a move that was chosen from its target's menu


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A dialog's odds are asked for after a pause, so they may come after the roll that they were for."""

    @require_http_methods(["GET", "POST"])
    @wraps(view)
    def unless_too_late(request: HttpRequest, **names: object) -> HttpResponse:
        try:
            return view(request, **names)
        except Refused as refusal:
            if request.method == "GET" and "outlook" in request.GET:
                return done()
            if request.method == "GET" and AGAIN in request.GET:
                return render(request, "scenes/ask.html#too-late", {"reason": refusal})
            raise

    return unless_too_late


@require_GET
def menu(request: HttpRequest, character_id: int) -> HttpResponse:
    member = character_access.member_for_character(request, character_id)
    table, actor = mover(member, character_id)
    assert actor, "a character was named"
    moves = move_buttons(member, table, actor, open_moves(member, table, actor))
    missing = [
        (each.label, why) for each in member.campaign.rules.moves if (why := each.why_missing(table, actor))
    ]
    return render(request, "scenes/menu.html", {"actor": actor, "moves": moves, "missing": missing})


@form_page
def move(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    return _move(request, character_access.member_for_character(request, character_id), character_id, key)


@form_page
def gm_move(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    return _move(request, member_for(request, campaign_id), None, key)


def _move(request: HttpRequest, member: Member, character_id: int | None, key: str) -> HttpResponse:
    if request.method == "POST":
        hidden, note = request.POST.get("hidden") == "on", request.POST.get("note", "")
        exchange = actions.make_move(member, character_id, key, Posted(request.POST), hidden, note)
        return _result(request, member, exchange)
    table, actor = mover(member, character_id)
    chosen = open_move(member, table, actor, key)
    if AGAIN in request.GET:
        check_is_due(member, actor, chosen)
    inputs = with_warnings(chosen.inputs(table, actor), actor)
    initial = {**chosen.suggested(table, actor), **read_form(inputs, request.GET)}
    context = {"reason": why_wait(member, actor, chosen)}
    if "trait" in request.GET and "trait" not in initial:
        initial[inputs[0].key] = request.GET["trait"]
    if actor and (field := request.GET.get("field")) in actor.sheet.fields:
        context["rate_url"] = reverse(
            "rate", args=[character_id, field], query={"trait": request.GET.get("trait", "")}
        )
    inputs = showing_chosen(inputs if actor else without_absent(inputs, initial), initial)
    layout = Dialog
    if chosen.is_attack and AIMED in request.GET:
        inputs, layout = asking_trait(inputs), AimedAttack
    is_named = actor and (chosen.npcs_make_it or not is_gm_npc(actor))
    title = f"{actor.name} · {chosen.label}" if actor and is_named else chosen.label
    dialog = layout(title, [*inputs, *([HIDDEN, NOTE] if chosen.rolls else [])], chosen.verb, initial)
    filled_in = {name: value for name, value in request.GET.items() if name in initial or name == AIMED}
    context["again_url"] = f"{request.path}?{urlencode({**filled_in, AGAIN: '1'})}"
    odds, preview = partial(chosen.odds, table, actor), partial(chosen.preview, table, actor)
    if AGAIN in request.GET or not (chosen.rolls or preview(clean_leniently(inputs, initial))):
        return _ask(request, dialog, request.path, None, None, **context)
    return _ask(request, dialog, request.path, odds if chosen.rolls else None, preview, **context)


@require_GET
def offers(request: HttpRequest, exchange_id: int) -> HttpResponse:
    visible_exchange = exchange_for(request, exchange_id)
    page = "scenes/asides.html" if ASIDES in request.GET else "scenes/offers.html"
    return render(request, page, {"visible_exchange": visible_exchange})


@form_page
def answer(request: HttpRequest, exchange_id: int, step: int, prompt: str, option: str) -> HttpResponse:
    if request.method == "POST":
        member = member_for_row(request, Exchange, exchange_id)
        exchange = actions.answer(member, exchange_id, step, prompt, option, Posted(request.POST))
        return done() if exchange.waiting else _result(request, member, exchange)
    visible_exchange = exchange_for(request, exchange_id)
    table, chosen = visible_exchange.table, open_option(visible_exchange, step, prompt, option)
    asked, _option = visible_exchange.move.option(table, prompt, option)
    inputs = with_warnings(chosen.inputs, table.actors.get(asked.who))
    initial = read_form(inputs, request.GET)
    title = str(chosen.label).rstrip("…") + (f" · {table.name(asked.about)}" if asked.about else "")
    dialog = Dialog(title, showing_chosen(inputs, initial), _("Confirm"), initial)
    # It keeps what was typed, and says so, when another of those who were asked is quicker.
    again = {"again_url": f"{request.path}?{AGAIN}=1"} if visible_exchange.asked(asked).is_shared else {}
    return _ask(request, dialog, request.path, chosen.odds, chosen.preview, question=asked.question, **again)


def _ask(
    request: HttpRequest,
    dialog: Dialog,
    url: str,
    odds_for: Callable[[Given], Odds | None] | None,
    preview_for: Callable[[Given], str] | None,
    **context: object,
) -> HttpResponse:
    given = clean_leniently(dialog.inputs, dialog.initial)
    context |= {"has_outlook": bool(odds_for or preview_for), "preview": preview_for and preview_for(given)}
    if odds_for:
        if odds := odds_for(given):
            context |= {"odds": odds, "bars": bars(odds)}
        if buttons := dialog.buttons:
            each = {
                key: odds_for(given | {buttons.input.key: buttons.input.clean(key)})
                for key in buttons.choices
            }
            # Only where the choice makes a difference: a target does, the aspect of a reroll does not.
            context["chances"] = {key: its.percent for key, its in each.items() if its and its != odds}
    page = "scenes/attack.html" if isinstance(dialog, AimedAttack) else "scenes/ask.html"
    template = f"{page}#outlook" if "outlook" in request.GET else page
    return render(request, template, {"dialog": dialog, "url": url, "aimed": AIMED in request.GET, **context})


def _result(request: HttpRequest, member: Member, exchange: Exchange) -> HttpResponse:
    """For a page that does not show the log. Drawing it costs more than the roll did."""
    if "Shows-Log" in request.headers:
        return done()
    return render(
        request, "log/exchange.html#result", {"visible_exchange": find_exchange(member, exchange.pk)}
    )
