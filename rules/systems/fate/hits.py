"""What an attack comes to, once both sides have rolled."""

from dataclasses import dataclass

from rules.systems.fate.rolling import STYLE


@dataclass(frozen=True)
class AttackResult:
    stress: int = 0
    boost: bool = False  # the attacker's
    stylish: bool = False

    @property
    def may_trade(self) -> bool:
        """A shift for a boost. A hit that does no harm has its boost already, and no shift to give."""
        return self.stylish and not self.boost

    def traded(self) -> "AttackResult":
        return AttackResult(self.stress - 1, boost=True, stylish=True) if self.may_trade else self


def hit_of(margin: int, weapon: int = 0, armour: int = 0) -> AttackResult:
    """A tie is a hit of no shifts, so a weapon counts on it. Style is the margin's alone."""
    if margin < 0:
        return AttackResult()
    stress = max(margin + weapon - armour, 0)
    return AttackResult(stress, boost=not stress, stylish=margin >= STYLE)
