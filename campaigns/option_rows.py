"""How the settings page draws an option that is made of rows."""

from dataclasses import dataclass

from campaigns.controls import Control
from rules.rows_input import Preset, Rows


@dataclass(frozen=True)
class OptionRow:
    key: str
    name: str
    cells: list[Control]


@dataclass(frozen=True)
class RowsControl(Control):
    input: Rows

    @property
    def presets(self) -> list[tuple[str, Preset, bool]]:
        """Each says whether the rows are just as it has them."""
        return [(key, each, self.input.clean(key) == self.value) for key, each in self.input.presets.items()]

    @property
    def is_own(self) -> bool:
        return not self.input.preset_of(self.value)

    @property
    def named_rows(self) -> list[OptionRow]:
        return [
            OptionRow(
                key := row["key"],
                self.input.name(row),
                [
                    Control(
                        each,
                        row[each.key],
                        f"{self.id}-{key}-{each.key}",
                        self.url,
                        [*self.path, key, each.key],
                    )
                    for each in self.input.columns
                ],
            )
            for row in self.value
        ]
