"""What saving a game would do to a campaign, in plain words. It saves nothing."""

from destino.editor.impact.campaign import Impact

__all__ = ["Impact"]
