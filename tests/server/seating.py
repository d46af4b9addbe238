"""The usual cast on a real server, which the test reaches only as its users do."""

import json
import threading
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import count
from types import SimpleNamespace

from django.conf import settings

from tests.cast import gather
from tests.table.wire import call

ROLES = ("gm", "owner", "other")


def announce():
    """Run inside the installation."""
    cast = gather()
    people = {role: getattr(cast, role) for role in ROLES}
    sessions = {role: each.pages.cookies[settings.SESSION_COOKIE_NAME].value for role, each in people.items()}
    tokens = {role: each.token for role, each in people.items()}
    print(json.dumps({"sessions": sessions, "tokens": tokens, "table": cast.table, "api": cast.route()}))  # noqa: T201


def seat_the_cast(host):
    script = "from tests.server.seating import announce; announce()"
    return SimpleNamespace(**json.loads(host.output("shell", "--no-imports", "-c", script)))


def say(server, seats, text, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return call(server, seats.tokens["gm"], "POST", f"{seats.api}messages/", {"text": text}, headers)


def all_said(server, seats):
    said, after = [], 0
    while events := call(server, seats.tokens["gm"], "GET", f"{seats.api}events/?after={after}")[1][
        "results"
    ]:
        said += [event["data"]["text"] for event in events if event["kind"] == "chat.said"]
        after = events[-1]["number"]
    return said


@contextmanager
def chatter(server, seats, name, voices=3):
    """Several people who never stop, and who resend what got no answer, as pages do. Gives what was taken."""
    acknowledged, finished = [], threading.Event()
    address = SimpleNamespace(port=server.port)

    def is_taken(text):
        with suppress(OSError, HTTPException, json.JSONDecodeError):
            return say(address, seats, text, key=text)[0] == 201
        return False

    def talk(voice):
        for text in (f"{name}-{voice}-{number}" for number in count()):
            while not is_taken(text):
                if finished.wait(0.2):
                    return
            acknowledged.append(text)
            if finished.is_set():
                return

    threads = [threading.Thread(target=talk, args=[voice]) for voice in range(voices)]
    for thread in threads:
        thread.start()
    try:
        yield acknowledged
    finally:
        finished.set()
        for thread in threads:
            thread.join()
