"""Whatever is typed into a move or an answer keeps its speaker's secrecy, in every game and every outlet."""

import pytest

from campaigns.actions import change_campaign
from campaigns.log_pages import PAGE
from campaigns.models import Event, GameSession
from characters import actions as characters
from destino.table.upkeep.actions import start_session
from rules.inputs import Name
from rules.play.words import Aloud
from rules.systems import SYSTEMS
from scenes.models import Aspect
from tests.cast import page_of, route_of
from tests.sums import check_sums
from tests.systems.casts import gather_for
from tests.table.planting import LoadedDice, Planter
from tests.table.play import fight
from tests.table.shown import SECRET

FATE = {
    "trouble": "Owes money",
    "changes": 2,
    "skill_points": 1,
    "consequences": {"mild": {"text": "Bruised"}},
}
# So that every move that takes words is on offer.
SHEETS = {
    "fatebr": {"concept": "Spy", "skills": {"pilot": 1}, "extras": [{"name": "Knack"}]},
    "fate-core": FATE | {"skills": {"fight": 1}},
    "fate-accelerated": FATE | {"skills": {"careful": 1}},
    "fate-condensed": FATE | {"skills": {"fight": 1}, "conditions": {"hurt": {"marked": 1}}},
    "werewolf": {"attributes": {"dexterity": 3}, "permanent": {"willpower": 3, "gnosis": 3}, "willpower": 3},
}
# The three Fate games share their moves, so one of them walks those that only a dial offers.
DIALS = {"fate-condensed": {"conditions": "condensed", "full_defence": True, "several_targets": True}}
BY_DIAL = {"treat_condition", "full_defence", "split_attack", "zone_attack"}
# Some of the furthest answers, to show that the walk gets there.
FATE_REACHED = {
    "attack.narrate.fate",
    "attack.take_severe.severe",
    "contest.twist.text",
    "discover.invent.text",
}
REACHED = {
    "fatebr": {"attack.narrate.fate", "attack.concede.terms", "create.place.text", "discover.invent.text"},
    **dict.fromkeys(["fate-core", "fate-accelerated"], FATE_REACHED),
    "fate-condensed": FATE_REACHED - {"attack.take_severe.severe"} | {"zone_attack.narrate.fate"},
    "werewolf": {"call.roll.why"},
    "squad": {"attack.light.text", "attack.narrate.text", "attack.console.text"},
}
# These must be an amount, or a trait that the sheet has, so no marker gets in.
NOT_WORDS = {"damage.amount", "swap.skill", "help.skill", "test.trait", "attack.trait", "party-test.trait"}
# The walk does not make these moves, which take no words. For any other, add to SHEETS what it needs.
NOT_ON_OFFER = {
    "fate-core": {"pass_invoke", *BY_DIAL},
    "fate-accelerated": {"pass_invoke", "treat", *BY_DIAL},
    "fate-condensed": {"pass_invoke", "treat"},
    "werewolf": {"concentrate", "free", "rage-shift", "rest"},
    "squad": {"hold", "squad-attack", "squad-check"},
}

every_game = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def cast(db, system):
    """With `spy`, the other player's character, who is first in a conflict."""
    cast = gather_for(system)
    change_campaign(cast.gm.member, options=DIALS.get(system, {}))
    cast.spy = characters.create_character(cast.other.member, "Spy")
    for each in (cast.spy, cast.pc, cast.npc, cast.hidden_npc):
        each.refresh_from_db()
        sheet = {key: value for key, value in SHEETS.get(system, {}).items() if key in each.sheet.fields}
        characters.edit_sheet(cast.gm.member, each.pk, sheet)
    start_session(cast.gm.member)
    fight(cast, cast.spy, cast.pc, cast.npc, cast.hidden_npc)
    return cast


@pytest.fixture
def planter(cast, monkeypatch):
    monkeypatch.setattr("scenes.dice.source", dice := LoadedDice())
    return Planter(cast, dice, cast.owner)


def all_of(person, url):
    found = ""
    while url:
        page = person.api.get(url).json()
        found, url = found + str(page), page.get("next")
    return found


