from playwright.sync_api import expect

from campaigns.models import Campaign
from characters import actions as characters
from tests.browser.pages import add_row, box, button, card, dialog, field, log, say, sheet_of, write

MARKUP = "\"'></textarea><b>x</b><img src=x>"
NAMES = ["Фёдор Ёжиков", "João Conceição", "Dr. med.", "~  quick", "<b>x</b>", "=1+1", MARKUP]


def test_any_name_can_be_made_and_spoken_as_and_stays_text(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    for name in NAMES:
        button(gm, "New NPC").click()
        field(dialog(gm), "Name").fill(name)
        gm.keyboard.press("Enter")
        expect(dialog(gm)).to_have_count(0)
        expect(player.get_by_role("heading", name=name, exact=True)).to_be_visible()
        field(gm, "Speak and roll as").select_option(label=" ".join(name.split()))
        say(gm, name)
        expect(log(player).locator(".card").last.locator("b, .prose")).to_have_text([name, name])
    expect(player.locator("main img")).to_have_count(0)


def test_markup_stays_text_on_a_sheet_and_through_deleting_it(cast, visit, errors):
    errors.allow_status(404)  # the sheet may hear of its deletion, and fetch itself, before the answer comes
    Campaign.objects.update(name=MARKUP)
    player, other = visit(cast.owner, sheet_of(cast.pc)), visit(cast.other, sheet_of(cast.pc))
    write(field(player, "Name"), MARKUP)
    add_row(player, "Write an aspect", MARKUP)
    expect(field(player, "Aspect")).to_have_value(MARKUP)
    expect(other.locator(".index-cards")).to_have_text(MARKUP)
    expect(other).to_have_title(f"{MARKUP} · {MARKUP} · Destino")
    other.close()

    button(player, f"Remove: {MARKUP}").click()
    expect(field(player, "Aspect")).to_have_count(0)
    button(player.locator("#toasts"), "Undo").click()
    expect(field(player, "Aspect")).to_have_value(MARKUP)

    button(player, "Delete").click()
    expect(player.locator(".toast")).to_contain_text(MARKUP)
    player.get_by_text("Deleted (1)").click()
    button(player, "Bring back").click()
    expect(card(player, cast.pc).get_by_role("heading")).to_have_text(MARKUP)


def test_harming_one_of_three_namesakes_changes_only_it(cast, visit):
    guards = [characters.create_character(cast.gm.member, "Guard", "npc") for _ in range(3)]
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    box(card(gm, guards[1]), "Physical stress", 1).click()
    expect(card(player, guards[1]).locator(".marked")).to_have_count(1)
    expect(player.locator(".marked")).to_have_count(1)
    assert [any(cast.sheet(guard)["physical_stress"]) for guard in guards] == [False, True, False]


def test_a_copy_made_after_a_deletion_gets_a_new_label(cast, visit):
    gm = visit(cast.gm, sheet_of(cast.npc))
    field(gm, "How many").fill("2")
    button(gm, "Make copies").click()
    expect(gm.locator(".toast")).to_have_text("Added: Toll captain 2, Toll captain 3")
    characters.delete_character(cast.gm.member, cast.campaign.characters.get(name="Toll captain 2").pk)
    field(gm, "How many").fill("1")
    button(gm, "Make copies").click()
    expect(gm.locator(".toast").last).to_have_text("Added: Toll captain 4")
