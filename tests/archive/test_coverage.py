"""Nothing can be added to a campaign without deciding how it travels."""

from pathlib import Path

from django.apps import apps

from destino.archive.tables import LEFT_OUT, PICTURES, TABLES

ROOT = Path(__file__).parents[2]


def test_every_model_is_archived_or_left_out_on_purpose():
    # Those of `accounts` are a person's, and no campaign's.
    ours = [app for app in apps.get_app_configs() if (ROOT / app.name.partition(".")[0]).is_dir()]
    ours.remove(apps.get_app_config("accounts"))
    models = {model for app in ours for model in app.get_models(include_auto_created=True)}
    assert models == {*(table.model for table in (*TABLES, PICTURES)), *LEFT_OUT}


def test_every_field_is_archived_or_left_out_on_purpose():
    for table in (*TABLES, PICTURES):
        fields = {field.name for field in table.model._meta.fields} - {"id", "campaign"}
        assert fields == {*table.fields, *table.left_out.split()}, table.name


def test_the_manual_names_every_column():
    manual = (ROOT / "docs/archive-format.md").read_text()
    for table in TABLES:
        line = next(line for line in manual.splitlines() if line.startswith(f"| `{table.name}` |"))
        assert [column for column in table.fields if f"`{column}`" not in line] == []
