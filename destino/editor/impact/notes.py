from dataclasses import dataclass

# By code: its icon, and how much it matters.
LOOKS = {
    "revealed": ("eye", "secret"),
    "concealed": ("eye-off", "plain"),
    "added": ("plus", "plain"),
    "returned": ("archive-restore", "plain"),
    "retired": ("archive", "notable"),
    "changed": ("arrow-right", "plain"),
    "out_of_range": ("triangle-alert", "notable"),
    "choice_gone": ("triangle-alert", "notable"),
    "sheet_type": ("shuffle", "notable"),
    "taken_out": ("skull", "notable"),
    "back_in": ("heart-pulse", "plain"),
    "limit": ("ruler", "notable"),
}


@dataclass(frozen=True)
class Note:
    """One thing that happens to one sheet."""

    code: str
    field: str
    text: str

    @property
    def icon(self) -> str:
        return LOOKS[self.code][0]

    @property
    def weight(self) -> str:
        return LOOKS[self.code][1]
