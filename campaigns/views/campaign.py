from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import user_of
from accounts.forms import refusals_shown_on
from campaigns import access, actions
from campaigns.actions.campaign import MOOD, SETTINGS
from campaigns.controls import Control, done, editing, input_named
from campaigns.forms import CampaignForm
from campaigns.games import worth_copying
from campaigns.option_groups import grouped
from campaigns.option_rows import RowsControl
from campaigns.views.option_rows import change_rows
from rules.inputs import Input
from rules.refusals import Invalid
from rules.rows_input import Rows
from rules.tick_tables import TickTable
from rules.vocabulary import fold


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    members = sorted(access.memberships_of(user_of(request)), key=lambda member: fold(member.campaign.name))
    context = {
        "members": [member for member in members if not member.campaign.archived],
        "archived": [member for member in members if member.campaign.archived],
    }
    return render(request, "campaigns/home.html", context)


@require_http_methods(["GET", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = CampaignForm(request.POST or None)
    form.offer_games_of(worth_copying(user))
    if form.is_valid():
        with refusals_shown_on(form):
            campaign = actions.create_campaign(user, **form.cleaned_data).campaign
            return redirect("game-editor", campaign.pk) if campaign.rules.is_empty else redirect(campaign)
    return render(request, "campaigns/create.html", {"form": form, "moods": MOOD.choices})


@require_GET
def settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    campaign, options = viewer.campaign, viewer.campaign.options
    url = "" if campaign.archived else reverse("change-campaign", args=[campaign_id])
    controls = [
        _option_control(each, options[each.key], url) for each in campaign.rules.option_inputs(options)
    ]
    context = {
        "viewer": viewer,
        "settings": [
            Control(each, getattr(campaign, each.key), f"setting-{each.key}", url, [each.key])
            for each in SETTINGS
            if each is not MOOD
        ],
        "moods": MOOD.choices,
        "option_groups": grouped(each for each in controls if not each.input.folded),
        "rare_options": [each for each in controls if each.input.folded],
    }
    return render(request, "campaigns/settings.html", context)


def _option_control(option: Input, value: object, url: str) -> Control:
    rest = value, f"option-{option.key}", url, [option.key]
    return RowsControl(option, *rest) if isinstance(option, Rows) else Control(option, *rest)


@require_POST
def change(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    options = member.campaign.rules.option_inputs(member.campaign.options)
    key, *box = request.POST.getlist("path") or [""]
    control = input_named([*SETTINGS, *options], key)
    if isinstance(control, Rows):
        return change_rows(request, member, control, box)
    if isinstance(control, TickTable):
        actions.tick_option(member, control, box, ticked=request.POST.get("value") == "on")
        return done()
    with editing(request.POST, control, [control.key]) as edit:
        if control in SETTINGS:
            actions.change_campaign(member, settings=edit.patch, seen=edit.seen)
        else:
            # A stored name with a comma would be read back as two, and so seem to have changed.
            current = member.campaign.options[control.key]
            is_current = request.POST.get("seen", "").splitlines() == control.write(current).splitlines()
            seen = {control.key: current} if is_current else edit.seen
            actions.change_campaign(member, options=edit.patch, seen=seen)
    return done()


@require_POST
def archive(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.set_archived(access.member_for(request, campaign_id), request.POST.get("archived") == "on")
    return done()


@require_POST
def delete(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    name = member.campaign.name
    if fold(request.POST.get("name", "")).split() != fold(name).split():
        raise Invalid(_("That is not this campaign's name, so nothing was deleted."), field="name")
    actions.delete_campaign(member)
    messages.success(request, _("“%s” is deleted.") % name)
    return HttpResponseClientRedirect(reverse("home"))
