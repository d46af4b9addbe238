from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.actions.people import INVITE_DAYS, MAX_INVITE_DAYS
from campaigns.models import Mood, Role
from rules.inputs import Choice, Number
from rules.systems import SYSTEMS

ROLE = Choice("role", _("Role"), choices=dict(Role.choices), default=Role.PLAYER.value)
INVITE_INPUTS = (
    ROLE,
    Number("days", _("Days until it expires"), low=1, high=MAX_INVITE_DAYS, default=INVITE_DAYS),
)


def system_choices() -> list[tuple[str, str]]:
    return [(key, str(system.name)) for key, system in SYSTEMS.items()]


class CampaignForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=100)
    system = forms.ChoiceField(label=_("Game"), choices=system_choices, initial=next(iter(SYSTEMS)))
    mood = forms.ChoiceField(label=_("Mood"), choices=Mood.choices, required=False)
    description = forms.CharField(
        label=_("Description"),
        help_text=_("Shown on the table, to everyone."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_mood(self) -> str:
        return self.cleaned_data["mood"] or Mood.PARCHMENT.value
