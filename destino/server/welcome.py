"""What `serve` tells the host once the server is ready."""

from collections.abc import Iterator
from ipaddress import ip_address
from itertools import groupby
from urllib.parse import urlsplit

from django.conf import settings

from accounts.links import first_account_link
from destino import demo
from destino.server import environment


def welcome(urls: list[str], *, with_demo: bool) -> str:
    paragraphs = [_addresses(urls), _first_account(), _demo_seats() if with_demo else [], _closing()]
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def _addresses(urls: list[str]) -> Iterator[str]:
    yield f"Destino is running at {settings.SITE_URL}"
    if others := [url for url in urls if url != settings.SITE_URL]:
        yield f"It also answers at {'  '.join(others)}"
    if settings.SITE_URL not in urls:
        return
    if ip_address(urlsplit(settings.SITE_URL).hostname or "").is_loopback:
        yield "Only this computer can open it. To let in friends on your network, use --host 0.0.0.0."
    else:
        yield "Friends on the same network can open that first address."


def _first_account() -> Iterator[str]:
    if link := first_account_link():
        yield "Open this link to make the first account, which will own the server:"
        yield f"  {link}"


def _demo_seats() -> Iterator[str]:
    yield "Each link signs you in to a seat at the demo. Give each its own browser profile or private window."
    for campaign, seats in groupby(demo.install(), key=lambda seat: seat.campaign):
        yield f"  {campaign}"
        for seat in seats:
            yield f"    {seat.name} ({seat.role}): {seat.link}"


def _closing() -> Iterator[str]:
    if relay := settings.MAIL_RELAY:
        yield f"E-mail is sent from {relay.sender} through {relay.host}, port {relay.port}."
    yield f"Data is kept in {environment.data_dir()}. Press Ctrl-C to stop."
