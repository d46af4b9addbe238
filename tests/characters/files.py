import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

# Written by version 1 of the format. Every later release must open it, so it is never regenerated.
FROZEN = Path(__file__).with_name("frozen") / "version-1.destino.json"


def frozen(**changes):
    return json.loads(FROZEN.read_bytes()) | changes


def character_file(content=None):
    content = frozen() if content is None else content
    return SimpleUploadedFile(
        "a.json", content if isinstance(content, bytes) else json.dumps(content).encode()
    )


def bring(person, *contents):
    route = f"/api/v1/campaigns/{person.member.campaign_id}/characters/import/"
    return person.api.post(route, {"file": [character_file(each) for each in contents]}, format="multipart")


def brought(person, content):
    """The character as the API gives it, and the warnings."""
    response = bring(person, content)
    assert response.status_code == 201, response.content
    return response.json()["characters"][0], response.json()["warnings"]
