"""A real client for the sockets of the `live` server."""

import json

from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 20  # seconds, only so that a failure does not hang


def open_socket(live, person, path, **options):
    """As a program for a path of the API, and as one of our pages for any other."""
    headers = {}
    if person and path.startswith("/api/"):
        headers["Authorization"] = f"Bearer {person.token}"
    elif person:
        name = settings.SESSION_COOKIE_NAME
        headers["Cookie"] = f"{name}={person.pages.cookies[name].value}"
    address = live.url.replace("http", "ws") + path
    options = {"origin": live.url, "proxy": None, "max_queue": None, "close_timeout": 1} | options
    return connect(address, additional_headers=headers, **options)


def from_now(live, cast, person, screen="api"):
    path = cast.route("live/") if screen == "api" else f"{cast.table}live/{screen}/"
    return open_socket(live, person, f"{path}?after={cast.last_event}")


def events(socket, count):
    return [json.loads(socket.recv(PATIENCE)) for _ in range(count)]


def messages_until(socket, text):
    messages = [socket.recv(PATIENCE)]
    while text not in messages[-1]:
        messages.append(socket.recv(PATIENCE))
    return messages


def last_words(socket):
    """Wait for the server to close it. Gives all that it sent first, and the close code."""
    messages = []
    try:
        while True:
            messages.append(socket.recv(PATIENCE))
    except ConnectionClosed as closed:
        return "".join(messages), closed.rcvd.code
