"""One evening of Werewolf: the GM at a desk, and Garra's player on a phone."""

import pytest
from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from scenes.models import Scene
from tests.browser.pages import (
    add_row,
    button,
    card,
    choose,
    decision,
    dialog,
    exchange,
    field,
    from_scene_menu,
    log,
    open_move,
    press,
    sheet_of,
    show_tab,
    submit,
    until_live,
)
from tests.systems.casts import gather_for, write_garra


@pytest.fixture
def cast(live):
    return write_garra(gather_for("werewolf"))


def dot(page, trait, number):
    return button(page.get_by_role("group", name=trait, exact=True), str(number))


def health(page, character):
    return card(page, character).locator(".gauge", has=page.locator(".lettered"))


class Evening:
    def __init__(self, cast, visit, dice):
        self.cast, self.dice, self.garra = cast, dice, cast.pc
        self.pack = [characters.create_character(cast.other.member, name) for name in ("Brasa", "Uivo")]
        for each in self.pack:
            characters.edit_sheet(cast.other.member, each.pk, {"permanent": {"gnosis": 1}})
        self.gm = visit(cast.gm, cast.table)
        self.phone = visit(cast.owner, sheet_of(cast.pc), phone=True)

    def open_a_scene(self):
        gm, member = self.gm, self.cast.gm.member
        characters.edit_sheet(member, self.garra.pk, {"rage": 1, "willpower": 1})
        button(gm, "New scene").click()
        field(dialog(gm), "Name").fill("The dam")
        button(dialog(gm), "Create").click()
        submit(gm, "Open the scene", {"Willpower → 5": False})
        expect(gm.get_by_role("heading", name="The dam")).to_be_visible()
        assert [self.cast.sheet(self.garra)[key] for key in ("rage", "willpower")] == [4, 1]
        self.scene = Scene.objects.get().pk
        scenes.put_in_scene(member, self.scene, self.cast.npc.pk)
        until_live(gm)

    def finish_the_sheet(self):
        phone = self.phone
        add_row(phone, "Or write your own", "Blefar")
        press(dot(phone, "Blefar", 2))
        expect(card(self.gm, self.garra)).to_contain_text("Blefar 2")
        press(dot(phone, "Rage", 5))
        expect(dot(phone, "Rage", 5)).to_have_attribute("aria-pressed", "true")
        expect(field(phone, "Signature")).to_have_value(self.cast.sheet(self.garra)["signature"])
        press(button(phone, "Stealth"))
        expect(field(dialog(phone), "Attribute")).to_have_value("dexterity")
        expect(field(dialog(phone), "Ability")).to_have_value("stealth")
        gift = {"name": "Bark for skin", "soak": 1, "active": True}
        characters.add_row(self.cast.owner.member, self.garra.pk, "gifts", gift)
        phone.goto(self.cast.table)
        until_live(phone)

    def offer_another_roll(self):
        gm, phone = self.gm, self.phone
        open_move(gm, self.garra, "Call for a test")
        submit(gm, "Call for a test", {"Attribute": "manipulation", "Ability": "Blefar"})
        choose(phone, "Another way…")
        self.dice(6, 6, 2, 3, 4)
        offer = {
            "Attribute": "dexterity",
            "Ability": "stealth",
            "What are you trying, and why this roll?": "I slip by.",
        }
        submit(phone, "Confirm", offer)
        expect(decision(gm)).to_contain_text("I slip by.")
        choose(gm, "7")
        expect(exchange(phone, "is asked")).to_contain_text("Failure")
        button(exchange(gm, "is asked"), "Overrule").click()
        button(dialog(gm), "Amend").click()
        submit(gm, "Confirm", {"Difficulty": "6"})
        expect(exchange(gm, "is asked")).to_contain_text("2 successes")
        expect(exchange(phone, "is asked")).to_contain_text("Success")

    def step_sideways(self):
        self.dice(9, 2, 3)
        open_move(self.phone, self.garra, "Cross the Gauntlet")
        submit(self.phone, "Roll")
        choose(self.gm, "9")
        expect(card(self.phone, self.garra)).to_contain_text("Umbra")
        for each, face in zip(self.pack, (8, 1), strict=True):
            self.dice(face)
            scenes.make_move(self.cast.other.member, each.pk, "cross", {})
            expect(decision(self.gm)).to_contain_text(each.name)
            choose(self.gm, "9")
            expect(decision(self.gm)).to_have_count(0)
        expect(card(self.phone, self.pack[1])).to_contain_text("Stuck in the Gauntlet")
        assert self.cast.sheet(self.pack[0])["failed_crossings"] == 1
        expect(log(self.phone)).not_to_contain_text("Difficulty")

    def shift(self):
        member = self.cast.gm.member
        conflict = scenes.start_conflict(member, self.scene, {}, [self.garra.pk, self.cast.npc.pk])
        scenes.reorder(member, conflict.pk, self.garra.pk, 0)
        self.dice(6, 2, 3)
        choose(self.phone, "Change form")
        press(dialog(self.phone).get_by_role("button", name="Crinos"))
        expect(card(self.gm, self.garra)).to_contain_text("Crinos")

    def get_clawed(self):
        gm = self.gm
        self.dice(3, 5, 6, 8, 10, 1)
        choose(gm, "Attack")
        field(dialog(gm), "Damage dice").fill("4")
        field(dialog(gm), "Kind").select_option("G")
        dialog(gm).get_by_role("button", name="Garra").click()
        expect(decision(self.phone)).to_contain_text("attacks Garra")
        self.dice(1, 4, 2, 6, 1, 7, 9, 2, 3, 7, 8, 9, 2)
        choose(self.phone, "Dodge")
        expect(decision(gm)).to_contain_text("cannot be soaked")
        choose(gm, "3 G · Aggravated")
        expect(health(self.phone, self.garra)).to_contain_text("Injured (−1)")

    def hurt(self, character, amount, kind):
        open_move(self.gm, character, "Deal damage")
        submit(self.gm, "Deal damage", {"Damage": amount, "Kind": kind})

    def soak_a_bullet(self):
        self.hurt(self.garra, "3", "L")
        self.dice(6, 7, 2, 2, 2, 2)
        choose(self.phone, "Soak")
        expect(health(self.phone, self.garra)).to_contain_text("GGGL")
        self.hurt(self.garra, "1", "C")
        choose(self.phone, "Take it all")
        expect(health(self.gm, self.garra)).to_contain_text("GGGLC Mauled (−2)")

    def regenerate(self):
        button(self.gm, "Next round").first.click()
        expect(dialog(self.gm)).to_contain_text("One bashing wound heals")
        dialog(self.gm).locator("button.go").click()
        expect(health(self.phone, self.garra)).to_contain_text("GGGL Wounded")
        choose(self.phone, "Concentrate on the wounds")
        expect(health(self.gm, self.garra)).to_contain_text("GGG Injured")

    def overflow(self):
        self.hurt(self.pack[0], "9", "G")
        choose(self.gm, "Incapacitated, and no worse")
        expect(exchange(self.gm, "Brasa is dealt")).to_contain_text("Past the end of the track: 2")

    def post_with_the_signature(self):
        phone = self.phone
        open_move(phone, self.garra, "Spend points")
        press(dialog(phone).get_by_role("button", name="Rage"))
        expect(exchange(phone, "Rage −1")).to_be_attached()
        show_tab(phone, "log")
        field(phone, "Message").fill("I howl.")
        phone.locator("select[name=character]").select_option(str(self.garra.pk))
        field(phone, "Message").press("Enter")
        log(self.gm).get_by_text("Signature", exact=True).click()
        self.signature = self.cast.sheet(self.garra)["signature"]
        self.gm.context.grant_permissions(["clipboard-read"])
        button(log(self.gm), "Copy").click()
        assert self.gm.evaluate("navigator.clipboard.readText()") == self.signature

    def rest(self):
        gm = self.gm
        from_scene_menu(gm, "End the scene")
        expect(dialog(gm)).to_contain_text("Rage → 5")
        submit(gm, "End the scene")
        expect(card(gm, self.garra).get_by_role("group", name="Rage").locator(".coin")).to_have_text("5")
        expect(field(log(gm), "Signature")).to_have_value(self.signature)
        gm.goto(sheet_of(self.garra))
        for left in 2, 1:
            button(until_live(gm), "Heal: G").first.click()
            expect(button(gm, "Heal: G")).to_have_count(left)


def test_an_evening(cast, visit, dice):
    evening = Evening(cast, visit, dice)
    evening.open_a_scene()
    evening.finish_the_sheet()
    evening.offer_another_roll()
    evening.step_sideways()
    evening.shift()
    evening.get_clawed()
    evening.soak_a_bullet()
    evening.regenerate()
    evening.overflow()
    evening.post_with_the_signature()
    evening.rest()
