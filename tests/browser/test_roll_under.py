"""One evening of the roll-under game: the GM at a desk, and John's player on a phone."""

import pytest
from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from tests.browser.pages import (
    add_row,
    button,
    card,
    choose,
    coin,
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
    write,
)
from tests.cast import HIDDEN_NAME
from tests.systems.casts import gather_for


@pytest.fixture
def cast(live):
    return gather_for("roll-under")


class Evening:
    def __init__(self, cast, visit, dice):
        self.cast, self.dice, self.john = cast, dice, cast.pc
        self.gm = visit(cast.gm, sheet_of(cast.pc))
        self.phone = visit(cast.owner, sheet_of(cast.pc), phone=True)

    def make_john(self):
        phone = self.phone
        expect(phone.get_by_text("16 of 25 points")).to_be_visible()
        scores = {
            "Strength": 4,
            "Constitution": 3,
            "Dexterity": 4,
            "Agility": 3,
            "Willpower": 3,
            "Charisma": 4,
        }
        for label, score in scores.items():
            write(field(phone, label), str(score))
        expect(phone.get_by_text("25 of 25 points")).to_be_visible()
        phone.get_by_role("combobox", name="Skill", exact=True).select_option("intimidation")
        press(button(phone, "Add").first)
        expect(button(phone, "Roll: Intimidation 4")).to_be_visible()
        add_row(phone, "Or invent a skill", "Pistolas")
        expect(self.gm.get_by_text("“Pistolas” is invented").first).to_be_visible()
        characters.add_row(self.cast.owner.member, self.john.pk, "skills", {"name": "daggers", "rank": 2})
        characters.approve(self.cast.gm.member, self.john.pk)
        expect(phone.locator("#sheet-title")).to_contain_text("Approved")

    def set_the_scene(self):
        cast, gm = self.cast, self.cast.gm.member
        characters.edit_sheet(gm, cast.npc.pk, {"attributes": {"willpower": 3}})
        characters.edit_sheet(gm, cast.hidden_npc.pk, {"attributes": {"strength": 12}})
        self.guards = [characters.create_character(gm, f"Guard {letter}", "npc") for letter in "ABC"]
        scene = scenes.create_scene(gm, {"name": "The depot"}).pk
        for npc in cast.npc, cast.hidden_npc, *self.guards:
            scenes.put_in_scene(gm, scene, npc.pk)
        scenes.open_scene(gm, scene)
        for page in self.gm, self.phone:
            page.goto(cast.table)
            until_live(page)

    def test(self, face, values):
        self.dice(face)
        open_move(self.phone, self.john, "Make a test")
        submit(self.phone, "Roll", values)

    def intimidate(self):
        self.test(3, {"Skill or attribute": "intimidation", "Opposed by": str(self.cast.npc.pk)})
        expect(exchange(self.gm, "John against")).to_contain_text("Intimidation 4 − 6 + 5 → 3 or less")
        expect(exchange(self.phone, "John against")).to_contain_text("Success")
        expect(log(self.phone)).not_to_contain_text("or less")

    def climb_in_the_rain(self):
        self.test(4, {"Skill or attribute": "agility", "Modifier": "-1"})
        expect(exchange(self.phone, "John")).to_contain_text("Agility 2 (Modifier −1) − 4 + 5 → 3 or less")
        expect(exchange(self.phone, "John")).to_contain_text("Failure")

    def notice_nothing(self):
        self.dice(8)
        from_scene_menu(self.gm, "Test the party in secret")
        submit(self.gm, "Roll")
        expect(exchange(self.gm, "in secret")).to_contain_text("Perception 2 − 4 + 5")

    def lift_a_lorry(self):
        self.test(1, {"Skill or attribute": "strength", "Passive value": "30"})
        expect(exchange(self.gm, "John")).to_contain_text("Strength 4")
        expect(exchange(self.phone, "John")).to_contain_text("Success")
        exchange(self.gm, "John").get_by_role("button", name="Overrule").click()
        button(dialog(self.gm), "Amend").click()
        submit(self.gm, "Confirm", {"Impossible, even on a 1": True})
        expect(exchange(self.phone, "John")).to_contain_text("Failure")
        expect(log(self.phone)).not_to_contain_text("in secret")

    def stab_the_wrong_guard(self):
        guard = self.guards[0]
        self.dice(9)
        open_move(self.phone, self.john, "Attack")
        press(dialog(self.phone).get_by_role("button", name=guard.name))
        choose(self.gm, "2 + 1")
        expect(exchange(self.gm, "John attacks")).to_contain_text("Daggers 6 − 2 + 5 → 9 or less")
        expect(coin(self.gm, guard)).to_have_text("1")
        exchange(self.gm, "John attacks").get_by_role("button", name="Undo").click()
        expect(coin(self.gm, guard)).to_have_text("4")

    def blast(self, amount, victims):
        from_scene_menu(self.gm, "Deal damage")
        submit(self.gm, "Deal damage", {"Damage": amount} | {each.name: True for each in victims})

    def blow_up_the_guards(self):
        self.blast("3", self.guards)
        for guard in self.guards:
            expect(coin(self.gm, guard)).to_have_text("1")
        self.blast("2", [self.john, self.guards[0]])
        expect(card(self.gm, self.guards[0])).to_contain_text("Down")
        expect(coin(self.phone, self.john)).to_have_text("5")

    def curse_john(self):
        self.gm.goto(sheet_of(self.john))
        write(field(until_live(self.gm), "Constitution"), "1")
        expect(coin(self.phone, self.john)).to_have_text("3")
        expect(self.gm.get_by_text("left to spend")).to_have_count(0)
        show_tab(self.phone, "scene")
        assert HIDDEN_NAME not in self.phone.content()


def test_an_evening(cast, visit, dice):
    evening = Evening(cast, visit, dice)
    evening.make_john()
    evening.set_the_scene()
    evening.intimidate()
    evening.climb_in_the_rain()
    evening.notice_nothing()
    evening.lift_a_lorry()
    evening.stab_the_wrong_guard()
    evening.blow_up_the_guards()
    evening.curse_john()
