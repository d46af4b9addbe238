"""How much typed dice can ask for."""

MAX_LENGTH = 200  # less the note
MAX_NOTE = 200
MAX_TYPED = MAX_LENGTH + len(" # ") + MAX_NOTE
MAX_LABEL = 40
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_NESTING = 10
MAX_REPEATS = 20
MAX_DICE = 1000  # in all the repeats together
MAX_OPEN_DICE = 100  # of those, the ones that can explode or be rerolled
MAX_EXPLOSIONS = 10  # of one die
MAX_REROLLS = 20  # of one die, the last of them among the faces that would stand
