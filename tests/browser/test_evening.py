"""One evening of FateBR from its start to the award at its end, with a GM and two players."""

from playwright.sync_api import expect

from characters import actions as characters
from characters.models import Character
from tests.browser.pages import (
    aspect,
    box,
    button,
    card,
    choose,
    coin,
    decision,
    dialog,
    exchange,
    from_scene_menu,
    log,
    menu_of,
    open_move,
    press,
    show_tab,
    submit,
    turn_order,
)

BLANK = (0, 0, 0, 0)


class Evening:
    """Mathias is played at a desk, and Gumba on a phone."""

    def __init__(self, cast, visit, dice):
        self.cast, self.dice = cast, dice
        for character in cast.pc, cast.npc, cast.hidden_npc:
            characters.delete_character(cast.gm.member, character.pk)
        self.mathias = self._hero(cast.owner, "Mathias", "Oops! I forgot!", {"alertness": 2, "lore": 4})
        self.gumba = self._hero(cast.other, "Gumba", "Old soldier", {"alertness": 3, "athletics": 1})
        wounded = {"arms": {"armour": {"bonus": 1}}, "consequences": {"severe": {"text": "Broken arm"}}}
        characters.edit_sheet(cast.other.member, self.gumba.pk, wounded)
        characters.add_row(
            cast.owner.member, self.mathias.pk, "extras", {"name": "Luck", "uses": 1, "used": 1}
        )
        self.gm = visit(cast.gm, cast.table)
        self.desk = visit(cast.owner, cast.table)
        self.phone = visit(cast.other, cast.table, phone=True)

    @staticmethod
    def _hero(player, name, concept, skills):
        hero = characters.create_character(player.member, name)
        characters.edit_sheet(player.member, hero.pk, {"concept": concept, "skills": skills})
        characters.adjust_pool(player.member, hero.pk, "fate_points", -6)
        return hero

    def start_the_session(self):
        button(self.gm, "Start the session").click()
        expect(dialog(self.gm)).to_contain_text("“Luck” is ready again")
        submit(self.gm, "Start the session")
        expect(self.gm.locator("#session-menu")).to_be_visible()
        expect(coin(self.desk, self.mathias)).to_have_text("10")
        expect(coin(self.phone, self.gumba)).to_have_text("10")
        assert self.cast.sheet(self.mathias)["extras"][0]["used"] == 0

    def open_the_scene(self):
        gm = self.gm
        button(gm, "New scene").click()
        submit(gm, "Create", {"Name": "The old mine"})
        for text, hidden in ("Rotten props", False), ("Powder keg", True):
            button(gm, "New aspect").click()
            submit(gm, "Add", {"Aspect": text, "Hidden from the players": hidden})
        expect(aspect(gm, "Powder keg")).to_contain_text("hidden")
        expect(aspect(self.desk, "Rotten props")).to_be_visible()

    def compel_mathias(self):
        from_scene_menu(self.gm, "Compel")
        submit(self.gm, "Offer", {"Aspect": "Oops! I forgot!", "Fate points": "2"})
        expect(self.phone.locator("#decisions")).to_contain_text("Waiting for: Mathias")
        choose(self.desk, "Accept, and gain 2")
        expect(coin(self.gm, self.mathias)).to_have_text("12")

    def pick_the_lock(self):
        gm, desk = self.gm, self.desk
        self.dice(1, 0, 0, 0)
        button(desk, "Roll any").click()
        submit(desk, "Roll", {"Skill": "burglary", "Difficulty": "4"})
        roll = exchange(desk, "Mathias")
        expect(roll.locator(".verdict")).to_contain_text("Margin −3")
        button(roll, "Invoke").click()
        expect(dialog(desk)).to_contain_text("Rotten props")
        assert "Powder keg" not in desk.content()
        submit(desk, "Rotten props")
        expect(roll.locator(".total")).to_have_text("Good +3")
        button(roll, "+1 for a point").click()
        expect(roll.locator(".tag.success")).to_be_visible()
        expect(coin(gm, self.mathias)).to_have_text("10")

        expect(exchange(gm, "Mathias").locator(".tag.success")).to_be_visible()
        button(exchange(gm, "Mathias"), "Overrule").click()
        button(dialog(gm), "Veto").click()
        submit(gm, "Rotten props")
        expect(roll.locator(".tag.failure")).to_be_visible()
        expect(coin(desk, self.mathias)).to_have_text("11")

    def spring_the_ambush(self):
        gm = self.gm
        for name, count in ("Rubião", "1"), ("Thug", "4"):
            button(gm, "New NPC").click()
            submit(gm, "Create", {"Name": name, "How many": count})
        self.rubiao = Character.objects.get(name="Rubião")
        armed = {"skills": {"shooting": 3}, "arms": {"weapon": {"bonus": 2, "ranged": True}}}
        characters.edit_sheet(self.cast.gm.member, self.rubiao.pk, armed)
        button(gm, "Start a conflict").click()
        submit(gm, "Start")
        thugs = ["Thug", "Thug 2", "Thug 3", "Thug 4"]
        expect(turn_order(gm)).to_contain_text(["Gumba", "Mathias", "Rubião", *thugs])
        turn_order(gm).filter(has_text="Rubião").drag_to(turn_order(gm).first)
        expect(turn_order(self.desk)).to_contain_text(["Rubião", "Gumba", "Mathias", *thugs])

    def next_round(self):
        button(self.gm.locator(".area"), "Next round").click()
        submit(self.gm, "Next round")

    def wait_for_gumba(self):
        expect(decision(self.gm)).to_contain_text("Rubião")
        choose(self.gm, "End the turn")

    def discover_the_keg_and_throw_smoke(self):
        gm, phone = self.gm, self.phone
        self.wait_for_gumba()
        choose(phone, "Discover an aspect")
        submit(phone, "Ask the GM", {"Skill": "alertness"})
        choose(gm, "Against: Fair +2")
        self.dice(*BLANK)
        choose(phone, "Alertness +3 · 81%")
        choose(phone, "Let it stand")
        choose(gm, "Powder keg")
        expect(aspect(self.desk, "Powder keg")).to_contain_text("free · Gumba")

        self.next_round()
        self.wait_for_gumba()
        choose(phone, "Create an aspect")
        submit(phone, "Ask the GM", {"Aspect": "Thick smoke", "Skill": "athletics"})
        choose(gm, "No roll needed")
        expect(decision(gm)).to_contain_text("Another way…")
        decision(gm).get_by_role("button").first.click()
        show_tab(phone, "scene")
        expect(aspect(phone, "Thick smoke")).to_contain_text("free · Gumba")
        press(button(menu_of(aspect(phone, "Thick smoke")), "Compel"))
        submit(phone, "Offer", {"Who is compelled": "Thug"})
        choose(gm, "Accept, and gain 1")
        expect(aspect(phone, "Thick smoke")).not_to_contain_text("free")
        show_tab(phone, "me")
        expect(coin(phone, self.gumba)).to_have_text("10")

    def fire_the_musket(self):
        gm, phone = self.gm, self.phone
        self.next_round()
        self.dice(*BLANK, *BLANK)
        choose(gm, "Attack: Projectile Weapons +3")
        press(dialog(gm).get_by_role("button", name="Gumba"))
        press(decision(phone).get_by_role("button", name="Athletics +1"))
        choose(gm, "Let it stand")
        expect(decision(phone)).to_contain_text("Gumba takes 3 stress, with 3 boxes free")
        expect(box(card(gm, self.gumba), "Physical stress", 1)).not_to_be_checked()
        choose(phone, "Moderate + 1 box")
        submit(phone, "Confirm", {"Moderate: describe the consequence": "Grazed ribs"})
        expect(box(card(gm, self.gumba), "Physical stress", 1)).to_be_checked()
        expect(aspect(gm, "Grazed ribs")).to_contain_text("free · Rubião")

    def remember_the_shield(self):
        gm, phone = self.gm, self.phone
        button(exchange(gm, "Rubião attacks Gumba"), "Overrule").click()
        button(dialog(gm), "Amend").click()
        submit(gm, "Confirm", {"Shield": "1"})
        expect(decision(phone)).to_contain_text("Gumba takes 2 stress, with 3 boxes free")
        expect(card(phone, self.gumba)).not_to_contain_text("Grazed ribs")
        expect(aspect(gm, "Grazed ribs")).to_have_count(0)
        choose(phone, "Moderate")
        suggestion = dialog(phone).locator("[data-suggest]").first
        wound = suggestion.inner_text()
        press(suggestion)
        expect(card(phone, self.gumba)).to_contain_text(wound)
        expect(box(card(phone, self.gumba), "Physical stress", 1)).not_to_be_checked()

    def haggle(self):
        gm, desk, phone = self.gm, self.desk, self.phone
        open_move(desk, self.mathias, "Compel")
        submit(desk, "Offer", {"Aspect": "Ammunition"})
        choose(gm, "Refuse, and pay 1")
        expect(coin(desk, self.mathias)).to_have_text("12")
        expect(coin(gm, self.rubiao)).to_have_text("9")

        open_move(gm, self.rubiao, "Concede")
        submit(gm, "Offer these terms", {"To whom": "Gumba", "Your terms": "Let me walk away"})
        choose(phone, "Refuse, and pay them 1")
        expect(coin(phone, self.gumba)).to_have_text("9")
        expect(coin(gm, self.rubiao)).to_have_text("10")
        expect(log(desk)).to_contain_text("Let me walk away")

    def end_the_scene(self):
        gm, phone = self.gm, self.phone
        box(card(gm, self.gumba), "Physical stress", 1).click()
        expect(box(card(phone, self.gumba), "Physical stress", 1)).to_be_checked()
        from_scene_menu(gm, "End the scene")
        expect(dialog(gm)).to_contain_text("Physical stress 1 → 0")
        dialog(gm).get_by_label("Thick smoke").uncheck()
        submit(gm, "End the scene")
        expect(box(card(phone, self.gumba), "Physical stress", 1)).not_to_be_checked()
        expect(card(phone, self.gumba).locator(".harm")).to_have_text(["Broken arm"])
        expect(self.desk.locator(".aspect-card .aspect")).to_have_text(["Thick smoke"])

    def award_a_skill(self):
        open_move(self.gm, self.gumba, "Award a skill")
        submit(self.gm, "Raise it one step", {"Skill": "stealth"})
        expect(button(card(self.phone, self.gumba), "Stealth +1")).to_be_visible()


def test_an_evening_of_play(cast, visit, dice):
    evening = Evening(cast, visit, dice)
    evening.start_the_session()
    evening.open_the_scene()
    evening.compel_mathias()
    evening.pick_the_lock()
    evening.spring_the_ambush()
    evening.discover_the_keg_and_throw_smoke()
    evening.fire_the_musket()
    evening.remember_the_shield()
    evening.haggle()
    evening.end_the_scene()
    evening.award_a_skill()
