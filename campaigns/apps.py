from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Each app registers its kinds of event with the log, which so imports none of them.
        autodiscover_modules("events", "undo")
