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
    expect(control.page.locator("[data-autosave].htmx-request")).to_have_count(0)


def add_row(page, prompt, text):
    field(page, prompt).fill(text)
    field(page, prompt).press("Enter")
    expect(field(page, prompt)).to_have_value("")


def sheet_of(character):
    return character.get_absolute_url()


def caret(control):
    return control.evaluate("field => [field.selectionStart, field.selectionEnd]")


def is_post(route):
    return route.request.method == "POST"


class SlowAnswers:
    """The server acts on each POST at once, but the page hears no answer until they are released."""

    def __init__(self, page):
        self.held = []
        self.released = False
        page.route("**/*", self._hold)

    def _hold(self, route):
        if self.released or not is_post(route):
            route.continue_()
            return
        response = route.fetch()
        if self.released:  # the test ran on while the server was answering
            route.fulfill(response=response)
        else:
            self.held.append((route, response))

    def release(self):
        self.released = True
        for route, response in self.held:
            route.fulfill(response=response)


def lose_next_answer(page):
    """The next POST reaches the server, and its answer is lost. Returns the keys of all POSTs from now on."""
    keys = []

    def lose(route):
        if is_post(route):
            keys.append(route.request.headers["idempotency-key"])
            if len(keys) == 1:
                route.fetch()
                return route.abort()
        return route.continue_()

    page.route("**/*", lose)
    return keys


def decision(page):
    """The gold card."""
    return page.locator("#decisions .ask")


def coin(page, character):
    return card(page, character).locator(".coin")


def aspect(page, text):
    return page.locator(".aspect-card", has_text=text)


def exchange(page, title):
    return log(page).locator(".roll", has=page.locator("b", has_text=title)).last


def turn_order(page):
    return page.get_by_role("list", name="Turn order").get_by_role("listitem")


def press(control):
    """A tap on a phone, and a click anywhere else."""
    if control.page.viewport_size["width"] < 900:
        control.tap()
    else:
        control.click()


def follow_header(page, name):
    """Presses one of the header's links, first opening the menu that it is in."""
    link = page.locator(".top").get_by_role("link", name=name, exact=True)
    if not link.is_visible():
        menu = "#account-menu" if page.viewport_size["width"] < 900 else "#campaign-menu"
        press(page.locator(f"{menu} > summary"))
    press(link)


def menu_of(thing):
    """Points at an aspect or a token."""
    press(thing)
    menu = thing.page.locator("#point")
    expect(menu).to_be_visible()
    return menu


def choose(page, name):
    press(button(decision(page), name))


def submit(page, verb, values=None):
    """Fills in the open dialog by its labels, and sends it."""
    for label, value in (values or {}).items():
        control = field(dialog(page), label)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)
    press(button(dialog(page), verb))
    expect(dialog(page)).to_have_count(0)


def open_move(page, character, name):
    press(button(card(page, character), "Moves…"))
    press(button(dialog(page), name))
    expect(dialog(page).get_by_role("heading")).to_contain_text(name)


def overhear(page):
    """Gives a function that tells all that the page has been sent."""
    frames, responses = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.on("requestfinished", lambda request: request.resource_type == "fetch" and responses.append(request))
    page.reload()
    until_live(page)
    return lambda: "".join([page.content(), *frames, *(each.response().text() for each in responses)])


def from_scene_menu(page, name):
    press(page.locator(".scene-menu > summary"))
    press(button(page.locator(".scene-menu"), name))
