"""Photographs the demo campaign for the README, on a server of its own that keeps nothing."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
DESKTOP = ViewportSize(width=1440, height=900)
PHONE = ViewportSize(width=390, height=844)
HEADLESS = "chromium-headless-shell"
SEAT = re.compile(r" +(?P<name>.+) \(.+\): (?P<link>http\S+)")


@contextmanager
def demo_server() -> Iterator[dict[str, str]]:
    """Yields each seat's sign-in link, by name."""
    ours = ("DESTINO_", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    command = [sys.executable, str(ROOT / "manage.py"), "serve", "--demo", "--port", "0"]
    with (
        TemporaryDirectory(prefix="destino-") as data,
        subprocess.Popen(
            command, env=environment | {"DESTINO_DATA": data}, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            yield read_seats(server)
        finally:
            server.send_signal(signal.SIGTERM)
            server.wait()


def read_seats(server: subprocess.Popen[str]) -> dict[str, str]:
    seats = {}
    for line in server.stdout or ():
        if seat := SEAT.match(line):
            seats[seat["name"]] = seat["link"]
        if "Ctrl-C" in line:
            return seats
    sys.exit("The demo server did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    program = os.environ.get("DESTINO_CHROMIUM") or shutil.which("chromium") or shutil.which(HEADLESS)
    if not program:
        sys.exit("Put Chromium on PATH, or name it in DESTINO_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


def sit_down(browser: Browser, link: str, viewport: ViewportSize, locale: str = "en") -> Page:
    page = browser.new_page(viewport=viewport, locale=locale, has_touch=viewport == PHONE)
    page.goto(link)
    page.locator("a.campaign").click()
    page.wait_for_url("**/campaigns/*/")
    return page


def save(page: Page, name: str) -> None:
    page.screenshot(path=IMAGES / name, animations="disabled")
    print(IMAGES / name)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with chromium() as browser, demo_server() as seats:
        gm = sit_down(browser, seats["Helena"], DESKTOP)
        player = sit_down(browser, seats["Vera"], PHONE)
        gm.locator("#here .person.here", has_text="Vera").wait_for()
        player.get_by_role("button", name="Got it").tap()
        player.locator(".outcome-card").wait_for(state="detached")
        save(gm, "table.png")
        save(player, "phone.png")


if __name__ == "__main__":
    main()
