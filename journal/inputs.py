"""The text of a post, and of its draft."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from rules.inputs import Text

TEXT = Text("text", _("Your post"), limit=50_000, multiline=True, required=True)
# Well over a post's limit, so that one which is refused as too long is still kept.
DRAFT = replace(TEXT, limit=4 * TEXT.limit, required=False)
