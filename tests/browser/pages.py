"""The things that people do on Destino's pages, and the places where they look."""

from playwright.sync_api import expect

# Chromium resolves it to loopback, but does not trust it as it trusts localhost.
HOME_NETWORK = "gm-laptop.test"


def until_live(page):
    page.wait_for_load_state()
    expect(page.locator("html[data-live]")).to_be_attached()
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def dialog(page):
    return page.locator("dialog[open]")


def card(page, character):
    return page.locator(f"#character-{character.pk}")


def box(within, track, number):
    return within.get_by_role("group", name=track).get_by_role("checkbox", name=str(number), exact=True)


def log(page):
    return page.locator("#lines")


def show_tab(page, name):
    """On a phone: "me", "scene" or "log"."""
    page.locator(f"[data-show={name}]").tap()


def say(page, text):
    field(page, "Message").fill(text)
    field(page, "Message").press("Enter")
    expect(field(page, "Message")).to_have_value("")


def write(control, text):
    """Fills in a field that saves by itself, and waits until the server has taken it."""
    with control.page.expect_response(lambda response: response.request.method == "POST") as answer:
        control.fill(text)
        control.blur()
    assert answer.value.ok, answer.value.text()
