from importlib import import_module

from django.apps import AppConfig, apps
from django.urls import register_converter
from django.utils.module_loading import module_has_submodule

from campaigns.converters import KeyConverter


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        register_converter(KeyConverter, "key")
        # Each app registers its kinds of event with the log, which so imports none of them. The lowest goes
        # first, so that every app is entered through its `events`, which its actions import in turn.
        for app in reversed(list(apps.get_app_configs())):
            for name in ("events", "undo"):
                if module_has_submodule(app.module, name):
                    import_module(f"{app.name}.{name}")
