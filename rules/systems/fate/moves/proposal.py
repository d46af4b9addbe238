"""What compels, story details and concessions share: words that wait for a yes or a no."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from rules.play import Move


@dataclass(kw_only=True)
class Proposal(Move):
    group = _("Fate points")

    who: str
    text: str
    verdict: str = ""

    @property
    def involved(self) -> list[str]:
        return [self.who]

    @property
    def finished(self) -> bool:
        return bool(self.verdict)
