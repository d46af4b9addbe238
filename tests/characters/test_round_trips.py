"""Whatever can be put on a sheet comes back from its file, and whatever is in a file is taken or refused."""

import json
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.actions import create_campaign
from campaigns.models import Campaign, Member
from characters.importers import native, read_files
from characters.importers.actions import import_characters
from characters.importers.plans import Corrections, Plan
from characters.models import Character
from rules.refusals import Invalid
from rules.sheets import Sight
from rules.systems import SYSTEMS
from tests.cast import Person
from tests.characters.files import character_file, frozen
from tests.characters.sheets import any_character, texts
from tests.web.stage import undone


def gm_of(system):
    """Unsaved: writing a file and planning its import need no database."""
    return Member(campaign=Campaign(system=system), role="gm")


def read(content):
    (newcomer,) = read_files([character_file(content)])
    return newcomer


@pytest.mark.parametrize("system", SYSTEMS)
def test_export_import_export_gives_the_same_file(db, system):
    gm = create_campaign(Person("gina").user, "There and back", system)

    @settings(max_examples=8)
    @given(st.randoms(use_true_random=True))
    def check(random):
        original = any_character(random, gm)
        file = native.write(gm, original)
        with undone():
            (copy,), warnings = import_characters(gm, [(read(file), Corrections())])
            copy = Character.objects.get(pk=copy.pk)
            assert warnings == []
            assert copy.sheet.seen(Sight.GM) == original.sheet.seen(Sight.GM)
            assert json.loads(native.write(gm, copy)) == json.loads(file)

    check()


@pytest.mark.parametrize(("source", "target"), list(permutations(SYSTEMS, 2)))
@settings(max_examples=2)
@given(random=st.randoms(use_true_random=True))
def test_another_game_keeps_every_text_and_every_secret(source, target, random):
    original = any_character(random, gm_of(source))
    plan = Plan(gm_of(target), read(native.write(gm_of(source), original)))
    copy = Character(
        campaign=plan.campaign, kind=original.kind, values=plan.values, custom_fields=plan.custom_fields
    )
    for sight in (Sight.SHEET, Sight.OWNER, Sight.GM):
        shown = "\n".join(texts(copy.sheet.seen(sight)))
        kept = {text for text in texts(original.sheet.seen(Sight.GM)) if text in shown}
        assert kept == set(texts(original.sheet.seen(sight)))


ANY_TEXT = st.text(st.characters(), max_size=5) | st.sampled_from(
    ["\0", "\ud800", "id", "text", "name", "mild", "3"]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=6,
)


def nooks(value):
    """Every place in a JSON document where a value stands."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [nook for key in keys for nook in [(value, key), *nooks(value[key])]]


@settings(max_examples=200)
@given(random=st.randoms(use_true_random=True), junk=st.lists(ANY_JSON, min_size=1, max_size=3))
def test_a_spoilt_file_gives_a_sheet_that_can_be_stored_or_a_refusal(random, junk):
    file = frozen(portrait=None)
    for each in junk:
        holder, key = random.choice(nooks(file))
        holder[key] = each
    gm = gm_of(random.choice(list(SYSTEMS)))
    with suppress(Invalid):
        plan = Plan(gm, read(file))
        stored = json.dumps(
            [plan.name, plan.warnings, plan.values, plan.custom_fields], ensure_ascii=False, allow_nan=False
        )
        assert b"\\u0000" not in stored.encode().replace(b"\\\\", b"")
        copy = Character(
            campaign=gm.campaign, kind="pc", values=plan.values, custom_fields=plan.custom_fields
        )
        assert native.write(gm, copy)


@pytest.mark.parametrize(("refresh", "comes_back"), [(-2, True), (-500, False)])
def test_a_refresh_that_stunts_have_taken_below_zero_comes_back(refresh, comes_back):
    gm = gm_of("fate-core")
    values = {"stunts": [{"id": "a", "name": "Costly", "cost": 6}], "refresh": refresh}
    original = Character(campaign=gm.campaign, name="John", kind="pc", values=values)
    assert original.sheet["refresh"] == refresh
    plan = Plan(gm, read(native.write(gm, original)))
    assert (plan.values["refresh"] == refresh, not plan.warnings) == (comes_back, comes_back)
