"""Names for the small integers of the count."""

from enum import IntEnum


class Net(IntEnum):
    """Landmarks among nets, which are centipawns for the side whose move is counted."""

    MATING = 5000  # anything larger is a mate
    MATE_IN_3 = 8000
    MATE_IN_2 = 9000
    MATE_IN_1 = 10000


class Plan(IntEnum):
    """A kind of follow-up. The later ones are the plainer."""

    REST = 0
    MATE = 1
    QUEEN = 2
    CHECK = 3
    TAKE = 4
