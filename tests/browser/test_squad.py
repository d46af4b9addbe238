"""One evening of Squad Fate: the GM at a desk, and a player on a phone."""

import pytest
from playwright.sync_api import expect

from characters import actions as characters
from characters.models import Character
from destino.table.upkeep import actions as upkeep
from scenes import actions as scenes
from scenes.models import Conflict
from tests.browser.accessibility import faults
from tests.browser.pages import (
    aspect,
    button,
    card,
    decision,
    dialog,
    exchange,
    field,
    from_scene_menu,
    log,
    open_move,
    press,
    sheet_of,
    submit,
    until_live,
    write,
)
from tests.systems.casts import d3, gather_for


@pytest.fixture
def cast(live):
    return gather_for("squad")


def asked(page, words):
    return decision(page).filter(has_text=words).first


def answer(page, words, name):
    press(asked(page, words).get_by_role("button", name=name).first)


def results(page):
    return decision(page).locator(".shares .result")


def outcomes(page):
    return decision(page).locator(".shares .outcome")


class Evening:
    def __init__(self, cast, visit, dice, live):
        self.cast, self.visit, self.live, self.john = cast, visit, live, cast.pc
        self.will_roll = lambda *totals: dice(*d3(*totals))
        self.gm = visit(cast.gm, cast.table + "settings/")
        self.faults = []

    def look(self, name, page):
        expect(page.locator(".htmx-request")).to_have_count(0)
        self.faults += [f"{name}: {fault}" for fault in faults(page, phone=page is not self.gm)]

    def raise_a_squad(self):
        gm, member = self.gm, self.cast.gm.member
        write(field(gm, "Expertises"), "Shooting")
        write(field(gm, "Boxes of a stress tracker"), "6")
        self.look("the options", gm)
        template = characters.create_character(member, "Trooper", "npc")
        gm.goto(sheet_of(template))
        with until_live(gm).expect_response("**/hand-over/"):
            field(gm, "Played by").select_option(label="Olga")
        field(gm, "How many").fill("5")
        button(gm, "Make copies").click()
        expect(gm.locator("#toasts")).to_contain_text("Trooper 6")
        self.look("a trooper", gm)
        self.squad = list(Character.objects.filter(name__startswith="Trooper").order_by("pk"))
        characters.edit_sheet(member, self.squad[1].pk, {"combat": {"dodge": 3}})
        characters.add_row(member, self.john.pk, "bonus_actions", {"name": "Smoke"})

    def open_the_episode(self):
        gm, member = self.gm, self.cast.gm.member
        upkeep.start_session(member)
        self.scene = scene = scenes.create_scene(member, {"name": "The pass"})
        self.drones = scenes.add_npcs(member, scene.pk, "Drone", 2)
        for drone in self.drones:
            characters.edit_sheet(
                member, drone.pk, {"combat": {"attack": 2}, "trackers": {"mental": {"immune": True}}}
            )
        scenes.open_scene(member, scene.pk)
        gm.goto(self.cast.table)
        expect(log(until_live(gm))).to_contain_text("Episode 1 begins.")
        button(gm, "New aspect").click()
        submit(
            gm,
            "Add",
            {"Aspect": "Fog", "Kind": "modifier", "Its bonus or penalty": "-1", "Counts on": "Shooting"},
        )
        button(gm, "Start a conflict").click()
        submit(gm, "Start")
        scenes.place_aspect(
            member, scene.pk, {"text": "High ground", "kind": "boost", "character": self.john.pk}
        )
        self.phone = self.visit(self.cast.owner, self.cast.table, phone=True)
        expect(aspect(self.phone, "Fog")).to_contain_text("−1 · Shooting")

    def post_seven_attacks(self):
        self.will_roll(0, 0, 1, 0, 0, 0, 0)
        answer(self.gm, "Your turn", "The enemies' Attacks")
        expect(dialog(self.gm)).to_be_visible()
        self.look("the enemies' Attacks", self.gm)
        submit(self.gm, "Roll")

    def share_out_the_defences(self, errors):
        self.will_roll(-2, 3, 3, 3, 3, -2)
        answer(self.phone, "Trooper 6", "Roll the batch")
        expect(outcomes(self.phone).first).to_contain_text("4 stress")
        press(results(self.phone).nth(0))
        press(results(self.phone).nth(1))
        expect(results(self.phone)).to_have_text(["+3", "−2", "+3", "+3", "+3", "−2"])
        expect(outcomes(self.phone).nth(1)).to_contain_text("2 stress")
        self.look("sharing out", self.phone)

        self.phone.context.close()
        errors.allow_lost_connection()
        self.live.stop()
        self.live.start()
        desk = self.visit(self.cast.owner, self.cast.table)
        expect(button(desk, "Roll the batch")).to_have_count(0)
        results(desk).nth(5).drag_to(results(desk).nth(4))
        expect(results(desk)).to_have_text(["+3", "−2", "+3", "+3", "−2", "+3"])
        results(desk).nth(4).press("Enter")
        results(desk).nth(5).press("Enter")
        expect(results(desk)).to_have_text(["+3", "−2", "+3", "+3", "+3", "−2"])
        answer(desk, "Trooper 6", "Confirm")
        expect(results(desk)).to_have_count(0)
        desk.context.close()
        self.phone = self.visit(self.cast.owner, self.cast.table, phone=True)
        until_live(self.gm)

    def parry(self):
        phone = self.phone
        self.will_roll(1)
        answer(phone, "→ John", "Parry")
        answer(phone, "1 stress", "High ground +2")
        answer(phone, "No stress", "Confirm")
        expect(card(self.gm, self.john).get_by_role("group", name="Parries").locator(".coin")).to_have_text(
            "1"
        )

    def take_the_stress(self):
        phone = self.phone
        answer(phone, "Trooper 2 is dealt 2 stress", "Medium consequence")
        submit(phone, "Confirm", {"Consequence": "Shaken"})
        expect(asked(phone, "Trooper 6 is dealt 4 stress")).not_to_contain_text("Heavy")
        self.look("stress to take", phone)
        answer(phone, "Trooper 6 is dealt 4 stress", "Light consequence")
        submit(phone, "Confirm", {"Consequence": "Sprain", "Kind": "modifier", "Counts on": "block"})
        answer(phone, "Trooper 6 is dealt 2 stress", "Mark 2 boxes")
        answer(self.gm, "stylish", "Nothing more")
        expect(card(self.gm, self.squad[5])).to_contain_text("Sprain")

    def support(self):
        phone = self.phone
        answer(phone, "Your turn", "Support")
        wall = {
            "What it makes": "Shield wall",
            "Counts on": "block",
            "For that character's squad instead": True,
        }
        submit(phone, "Propose", wall)
        answer(self.gm, "Shield wall", "Agree, against 2")
        answer(phone, "Shield wall", "Roll…")
        self.will_roll(2)
        submit(phone, "Confirm")
        answer(phone, "Tie", "Confirm")
        expect(aspect(self.gm, "Boost")).to_contain_text("+2 · Support")
        expect(aspect(self.gm, "Shield wall")).to_have_count(0)

    def attack(self):
        phone = self.phone
        open_move(phone, self.john, "Bonus Action")
        press(button(dialog(phone), "Smoke"))
        expect(exchange(self.gm, "Bonus Action")).to_contain_text("Smoke")
        answer(phone, "Your turn", "The squad's Attacks")
        expect(dialog(phone)).to_be_visible()
        self.look("the squad's Attacks", phone)
        self.will_roll(0, 3, 0, 0, 0, 0)
        submit(phone, "Roll", {"Expertise": "Shooting"})
        expect(decision(phone)).to_contain_text("Fog −1")
        self.will_roll(0, 0, 0, 0, 0, 0)
        answer(phone, "The squad's Attacks", "Confirm")
        expect(asked(self.gm, "Reveal the Defence")).to_be_visible()
        expect(exchange(phone, "The squad's Attacks")).to_contain_text("Trooper 2 (2) → Drone 2")

    def write_the_post(self):
        phone = self.phone
        phone.goto(f"/scenes/{self.scene.pk}/story/")
        field(until_live(phone), "Your post").fill("Six rifles *cough* into the fog.")
        press(phone.get_by_text("Cite a roll"))
        phone.get_by_role("checkbox", name="The squad's Attacks").check()
        press(button(phone, "Post"))
        post = phone.locator(".post", has_text="Six rifles")
        expect(post.get_by_role("link", name="The squad's Attacks")).to_be_visible()
        expect(phone.locator(".die")).to_have_count(0)
        press(post.get_by_role("link", name="The squad's Attacks"))
        expect(dialog(phone)).to_contain_text("Trooper 2 (2) → Drone 2")
        phone.goto(self.cast.table)
        until_live(phone)

    def reveal_the_defences(self):
        gm, told = self.gm, exchange(self.phone, "The squad's Attacks")
        expect(told).not_to_contain_text("Drone 2 (0)")
        answer(gm, "Reveal the Defence", "Impose…")
        field(dialog(gm), "Whose roll").select_option("1")
        button(dialog(gm), "Shaken").click()
        expect(told).to_contain_text("Trooper 2 (0)")
        expect(asked(gm, "Reveal the Defence")).to_contain_text("Trooper 2 (0)")
        answer(gm, "Reveal the Defence", "Fix a modifier…")
        submit(gm, "Confirm", {"Modifier": "0.0", "It should be": "1"})
        expect(told).to_contain_text("Fixed by the GM: Trooper · Fog −1 → +1")
        expect(asked(gm, "Reveal the Defence")).to_contain_text("Trooper (1)")
        self.look("a Defence to reveal", gm)
        answer(gm, "Reveal the Defence", "Reveal the Defence")
        answer(gm, "Drone is dealt 1 stress", "Mark 1 box")
        expect(told).to_contain_text("Trooper (1) → Drone (0) · Success · 1 stress")

    def move_on(self):
        gm = self.gm
        silent = characters.create_character(self.cast.other.member, "Silent")
        scenes.add_fighter(self.cast.gm.member, Conflict.objects.get().pk, silent.pk)
        expect(gm.locator("#decisions")).to_contain_text("Act for them")
        button(gm, "Next round").click()
        expect(dialog(gm)).to_contain_text("Parries → 2")
        submit(gm, "Next round")
        expect(asked(self.phone, "Your turn")).to_contain_text("Bonus Action")

    def end_the_episode(self):
        gm = self.gm
        from_scene_menu(gm, "End the scene")
        submit(gm, "End the scene")
        expect(gm.locator(".scene-menu")).to_have_count(0)
        gm.locator("#session-menu summary").click()
        button(gm, "End the Episode").click()
        submit(gm, "End the Episode", {"Remove “Sprain”": True})
        expect(card(self.phone, self.squad[5])).not_to_contain_text("Sprain")
        expect(card(self.phone, self.squad[1])).to_contain_text("Shaken")
        assert not any(self.cast.sheet(self.squad[5])["physical_stress"])


def test_an_evening(cast, visit, dice, live, errors):
    evening = Evening(cast, visit, dice, live)
    evening.raise_a_squad()
    evening.open_the_episode()
    evening.post_seven_attacks()
    evening.share_out_the_defences(errors)
    evening.parry()
    evening.take_the_stress()
    evening.support()
    evening.attack()
    evening.write_the_post()
    evening.reveal_the_defences()
    evening.move_on()
    evening.end_the_episode()
    assert not evening.faults, "\n".join(evening.faults)
