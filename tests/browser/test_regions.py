"""Ordinary play reaches open pages as regions: they fetch nothing, and keep what their users are doing."""

import re

from playwright.sync_api import expect

from accounts.actions import update_profile
from campaigns.actions import raise_pause
from campaigns.undo import undo
from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from scenes import actions as scenes
from tests.browser.pages import aspect, box, card, decision, exchange, field, log, sheet_of, until_live
from tests.table.play import fight


def count_fetches(*pages):
    fetches = []
    for page in pages:
        page.on("request", lambda request: request.method == "GET" and fetches.append(request.url))
    return fetches


def test_a_fight_reaches_every_kind_of_page_without_a_fetch(cast, visit):
    gm, owner, scene = cast.gm.member, cast.owner.member, fight(cast, cast.pc, cast.npc).scene_id
    clock = counters.create_counter(gm, {"preset": "clock", "home": f"character:{cast.pc.pk}"})
    table, sheet = visit(cast.gm, cast.table), visit(cast.owner, sheet_of(cast.pc), phone=True)
    thread, listed = visit(cast.owner, f"/scenes/{scene}/story/"), visit(cast.other, f"{cast.table}counters/")
    field(table, "Message").fill("Half a thou")
    fetches = count_fetches(table, sheet, thread, listed)

    scenes.place_aspect(gm, scene, {"text": "Slick deck"})
    expect(aspect(table, "Slick deck")).to_be_visible()
    counters.enter(gm, [counters.Entry(clock.pk, "limited")])
    for page in table, sheet, listed:
        expect(page.locator(".counter .wedge.marked")).to_have_count(1)
    characters.mark_box(gm, cast.pc.pk, "physical_stress", 1, True)
    for page in card(table, cast.pc), sheet:
        expect(box(page, "Physical stress", 1)).to_be_checked()
    attack = scenes.make_move(owner, cast.pc.pk, "attack", {"skill": "brawl", "target": cast.npc.pk})
    expect(decision(table)).to_contain_text("Toll captain")
    journal.say(owner, "Take that!")
    scenes.answer(gm, attack.pk, attack.step, "defend", "roll", {})
    expect(log(table).locator(".line").last).to_have_id(f"exchange-{attack.pk}")
    expect(thread.locator("#citing .choice")).to_have_count(1)
    journal.write_post(gm, scene, "The captain reels.")
    expect(thread.locator(".post .new")).to_be_visible()
    undo(gm, attack.last_event)
    expect(exchange(table, "Iara")).to_contain_text("undone")
    characters.rename(gm, cast.pc.pk, "Iara the Bold")
    expect(exchange(table, "Iara the Bold")).to_be_visible()
    expect(sheet).to_have_title("(1) Iara the Bold · The Salt Road · Destino")

    assert fetches == []
    expect(field(table, "Message")).to_have_value("Half a thou")


def test_a_card_keeps_working_when_only_what_is_around_it_is_sent(cast, visit):
    gm = cast.gm.member
    scene = fight(cast, cast.pc, cast.npc).scene_id
    page = visit(cast.gm, cast.table)
    for name in "Archer", "Bosun":
        [npc] = scenes.add_npcs(gm, scene, name)
        expect(card(page, npc)).to_be_visible()
    scenes.take_from_scene(gm, scene, cast.npc.pk)
    expect(card(page, cast.npc)).to_be_hidden()
    scenes.put_in_scene(gm, scene, cast.npc.pk)
    box(card(page, cast.npc), "Physical stress", 1).click()
    expect(box(card(page, cast.npc), "Physical stress", 1)).to_be_checked()


def test_an_npc_gets_a_live_card_once_it_is_brought_into_the_scene(cast, visit):
    gm = cast.gm.member
    scene = fight(cast, cast.pc, cast.npc).scene_id
    [passenger] = characters.create_npcs(gm, "Passenger", 1)
    page = visit(cast.gm, cast.table)
    expect(card(page, passenger)).to_have_count(0)
    scenes.put_in_scene(gm, scene, passenger.pk)
    expect(card(page, passenger)).to_be_visible()
    characters.rename(gm, passenger.pk, "Stowaway")
    expect(card(page, passenger)).to_contain_text("Stowaway")


def test_whoever_reads_far_back_in_the_log_stays_there_and_loses_sight_of_the_hidden(cast, visit):
    gm = cast.gm.member
    journal.say(gm, "Pay the toll", cast.npc.pk)
    for number in range(60):
        journal.say(gm, f"Line {number}.")
    page = visit(cast.owner, cast.table)
    page.get_by_role("link", name="Earlier").click()
    page.get_by_text("Pay the toll").scroll_into_view_if_needed()
    characters.set_hidden(gm, cast.npc.pk, True)
    expect(page.get_by_text("Pay the toll")).to_have_count(0)
    expect(page.get_by_text("Line 1.")).to_be_in_viewport()


def test_reading_back_within_the_last_page_of_the_log_needs_no_fetch(cast, visit):
    gm = cast.gm.member
    for number in range(40):
        journal.say(gm, f"Line {number}.", cast.npc.pk)
    page = visit(cast.owner, cast.table)
    page.get_by_text("Line 9.").scroll_into_view_if_needed()
    page.evaluate("() => new Promise(requestAnimationFrame)")  # a scroll is told with the next frame
    fetches = count_fetches(page)
    characters.rename(gm, cast.npc.pk, "Ferryman")
    expect(log(page)).to_contain_text("Ferryman")
    expect(page.get_by_text("Line 9.")).to_be_in_viewport()
    assert fetches == []
    cue = page.get_by_role("link", name="New lines")
    expect(cue).to_be_hidden()
    journal.say(gm, "Ahoy!")
    expect(cue).to_be_visible()
    cue.click()
    expect(page.get_by_text("Ahoy!")).to_be_in_viewport()
    expect(cue).to_be_hidden()


def test_what_is_read_on_another_device_leaves_the_tables_count(cast, visit):
    scene = fight(cast, cast.pc, cast.npc).scene_id
    journal.write_post(cast.gm.member, scene, "The fog lifts.")
    table = visit(cast.owner, cast.table)
    expect(table.locator(f"#story-{scene}")).to_contain_text("unread: 1")
    journal.mark_read(cast.owner.member, scene, "story")
    expect(table.locator(f"#story-{scene}")).not_to_contain_text("unread")


def test_a_language_chosen_on_another_device_reaches_all_of_an_open_page(cast, visit):
    phone = visit(cast.owner, cast.table, phone=True)
    update_profile(cast.owner.user, language="ru")
    expect(phone.locator("[data-show=scene]")).to_have_text("Сцена")
    characters.adjust_pool(cast.gm.member, cast.pc.pk, "fate_points", 1)
    expect(log(until_live(phone)).get_by_text("+1")).to_contain_text(re.compile("[а-я]"))


def test_a_pause_puts_a_handout_away(cast, visit):
    gm, phone = cast.gm.member, visit(cast.owner, cast.table, phone=True)
    journal.show_page(gm, journal.create_page(gm, title="The letter", text="Burn this.", audience="all").pk)
    expect(phone.locator("#handout")).to_contain_text("Burn this.")
    raise_pause(cast.other.member)
    expect(phone.locator("#handout")).to_be_hidden()
    expect(phone.get_by_text("Someone has asked for a pause.").first).to_be_in_viewport()
