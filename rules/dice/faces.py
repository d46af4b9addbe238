"""Which faces of a die are counted, or rolled again."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FaceTest:
    comparison: str  # <, <=, =, >= or >
    number: int

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"

    def among(self, faces: range) -> range:
        """Those that meet it."""
        start = {"=": self.number, ">=": self.number, ">": self.number + 1}.get(self.comparison, faces.start)
        stop = {"=": self.number + 1, "<=": self.number + 1, "<": self.number}.get(
            self.comparison, faces.stop
        )
        return range(max(start, faces.start), min(stop, faces.stop))

    def others(self, faces: range) -> range:
        """The shortest run of faces that holds all that do not meet it."""
        met = self.among(faces)
        return range(
            met.stop if faces[0] in met else faces.start, met.start if faces[-1] in met else faces.stop
        )
