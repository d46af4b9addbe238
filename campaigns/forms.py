from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.actions.people import INVITE_DAYS, MAX_INVITE_DAYS
from campaigns.models import Campaign, Mood, Role
from rules.definitions.game import BLANK
from rules.inputs import Choice, Number
from rules.refusals import Words
from rules.starters import STARTERS
from rules.systems import GAMES, SYSTEMS

ROLE = Choice("role", _("Role"), choices=dict(Role.choices), default=Role.PLAYER.value)
INVITE_INPUTS = (
    ROLE,
    Number("days", _("Days until it expires"), low=1, high=MAX_INVITE_DAYS, default=INVITE_DAYS),
)


def system_choices() -> list[tuple[str, str]]:
    return [(key, str(system.name)) for key, system in GAMES.items()]


class Offered(NamedTuple):
    value: str
    name: Words
    summary: Words


class GameGroup(NamedTuple):
    icon: str
    title: Words
    hint: Words
    games: Sequence[Offered]


def _offered(keys: Iterable[str]) -> list[Offered]:
    return [Offered(key, GAMES[key].name, GAMES[key].summary) for key in keys]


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

    to_copy: Mapping[str, Campaign] = {}

    def offer_games_of(self, campaigns: Iterable[Campaign]) -> None:
        self.to_copy = {f"campaign:{each.pk}": each for each in campaigns}
        system = self.fields["system"]
        assert isinstance(system, forms.ChoiceField)
        system.choices = [(game.value, game.name) for group in self.game_groups for game in group.games]

    @property
    def game_groups(self) -> list[GameGroup]:
        copies = [
            Offered(value, _("The game of “%s”") % each.name, each.rules.name)
            for value, each in self.to_copy.items()
        ]
        groups = [
            GameGroup(
                "pencil-ruler",
                _("Make your own"),
                _("Build the sheet and the rolls, or upload a game's file."),
                _offered([BLANK]),
            ),
            GameGroup("book-open", _("Built in"), _("Whole games, with options to set."), _offered(SYSTEMS)),
            GameGroup(
                "sprout",
                _("Starters"),
                _("Small games to play as they are, or to change in the editor."),
                _offered(key for key in STARTERS if key != BLANK),
            ),
            GameGroup("copy", _("From your campaigns"), _("The new campaign gets its own copy."), copies),
        ]
        return [group for group in groups if group.games]

    def clean(self) -> dict[str, Any]:
        if source := self.to_copy.get(self.cleaned_data.get("system", "")):
            return self.cleaned_data | {"system": source.system, "game_of": source.pk}
        return self.cleaned_data

    def clean_mood(self) -> str:
        return self.cleaned_data["mood"] or Mood.PARCHMENT.value
