"""Nothing can be added to a campaign without deciding how it travels."""

from django.apps import apps
from django.conf import settings

from campaigns.log import KINDS
from campaigns.models import Campaign
from destino.archive.payloads import Payloads
from destino.archive.tables import LEFT_OUT, PICTURES, TABLES


def test_every_model_is_archived_or_left_out_on_purpose():
    # Those of `accounts` are a person's, and no campaign's.
    ours = [
        app for app in apps.get_app_configs() if app.path.startswith(str(settings.LOCALE_PATHS[0].parent))
    ]
    ours = [app for app in ours if "site-packages" not in app.path and app.label != "accounts"]
    models = {model for app in ours for model in app.get_models(include_auto_created=True)}
    assert models == {*(table.model for table in (*TABLES, PICTURES)), *LEFT_OUT}


def test_every_field_is_archived_or_left_out_on_purpose():
    for table in (*TABLES, PICTURES):
        fields = {field.name for field in table.model._meta.fields} - {"id", "campaign"}
        assert fields == {*table.fields, *table.left_out.split()}, table.name


def test_every_kind_of_event_has_a_shape():
    payloads = Payloads(Campaign(system="fatebr"))
    assert all(payloads.of(kind) for kind in KINDS)
