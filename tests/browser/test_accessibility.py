"""Every page and dialog: axe in light and dark, and on a phone its width and the size of its targets."""

import pytest
from playwright.sync_api import expect

from accounts import links
from accounts.models import User
from campaigns import actions as campaigns
from characters import actions as characters
from counters import actions as counters
from journal.actions import say
from rules.systems import SYSTEMS
from scenes import actions as scenes
from scenes.actions import make_move, roll
from tests.browser.accessibility import SMALL_TARGETS, TOO_WIDE, faults
from tests.browser.pages import button, decision, dialog, field, sheet_of, show_tab, turn_order
from tests.systems.casts import gather_for, write_examples, write_garra, write_squad

on_both = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])

WRITERS = {"roll-under": write_examples, "squad": write_squad, "werewolf": write_garra}
LONG_WORD = "Pneumoultramicroscopicossilicovulcanoconiótico"


class Tour:
    def __init__(self, page, phone):
        self.page, self.phone = page, phone
        self.faults = []

    def look(self, name):
        self.faults += [f"{name}: {fault}" for fault in faults(self.page, self.phone)]

    def pages(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.look(path)

    def dialog(self, *clicks):
        for name in clicks:
            with self.page.expect_response(lambda response: response.request.resource_type == "xhr"):
                button(self.page, name).first.click()
            expect(self.page.locator(".htmx-request")).to_have_count(0)
        expect(dialog(self.page)).to_be_visible()
        self.look(clicks[-1])
        button(dialog(self.page), "Close").click()

    def table(self, path):
        self.pages(path)
        for tab in ("scene", "log") if self.phone else ():
            show_tab(self.page, tab)
            self.look(tab)
        if self.phone:
            show_tab(self.page, "me")


@pytest.fixture
def in_play(cast, dice):
    """Something of every kind on the table, some of it awkwardly long."""
    gm, owner, pc = cast.gm.member, cast.owner.member, cast.pc.pk
    characters.rename(gm, cast.npc.pk, LONG_WORD)
    characters.edit_sheet(owner, pc, {"concept": LONG_WORD, "consequences": {"mild": {"text": "Limping"}}})
    characters.edit_sheet(owner, pc, {"skills": {"investigation": 4, LONG_WORD[:40]: 1}})
    characters.add_row(owner, pc, "aspects", {"text": "Owes the ferryman"})
    characters.add_row(owner, pc, "extras", {"name": "Old crew", "consequence": True})
    characters.add_field(owner, pc, {"label": "Hunger", "kind": "track", "size": 12, "sight": "owner"})
    characters.mark_box(owner, pc, "physical_stress", 1, True)
    characters.waive(gm, pc, "extras_short")
    characters.submit(owner, pc)
    characters.delete_character(gm, characters.create_character(gm, "Gone", "npc").pk)
    dice(1, 0, -1, 0, *[3] * 42)
    make_move(owner, pc, "test", {"skill": "brawl", "difficulty": 5})
    roll(gm, "2d6kh1" + "+1" * 40, hidden=True)
    roll(gm, "40d6")
    say(owner, LONG_WORD * 2, pc)
    return cast


@pytest.fixture
def fight(in_play):
    """An open scene in which the NPC has just attacked Iara, whose turn it is."""
    gm = in_play.gm.member
    setting = {"description": LONG_WORD, "zones": ["Ferry", LONG_WORD[:30]], "gm_notes": LONG_WORD}
    scene = scenes.create_scene(gm, {"name": LONG_WORD, **setting})
    for npc in in_play.npc, in_play.hidden_npc:
        scenes.put_in_scene(gm, scene.pk, npc.pk, "Ferry")
    scenes.place_aspect(gm, scene.pk, {"text": LONG_WORD, "free_for": in_play.pc.pk, "lasts": "scene"})
    scenes.place_aspect(gm, scene.pk, {"text": "The rope is half cut", "hidden": True})
    scenes.open_scene(gm, scene.pk)
    scenes.start_conflict(gm, scene.pk, {})
    make_move(gm, in_play.npc.pk, "attack", {"skill": "melee", "target": in_play.pc.pk, "dice": [1, 0, 0, 0]})
    return scene


# These pages are the same single column at any width.
def test_the_ways_in(cast, visit, errors, settings):
    errors.allow_status(404, 429)
    invitation = campaigns.invite(cast.gm.member, "player").url
    page = visit(None, "/sign-in/", phone=True)
    tour = Tour(page, phone=True)
    field(page, "Username").fill("gina")
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        field(page, "Password").fill("a wrong guess")
        with page.expect_event("load"):
            button(page, "Sign in").click()
        if attempt == 0:
            tour.look("a wrong password")
    expect(page.get_by_role("heading")).to_have_text("Too many tries")
    tour.look("locked out")
    tour.pages(links.first_account_link(), invitation, links.password_link(cast.gm.user), "/join/spent/")
    assert not tour.faults, "\n".join(tour.faults)


def test_the_pages_of_an_account(cast, visit):
    User.objects.filter(pk=cast.gm.user.pk).update(is_owner=True)
    page = visit(cast.gm, "/", phone=True)
    tour = Tour(page, phone=True)
    page.locator("#account-menu summary").click()
    tour.look("home and its menu")
    tour.pages("/campaigns/new/", "/profile/", "/profile/password/", "/accounts/")
    tour.dialog("Password link")
    page.goto("/profile/tokens/")
    field(page, "What is it for?").fill("Dice bot")
    button(page, "Make a token").click()
    expect(field(page, "Your new token")).to_be_visible()
    tour.look("a new token")
    assert not tour.faults, "\n".join(tour.faults)


@on_both
def test_the_pages_of_a_gm(in_play, visit, phone):
    table = in_play.table
    tour = Tour(visit(in_play.gm, "/", phone=phone), phone)
    tour.table(table)
    campaigns.raise_pause(in_play.owner.member)
    tour.pages(f"{table}characters/")
    tour.dialog("New NPC")
    tour.dialog("Safety pause")
    tour.pages(f"{table}rules/")
    tour.pages(f"{table}people/", f"{table}settings/", f"{table}?as=any", sheet_of(in_play.pc))
    assert not tour.faults, "\n".join(tour.faults)


@on_both
def test_the_pages_of_a_player(in_play, visit, phone):
    characters.send_back(in_play.gm.member, in_play.pc.pk, "Who is she?")
    tour = Tour(visit(in_play.owner, "/", phone=phone), phone)
    tour.table(in_play.table)
    tour.dialog("Pilot +4")
    tour.pages(sheet_of(in_play.npc), sheet_of(in_play.pc))
    tour.dialog("Choose: Fair +2")
    tour.dialog("Brawl", "Change its rank, or remove it")
    tour.dialog("Change: Hunger")
    assert not tour.faults, "\n".join(tour.faults)


@on_both
def test_the_scenes_of_a_gm(in_play, fight, visit, phone):
    prepared = scenes.create_scene(in_play.gm.member, {"name": "The fort", "zones": ["Gate"]})
    scenes.add_npcs(in_play.gm.member, prepared.pk, "Sentry")
    page = visit(in_play.gm, "/", phone=phone)
    tour = Tour(page, phone)
    tour.table(in_play.table)
    if phone:
        show_tab(page, "scene")
    page.get_by_text("Answer for them").click()
    turn_order(page).last.click()
    tour.look("a question for an absent player, and a fighter's menu")
    page.keyboard.press("Escape")
    page.locator(".scene-menu > summary").click()
    tour.look("the scene's menu")
    tour.dialog("End the scene")
    # Dialogs are one narrow column at any width, and the phone's checks are the stricter.
    if phone:
        page.locator(".scene-menu > summary").click()
        tour.dialog("Change: Conflict")
        show_tab(page, "log")
        tour.dialog("Overrule")
    tour.pages(f"{in_play.table}scenes/", prepared.get_absolute_url())
    tour.dialog("New aspect")
    assert not tour.faults, "\n".join(tour.faults)


def test_two_open_scenes_of_one_name_can_be_told_apart(cast, visit):
    for _ in range(2):
        scenes.open_scene(cast.gm.member, scenes.create_scene(cast.gm.member, {"name": "The ford"}).pk)
    page = visit(cast.owner, cast.table)
    expect(page.get_by_role("region", name="The ford")).to_have_count(2)
    assert faults(page, phone=False) == []


def test_the_conflict_of_a_player(in_play, fight, visit):
    page = visit(in_play.owner, "/", phone=True)
    tour = Tour(page, phone=True)
    tour.table(in_play.table)
    tour.dialog("Moves…")
    tour.dialog("Moves…", "Attack")
    scenes.answer(
        in_play.owner.member, *waiting(in_play), "defend", "roll", {"skill": "will", "dice": [0] * 4}
    )
    scenes.answer(in_play.gm.member, *waiting(in_play), "press", "stand", {})
    expect(decision(page).first).to_contain_text("takes 3 stress")
    tour.look("a hit")
    tour.dialog("Invoke")
    tour.dialog("Moderate + 1 box")
    tour.pages(fight.get_absolute_url(), f"{sheet_of(in_play.pc)}history/")
    assert not tour.faults, "\n".join(tour.faults)


@on_both
def test_the_counters(in_play, visit, phone):
    gm = in_play.gm.member
    shapes = ("character", "foes", "chase", "invasion", "clock", "event")
    made = [counters.create_counter(gm, {"preset": shape}) for shape in shapes]
    counters.enter(gm, [counters.Entry(made[at].pk, "moderate", text=LONG_WORD) for at in (0, 1, 3, 4)])
    counters.settle_trigger(gm, made[3].pk, made[3].order["main"][0], "revealed")
    tour = Tour(visit(in_play.gm, "/", phone=phone), phone)
    tour.pages(in_play.table, made[2].get_absolute_url(), f"{in_play.table}counters/")
    if phone:
        for name in "New counter", "Mark several", "Both sides at once", "Reveal…":
            tour.dialog(name)
    watcher = Tour(visit(in_play.spectator, f"{in_play.table}counters/", phone=phone), phone)
    watcher.look("as a spectator")
    assert not tour.faults + watcher.faults, "\n".join(tour.faults + watcher.faults)


def waiting(cast):
    return cast.campaign.exchanges.values_list("pk", "step").get(waiting=True)


@pytest.mark.parametrize("language", ["pt-br", "ru"])
def test_longer_words_fit_a_phone(in_play, fight, visit, language):
    table = in_play.table
    page = visit(in_play.gm, "/", phone=True, locale=language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    for shape in "character", "chase":
        counters.create_counter(in_play.gm.member, {"preset": shape})
    tails = ("", "characters/", "counters/", "people/", "settings/")
    for path in *(table + tail for tail in tails), sheet_of(in_play.pc):
        page.goto(path)
        assert page.evaluate(TOO_WIDE) + page.evaluate(SMALL_TARGETS) == [], path
    page.goto(table)
    for tab in "scene", "log":
        show_tab(page, tab)
        assert page.evaluate(TOO_WIDE) + page.evaluate(SMALL_TARGETS) == [], tab


@on_both
@pytest.mark.parametrize("system", [key for key in SYSTEMS if key != "fatebr"])
def test_the_table_and_a_sheet_of_every_other_game(live, visit, phone, system):
    cast = gather_for(system)
    if write := WRITERS.get(system):
        write(cast)
    given = {"skill": "fight"} if system.startswith("fate") else {}
    make_move(cast.gm.member, cast.pc.pk, "check" if system == "squad" else "test", given)
    tour = Tour(visit(cast.gm, cast.table, phone=phone), phone)
    tour.look("the table")
    tour.pages(sheet_of(cast.pc))
    assert not tour.faults, "\n".join(tour.faults)
