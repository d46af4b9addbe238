from django.test import Client

PASSWORD = "salt and lanterns"
NEW_PASSWORD = "a different phrase"


def sign_in(username="ana", password=PASSWORD, address="127.0.0.1"):
    """The status that a new browser gets: 302 when it is let in."""
    form = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post("/sign-in/", form).status_code


def is_signed_in(browser):
    return browser.get("/").status_code == 200
