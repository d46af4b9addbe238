"""Every kind of event is declared whole. tests/archive plays each one against its declaration."""

import re
from pathlib import Path

import pytest
from django.template.loader import get_template

from campaigns.api.kinds import table_of_kinds
from campaigns.events import for_everyone
from campaigns.kinds import KINDS, Kind

MANUAL = Path(__file__).parents[1] / "docs/api-events.md"


def test_no_kind_lacks_a_part():
    assert {key: kind.missing_parts for key, kind in KINDS.items() if kind.missing_parts} == {}


def test_a_bare_kind_is_told_all_that_it_lacks():
    assert Kind("bell.rung", for_everyone).missing_parts == [
        "description",
        "payload",
        "template or why_no_line",
        "reverse or why_no_undo",
        "changes or why_reloads",
    ]


def test_no_kind_gives_a_reason_for_lacking_what_it_has():
    for key, kind in KINDS.items():
        assert not (kind.template and kind.why_no_line), key
        assert not (kind.reverse and kind.why_no_undo), key
        assert not (kind.changes is not None and kind.why_reloads), key
        assert kind.reverse or not kind.personal, key


def test_every_key_fits_its_column():
    assert [key for key in KINDS if not re.fullmatch(r"[a-z]+\.[a-z_]+", key) or len(key) > 40] == []


@pytest.mark.parametrize("template", sorted({kind.template for kind in KINDS.values()} - {""}))
def test_the_line_has_its_template(template):
    assert get_template(template)


def test_the_manual_lists_the_kinds_as_they_are_declared():
    assert f"\n\n{table_of_kinds()}\n\n" in MANUAL.read_text(), "run scripts/schema"


def test_pages_reload_only_for_a_change_of_role_of_rules_or_of_scene():
    assert {key for key, kind in KINDS.items() if kind.changes is None} == {
        *("member.joined", "member.left", "member.removed", "member.role_changed"),
        *("campaign.changed", "campaign.archived", "campaign.reopened", "game.changed"),
        *("scene.opened", "scene.ended"),
    }
