import pytest
from playwright.sync_api import expect

from campaigns import actions as campaigns
from characters import actions as characters
from journal.actions import write_post
from tests.browser.accessibility import faults
from tests.browser.pages import button, choose, field, until_live
from tests.cast import seat
from tests.inbox.conftest import smtp  # noqa: F401
from tests.inbox.mail import later, path_in, round_of
from tests.table.play import fight, open_scene


@pytest.fixture(autouse=True)
def little_settling(monkeypatch):
    monkeypatch.setattr("journal.inbox.watch.SETTLE_SECONDS", 0.1)


def test_the_title_and_the_home_page_follow_every_campaign(cast, visit, live, errors):
    errors.allow_lost_connection()
    home, table = visit(cast.owner, "/", phone=True), visit(cast.owner, cast.table)
    waiting = home.get_by_role("region", name="Waiting for you")
    expect(waiting).to_be_hidden()
    fight(cast, cast.pc, cast.npc)
    expect(table).to_have_title("(1) Your turn · The Salt Road · Destino")

    live.stop()
    first_gm, cast.gm.member = cast.gm.member, campaigns.create_campaign(cast.gm.user, "Low Tide", "fatebr")
    seat(cast.gm, cast.owner)
    write_post(cast.gm.member, open_scene(cast).pk, "@Olga, the ferry is leaving.")
    live.start()
    expect(waiting.get_by_role("link")).to_have_text(["1 post for you The ferry", "Your turn Iara Valente"])
    expect(home).to_have_title("(2) Your campaigns · Destino")
    expect(home.get_by_role("link", name="The Salt Road")).to_contain_text("Waiting for you: 1")
    assert faults(home, phone=True) == []

    campaigns.change_campaign(first_gm, {"name": "The Salt Flats"})
    expect(table).to_have_title("(2) Your turn · The Salt Flats · Destino")
    expect(table.locator("#account-menu summary .waiting")).to_have_text("Waiting for you: 2")
    waiting.get_by_role("link", name="Your turn").tap()
    choose(until_live(home), "End the turn")
    expect(table).to_have_title("(1) The Salt Flats · Destino")


def test_a_member_asks_for_e_mail_and_leaves_again(cast, visit, smtp):  # noqa: F811
    page = visit(cast.gm, "/profile/", phone=True)
    page.get_by_role("link", name="E-mail").tap()
    field(page, "Your address").fill("gina at home")
    field(page, "All new posts").check()
    button(page, "Save").tap()
    expect(page.get_by_role("alert")).to_contain_text("That is not an e-mail address")
    expect(field(page, "All new posts")).to_be_checked()
    field(page, "Your address").fill("gina@players.test")
    button(page, "Save").tap()
    expect(button(page, "Send the link again")).to_be_visible()
    assert faults(page, phone=True) == []

    mail_app = visit(None, path_in(round_of(smtp)[0].text, "confirm"), phone=True)
    button(mail_app, "Yes, this is my address").tap()
    expect(mail_app.get_by_role("heading")).to_have_text("Your address is confirmed")
    characters.submit(cast.owner.member, cast.pc.pk)
    mail_app.goto(path_in(later(smtp)[0].text, "unsubscribe"))
    button(mail_app, "Unsubscribe").tap()
    expect(mail_app.get_by_role("heading")).to_have_text("You are unsubscribed")
