import pytest

from accounts.models import Token
from tests.cast import refusal


def test_a_token_is_shown_once_stored_hashed_and_revocable(ana, client):
    made = ana.api.post("/api/v1/tokens/", {"name": "Bot"}).json()
    headers = {"Authorization": f"Bearer {made['token']}"}
    assert client.get("/api/v1/me/", headers=headers).json()["username"] == "ana"
    later = [
        ana.api.get("/api/v1/tokens/").text,
        ana.pages.get("/profile/tokens/").text,
        list(Token.objects.values()),
    ]
    assert made["token"].removeprefix("dst_") not in str(later)
    ana.api.delete(f"/api/v1/tokens/{made['id']}/")
    assert refusal(client.get("/api/v1/me/", headers=headers)) == (401, "authentication_failed")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer é", "Basic {token}", "Bearer {digest}"])
def test_nothing_but_the_token_itself_opens_the_api(ana, client, header):
    header = header.format(token=ana.token, digest=Token.objects.get().digest)
    response = client.get("/api/v1/me/", headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_an_account_has_only_so_many_tokens(ana, monkeypatch):
    monkeypatch.setattr("accounts.actions.MAX_TOKENS", 1)
    assert refusal(ana.api.post("/api/v1/tokens/", {"name": "Second"})) == (409, "too_many")
