"""The few WebDriver commands that the journey needs.

WebKit's driver takes them over HTTP. Firefox takes the same ones over its own Marionette socket, so it needs
no geckodriver, which Debian does not package.
"""

import json
import socket
import time
from http.client import HTTPConnection
from itertools import count

PATIENCE = 60  # seconds; only a failing test waits this long
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's key for a reference to one
ENTER, CONTROL = "\ue007", "\ue009"


class WebDriverError(Exception):
    pass


def until(attempt, what):
    """Its first true result. A page that is changing may refuse a command, and a new browser a connection."""
    deadline, problem = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (WebDriverError, ConnectionRefusedError) as error:
            problem = error
        time.sleep(0.05)
    raise AssertionError(f"Waited in vain for {what}") from problem


class Http:
    ROUTES = {
        "Navigate": "url",
        "SetWindowRect": "window/rect",
        "ExecuteScript": "execute/sync",
        "FindElement": "element",
        "ElementClick": "element/{id}/click",
        "PerformActions": "actions",
    }

    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        until(lambda: self.connection.connect() or True, "the driver")
        session = self._post("/session", {"capabilities": {}})
        self.path = f"/session/{session['sessionId']}"

    def send(self, command, **parameters):
        return self._post(f"{self.path}/{self.ROUTES[command].format(**parameters)}", parameters)

    def close(self):
        self.connection.close()

    def _post(self, path, parameters):
        self.connection.request("POST", path, json.dumps(parameters))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise WebDriverError(value)
        return value


class Marionette:
    """Each message is its length, a colon and JSON."""

    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            self.stream = connection.makefile("rwb")  # which keeps it open
        self.numbers = count(1)
        self._read()  # its greeting
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, next(self.numbers), f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _type, _number, error, result = self._read()
        if error:
            raise WebDriverError(error["message"])
        return result and result.get("value")

    def close(self):
        self.stream.close()

    def _read(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.stream.read(int(length)))


class Browser:
    """What a person does, with real key and pointer events. Elements are named by CSS selectors."""

    def __init__(self, driver):
        self.send = driver.send

    def go(self, url):
        self.send("Navigate", url=url)

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=args)

    def resize(self, width, height):
        """The page, not the window round it."""
        extra = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + extra[0], height=height + extra[1])

    def wait_for(self, selector, text=""):
        script = """return [...document.querySelectorAll(arguments[0])]
          .some((each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        until(lambda: self.run(script, selector, text), f"{selector} {text}")

    def click(self, selector):
        until(lambda: self.send("ElementClick", id=self._find(selector)[ELEMENT]) or True, selector)

    def type(self, text, holding=""):
        strokes = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, selector, onto):
        def move(to, x):
            return {"type": "pointerMove", "origin": self._find(to), "x": x, "y": 0, "duration": 20}

        press, release = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        actions = [move(selector, 0), press, move(selector, 12), move(onto, 0), release]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def _find(self, selector):
        return self.send("FindElement", using="css selector", value=selector)
