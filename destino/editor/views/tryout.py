"""“Try this roll”: its odds, and a throw, on the sample sheet and with the open form as it stands."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.controls import Control
from destino.editor import drafting
from destino.editor.sample import Sample
from destino.editor.views.pages import Context, draft_for
from rules.defined.tryout import Tryout
from rules.definitions.rolls import Roll
from rules.inputs import Input
from rules.play import Report
from rules.play.prompts import Given
from rules.refusals import Invalid, NotFound, Refused
from scenes import dice
from scenes.charts import bars


@dataclass(frozen=True)
class Thrown:
    """As much of an exchange as its card in the log reads."""

    report: Report
    next_up: list[str]

    @property
    def verdict_label(self) -> str:
        return self.report.verdict_label


@require_POST
def tryout(request: HttpRequest, campaign_id: int) -> HttpResponse:
    draft, asked = draft_for(request, campaign_id), request.POST
    rules, key = draft.rules, request.GET.get("roll", "")
    with suppress(Invalid):  # the form shows its own fault
        rules = drafting.with_unsent(draft, asked)
        if not key and asked.get("unsent"):
            key = getattr(drafting.filled_in(draft, QueryDict(asked["unsent"])).within(Roll), "key", "")
    sample = Sample(draft.member, request.session, rules, asked.get("sheet", ""))
    try:
        tried = Tryout(
            rules, key, sample.stored, npc=sample.is_npc, chosen=draft.member.campaign.chosen_options
        )
    except NotFound:
        return render(request, "editor/try.html#tried")
    controls = list(_controls(tried.inputs, asked))
    given = {each.key: control.value for each, control in zip(tried.inputs, controls, strict=True)}
    odds = tried.odds(given)
    context = {"tried": tried, "controls": controls, "odds": odds, "bars": odds and bars(odds)}
    return render(
        request, "editor/try.html#tried", context | (_throw(tried, given) if "throw" in asked else {})
    )


def _controls(inputs: list[Input], asked: QueryDict) -> Iterator[Control]:
    """One that still has the default that it was drawn with follows the default, as the GM changes that."""
    for each in inputs:
        name, value = f"try-{each.key}", each.default
        if name in asked and asked[name] != asked.get(f"{name}-default"):
            with suppress(Invalid):
                value = each.clean(each.read(str(asked[name])))
        yield Control(replace(each, key=name, narrow=each.kind != "flag", hint=""), value, name)


def _throw(tried: Tryout, given: Given) -> Context:
    try:
        return {"visible_exchange": Thrown(*tried.roll(given, dice.source))}
    except (Invalid, Refused) as refusal:
        return {"refusal": refusal}
