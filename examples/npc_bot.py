"""Follows a table, and plays one NPC through its fights. It knows no game: the server says what it may do.

    TOKEN=... python examples/npc_bot.py http://127.0.0.1:8000 CHARACTER_ID

The GM invites the bot's account as a player, and hands it the NPC.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

Json = dict[str, Any]

SHUT_OUT = 1008


class Bot:
    def __init__(self, server: str, token: str, character: int) -> None:
        self.api, self.character = f"{server}/api/v1/", character
        self.headers = {"Authorization": f"Bearer {token}"}
        self.campaign = f"campaigns/{self.call(f'characters/{character}/')['campaign']}/"

    def call(self, route: str, body: Json | None = None) -> Json:
        """A body makes it a POST. Its key makes it safe to send again."""
        headers = self.headers | {"Content-Type": "application/json", "Idempotency-Key": str(uuid4())}
        request = Request(self.api + route, None if body is None else json.dumps(body).encode(), headers)
        while True:
            try:
                with urlopen(request, timeout=30) as reply:
                    return dict(json.load(reply))
            except HTTPError as error:
                if "Retry-After" not in error.headers:
                    raise
                time.sleep(int(error.headers["Retry-After"]))
            except OSError:
                time.sleep(1)

    def events(self, after: int) -> Iterator[Json]:
        """Each once and in order, however often the line drops, until the bot loses its seat."""
        while True:
            url = f"ws{self.api.removeprefix('http')}{self.campaign}live/?after={after}"
            try:
                with connect(url, additional_headers=self.headers) as socket:
                    while True:
                        event = json.loads(socket.recv())
                        after = event["number"]
                        yield event
            except (ConnectionClosed, OSError) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == SHUT_OUT:
                    return
                time.sleep(1)

    def play(self) -> None:
        events = self.events(after=self.call(self.campaign)["last_event"])
        while True:
            with suppress(HTTPError):  # the table has moved on, and another event is on its way
                self.act()
            if next(events, None) is None:
                return

    def act(self) -> None:
        waiting = self.call(f"{self.campaign}exchanges/?waiting=true")["results"]
        for exchange in waiting:
            for prompt in exchange["prompts"]:
                if prompt["required"] and prompt["character"] == self.character:
                    return self.answer(exchange, prompt)
        for scene in self.call(f"{self.campaign}scenes/?state=open")["results"]:
            if scene["conflict"] and not waiting:
                self.fight(self.call(f"conflicts/{scene['conflict']}/"))
        return None

    def answer(self, exchange: Json, prompt: Json) -> None:
        """The first option is the plainest: to roll, to let it stand, to take the hit cheaply."""
        option = prompt["options"][0]
        inputs = option["shortcuts"][0]["inputs"] if option["shortcuts"] else filled_in(option["inputs"])
        choice = {"step": exchange["step"], "prompt": prompt["key"], "option": option["key"]}
        self.call(f"exchanges/{exchange['id']}/answer/", choice | {"inputs": inputs})

    def fight(self, conflict: Json) -> None:
        fighters = f"conflicts/{conflict['id']}/fighters/"
        me: Json = next((each for each in conflict["fighters"] if each["id"] == self.character), {})
        if me.get("picks_next"):
            following = next(each for each in conflict["fighters"] if not (each["acted"] or each["out"]))
            self.call(f"{fighters}{following['id']}/next/", {})
        elif me.get("has_turn"):
            moves = self.call(f"characters/{self.character}/moves/")["results"]
            if attack := next((each for each in moves if each["key"] == "attack"), None):
                self.call(
                    f"characters/{self.character}/moves/attack/", {"inputs": filled_in(attack["inputs"])}
                )
            else:
                self.call(f"{fighters}{self.character}/end-turn/", {"round": conflict["round"]})


def filled_in(inputs: list[Json]) -> Json:
    """Whatever must be given and has no default: the first choice, or a few words."""
    needed = [each for each in inputs if each["required"] and not each["default"]]
    return {
        each["key"]: next(iter(each.get("choices") or each.get("suggestions") or ["Hurt"])) for each in needed
    }


if __name__ == "__main__":
    Bot(sys.argv[1].rstrip("/"), os.environ["TOKEN"], int(sys.argv[2])).play()
