import re

MAX_LENGTH = 254
# Narrower than the standard, which allows quotes, spaces and what a mail program would decode as `=?…?=`.
ADDRESS = re.compile(
    r"[\w%+'-]+(\.[\w%+'-]+)*@[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*", re.ASCII
)


def plain_address(text: str) -> str | None:
    """As it goes into a header and an envelope, or None if it is not exactly one address."""
    name, _at, domain = text.strip().rpartition("@")
    try:
        address = f"{name}@{domain.lower().encode('idna').decode()}"
    except UnicodeError:
        return None
    return address if len(address) <= MAX_LENGTH and ADDRESS.fullmatch(address) else None
