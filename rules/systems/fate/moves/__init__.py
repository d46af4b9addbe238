from rules.play import Move
from rules.systems.fate.moves.advantage import Create, Discover, Exploit
from rules.systems.fate.moves.attack import Attack
from rules.systems.fate.moves.bargains import Compel, Concede, Declare
from rules.systems.fate.moves.contest import Contest
from rules.systems.fate.moves.milestones import NewStunt, Raise, Reach, Rewrite, Swap
from rules.systems.fate.moves.overcome import Overcome
from rules.systems.fate.moves.recovery import Treat
from rules.systems.fate.moves.teamwork import Help, PassInvoke

MOVES: tuple[type[Move], ...] = (
    *(Overcome, Create, Exploit, Discover, Attack, Contest, Help, PassInvoke, Treat),
    *(Compel, Declare, Concede),
    *(Reach, Raise, Swap, Rewrite, NewStunt),
)