def the_record(cast, person):
    """What tells of past moves."""
    session = GameSession.objects.get().pk
    numbers = range(cast.last_event + 1, 0, -PAGE)
    pages = [f"{cast.table}log/?before={number}" for number in numbers]
    pages += [f"/sessions/{session}/{tail}" for tail in ("", "markdown/")]
    routes = [cast.route("events/"), cast.route("exchanges/"), f"/api/v1/sessions/{session}/"]
    return read(person, pages, routes)


def the_table(cast, person):
    pages = [cast.table + tail for tail in ("", "history/", "home/")] + ["/", page_of(cast.pc, "history/")]
    routes = [cast.route(tail) for tail in ("aspects/", "characters/", f"search/?q={SECRET}")]
    return read(person, pages, [*routes, "/api/v1/inbox/", route_of(cast.pc, "moves/")])


def read(person, pages, routes):
    shown = {path: person.pages.get(path) for path in pages}
    assert {each.status_code for each in shown.values()} == {200}, shown
    return {path: each.text for path, each in shown.items()} | {path: all_of(person, path) for path in routes}


def outlets(cast, person, planter):
    return the_record(cast, person) | the_table(cast, person) | {"prompts": planter.prompts[person]}


def leaks(planted, shown):
    return {each.place: path for each in planted for path, text in shown.items() if each.marker in text}


def on_sheets():
    """What is written on a sheet is as open as that part of the sheet."""
    return str(list(Event.objects.filter(kind__startswith="sheet.").values_list("secret")))


def check_all_sums(cast):
    for person in (cast.gm, cast.owner, cast.other):
        check_sums(cast.campaign, person.member)


@every_game
def test_a_hidden_characters_words_stay_hidden_unless_they_are_said_aloud(cast, planter):
    gm, reader, hidden = cast.gm, cast.owner, (cast.spy, cast.hidden_npc)
    characters.set_hidden(gm.member, cast.spy.pk, True)
    planter.play_all(gm, cast.hidden_npc, cast.pc, hidden)
    planter.play_all(cast.other, cast.spy, cast.pc, hidden)
    planter.play_all(gm, cast.spy, cast.pc, hidden)
    planter.play_all(gm, cast.npc, cast.spy, hidden)
    shown = outlets(cast, reader, planter)
    aloud, written = [each for each in planter.planted if each.kind is Aloud], on_sheets()
    heard = [each for each in aloud if each.exchange in planter.witnessed or each.marker in written]
    unheard = [each for each in planter.planted if each not in heard]
    assert leaks(unheard, shown) == {}
    assert bool(leaks(heard, shown)) == bool(heard)
    check_all_sums(cast)
    for character in hidden:
        characters.set_hidden(gm.member, character.pk, False)
    # A trait's name is now told with its roll, as the roller's own name is.
    own = [each for each in unheard if each.kind is not Name]
    assert own
    assert leaks(own, the_record(cast, reader)) == {}


@every_game
def test_words_for_the_gm_alone_reach_the_gm_and_no_bystander(cast, planter, system):
    everyone = (cast.spy, cast.npc, None)
    planter.play_all(cast.other, cast.spy, cast.npc, everyone, hidden=True)
    for character in (cast.npc, cast.spy, None):
        planter.play_all(cast.gm, character, cast.spy, everyone, hidden=True)
    assert {move.key for move in SYSTEMS[system].moves} - planter.offered <= NOT_ON_OFFER.get(system, set())
    places = {each.place for each in planter.planted}
    assert (planter.declared | REACHED.get(system, set())) - places <= NOT_WORDS
    written = on_sheets()
    unwritten = [each for each in planter.planted if each.marker not in written]
    assert leaks(unwritten, outlets(cast, cast.owner, planter)) == {}
    told = str(cast.gm.feed()) + planter.prompts[cast.gm] + str(list(Aspect.objects.values_list("text")))
    assert [each.place for each in unwritten if each.marker not in told] == []
    check_all_sums(cast)
