"""How History words a change of the campaign's settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.actions.campaign import SETTINGS
from campaigns.models import Campaign
from rules.inputs import Input
from rules.refusals import Words
from rules.rows_input import Row, Rows


class SettingChange(NamedTuple):
    label: Words
    was: Words = ""
    now: Words = ""


def changes_in(campaign: Campaign, data: Mapping[str, Any]) -> list[SettingChange]:
    """Only a GM's `data` has the values. An option that the game no longer has is left out."""
    inputs = {each.key: each for each in (*SETTINGS, *campaign.rules.option_inputs(campaign.options))}
    changed = [inputs[key] for key in data["changed"] if key in inputs]
    if "after" not in data:
        return [SettingChange(each.label) for each in changed]
    return [_change(each, data["before"][each.key], data["after"][each.key]) for each in changed]


def _change(setting: Input, before: Any, after: Any) -> SettingChange:
    if isinstance(setting, Rows):
        return _of_rows(setting, before, after)
    if isinstance(after, list | dict):  # too long for a line
        return SettingChange(setting.label)
    return SettingChange(setting.label, setting.show(before), setting.show(after))


def _of_rows(setting: Rows, before: list[Row], after: list[Row]) -> SettingChange:
    """The list that was chosen, or else the rows that went, came or changed."""
    if chosen := setting.preset_of(after):
        replaced = setting.preset_of(before)
        return SettingChange(setting.label, replaced.label if replaced else _("Your own list"), chosen.label)
    was = setting.show([row for row in before if row not in after])
    now = setting.show([row for row in after if row not in before])
    return SettingChange(setting.label, "" if was == now else was, now)
