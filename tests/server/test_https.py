"""Behind a proxy with HTTPS."""

from tests.server.hosts import Host

PUBLIC = "https://destino.example.org"


def test_the_deployment_checks_pass(folder):
    host = Host(folder / "data", env={"DESTINO_URL": PUBLIC})
    assert "no issues" in host.output("check", "--deploy", "--fail-level", "WARNING")


def test_plain_http_leads_to_the_public_address_and_https_is_kept_to(folder, make_database):
    host = Host(folder / "data", env={"DESTINO_URL": PUBLIC, "DATABASE_URL": make_database()})
    try:
        server = host.serve()
        plain = server.get("/sign-in/", {"Host": "elsewhere.test"})
        proxied = server.get("/sign-in/", {"X-Forwarded-Proto": "https"})
    finally:
        host.clean_up()
    assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/sign-in/")
    assert proxied.status == 200
    assert proxied.headers["Strict-Transport-Security"].startswith("max-age=")
    assert "Secure" in proxied.headers["Set-Cookie"]
