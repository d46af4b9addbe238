"""Behind a proxy with HTTPS."""

PUBLIC = "https://destino.example.org"


def test_the_deployment_checks_pass(host):
    host.env["DESTINO_URL"] = PUBLIC
    assert "no issues" in host.output("check", "--deploy", "--fail-level", "WARNING")


def test_plain_http_leads_to_the_public_address_and_https_is_kept_to(old_host):
    old_host.env["DESTINO_URL"] = PUBLIC
    server = old_host.serve()
    plain = server.get("/sign-in/", {"Host": "elsewhere.test"})
    proxied = server.get("/sign-in/", {"X-Forwarded-Proto": "https"})
    assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/sign-in/")
    assert proxied.status == 200
    assert proxied.headers["Strict-Transport-Security"].startswith("max-age=")
    assert "Secure" in proxied.headers["Set-Cookie"]
