"""What the network is asked about each tile. `src/vision/classes.rs` has the same lists in the same order."""

from enum import IntEnum


class Kind(IntEnum):
    OTHER = 0
    QUEENS = 1
    TANGO = 2
    ZIP = 3
    PATCHES = 4
    SUDOKU = 5
    JIGSAW = 6
    KILLER = 7
    DIAGONAL = 8
    WEND = 9


class Content(IntEnum):
    BLANK = 0
    NOTES = 1
    CROSS = 2
    ICON = 3
    PRINT = 4
    HANDWRITING = 5
    CROWN = 6


class Badge(IntEnum):
    NONE = 0
    SQUARE = 1
    WIDE = 2
    TALL = 3
    ANY = 4


class Line(IntEnum):
    PLAIN = 0
    HEAVY = 1
    EQUAL = 2
    CROSS = 3
    JOINED = 4


# The last character of what is written. Any other letter is one class more.
CHARACTERS = "0123456789ABCDEFG"

# The questions about a tile, each with its number of classes.
TILE_HEADS = {
    "board": 2,
    "foreign": 2,
    "content": len(Content),
    "badge": len(Badge),
    "tens": 10,
    "units": len(CHARACTERS) + 1,
    "taken": 2,
    "sun": 2,
    "right": len(Line),
    "down": len(Line),
}
# The questions about a whole grid: its kind, and its quarter turns clockwise. Its tiles' answers are averaged.
GRID_HEADS = {"kind": len(Kind), "turn": 4}
# The way from a tile's middle to its cell's, rightwards and downwards, in hundredths of a cell.
OFFSETS = ["dx", "dy"]
# Tiles with one `look` lie close together in a space of this many dimensions.
LOOK = 8

# What is asked only about a board of letters: none or A to Z, and whether a drawn word starts there.
LETTER_HEADS = {"letter": 27, "start": 2}

COLUMNS = {name: index for index, name in enumerate([*TILE_HEADS, *OFFSETS, "look", *LETTER_HEADS])}
# The label of a question that has no answer.
UNKNOWN = -100
