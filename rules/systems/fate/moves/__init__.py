from rules.play import Move
from rules.systems.fate.moves.advantage import Create, Discover, Exploit
from rules.systems.fate.moves.attack import Attack
from rules.systems.fate.moves.compel import Compel
from rules.systems.fate.moves.concession import Concede
from rules.systems.fate.moves.contest import Contest
from rules.systems.fate.moves.full_defence import DefendFully
from rules.systems.fate.moves.milestones import CallMilestone
from rules.systems.fate.moves.overcome import Overcome
from rules.systems.fate.moves.ranks import Raise, Swap
from rules.systems.fate.moves.recovery import Treat, TreatCondition
from rules.systems.fate.moves.rewriting import NewStunt, Rewrite
from rules.systems.fate.moves.several.split import SplitAttack
from rules.systems.fate.moves.several.zone import ZoneAttack
from rules.systems.fate.moves.story_detail import Declare
from rules.systems.fate.moves.teamwork import Help, PassInvoke

MOVES: tuple[type[Move], ...] = (
    *(Overcome, Create, Exploit, Discover, Attack, SplitAttack, ZoneAttack),
    *(Contest, Help, DefendFully, PassInvoke, Treat, TreatCondition),
    *(Compel, Declare, Concede),
    *(CallMilestone, Raise, Swap, Rewrite, NewStunt),
)
