"""How large a definition can be. docs/game-file.md states each of these."""

FILE_BYTES = 200_000
FILE_DEPTH = 20  # brackets within brackets, or dots in one name
SHEET_TYPES = 12
SECTIONS = 40
FIELDS = 200
CHOICES = 100  # also traits, slots and the rows of a table
COLUMNS = 12
TRAITS = 400  # in the whole game
SAMPLES = 300  # ready-made rows, in the whole game
ROLLS = 60
PARTS = 20  # inputs, readings, outcomes, flags, options or effects of one thing

KEY_LENGTH = 30
LABEL_LENGTH = 100
TEXT_LENGTH = 4000
NUMBER = 1_000_000

CHAIN = 20  # formulas that each use the one before
WORK = 30_000  # steps, to work out all of a sheet or of a roll with every list full

BOXES = 50
GROUPS = 6
DICE = 50  # in one group
SIDES = 100
EXPLOSIONS = 5  # of one die
EFFECTS = 60  # that one roll can have, with the steps and effects of the harm that it deals
FOLLOW_UPS = 10  # in one exchange
TIMES = 100  # that one option is taken
