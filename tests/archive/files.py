"""Archives as tests make, open and edit them."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from destino.archive.exporting import export_campaign
from destino.archive.importing import Import

FROZEN = Path(__file__).with_name("frozen")


def exported(member):
    file = BytesIO()
    export_campaign(member, file)
    return file.getvalue()


def imported(user, data):
    return Import(user, BytesIO(data)).run()


def entries(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, compression=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def rows(files, table):
    return [json.loads(line) for line in files[f"{table}.jsonl"].splitlines()]


def with_rows(files, table, new):
    manifest = json.loads(files["manifest.json"])
    manifest["counts"][table] = len(new)
    lines = "".join(f"{json.dumps(row)}\n" for row in new)
    return files | {f"{table}.jsonl": lines.encode(), "manifest.json": json.dumps(manifest).encode()}


def with_manifest(files, **changes):
    return files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes).encode()}


def upload(person, data, **headers):
    file = BytesIO(data)
    file.name = "campaign.zip"
    return person.api.post("/api/v1/campaigns/import/", {"file": file}, format="multipart", headers=headers)
