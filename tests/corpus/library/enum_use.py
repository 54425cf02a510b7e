import copy
import json
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique

from _lines import run


class Color(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    name = [3]

    def describe(self):
        return self.name.lower()

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "red" else None


class Kind(IntEnum):
    H2H, H2D = range(2)
    D2H = auto()


class Mode(str, Enum):
    FAST = "fast"


class Level(int, Enum):
    LOW = "3"


class Word(StrEnum):
    HELLO = auto()


class Chip(Enum):
    SMALL = 8, "GB"

    def __init__(self, size, unit):
        self.size = size


class Code(int, Enum):
    def __new__(cls, value, text):
        member = int.__new__(cls, value)
        member._value_, member.text = value, text
        return member

    OK = 0, "fine"


class Access(Flag):
    NONE = 0
    R = auto()
    W = auto()
    X = auto()
    RW = R | W


class Policy(IntFlag):
    HUGE = 1
    P2P = 4


def matched(kind):
    match kind:
        case Kind.H2D:
            return "up"


run(globals(), """
Color, list(Color), len(Color), Color.CRIMSON, Color.__members__, Color(2), Color["RED"], Color("red"), Color([3]), Color.name
Color.RED.name, Color.RED.value, Color.RED.describe(), str(Color.RED), f"{Color.RED:>10}", Color.RED in Color, Color.RED == 1
Color(9)
Color["BLUE"]
Color.BLUE
Color.RED < Color.GREEN
setattr(Color, "RED", 5)
setattr(Color.RED, "value", 5)
unique(Color)
exec("class More(Color): pass")
exec("class Twice(Enum): a = 1;a = 2")
[(m, str(m), f"{m}", "%s" % m, m.value, json.dumps(m)) for m in (Kind.D2H, Mode.FAST, Level.LOW, Word.HELLO, Code.OK, Policy.P2P)]
Kind.H2D + 1, f"{Kind.H2D:03d}", "ab"[Kind.H2D], {1: "x"}[Kind.H2D], bool(Kind.H2H), sorted(reversed(Kind)), matched(1), Kind(True)
Mode("fast"), Mode.FAST == "fast", {"fast": 1}[Mode.FAST], Mode.FAST.upper(), Chip.SMALL, Chip.SMALL.size, Code(0).text, copy.deepcopy([Chip.SMALL])
Access, list(Access), Access.R | Access.X, Access.R | Access.W, ~Access.R, Access.R & Access.W, list(Access.RW), Access.R in Access.RW, str(Access(5))
Access(8)
Access.R | 1
Policy.HUGE | Policy.P2P, Policy(0), Policy(9), Policy(8), 2 | Policy.HUGE, ~Policy.HUGE, str(Policy(5)), Policy.P2P + 1, len(Policy(5))
list(Enum("E", "a, b")), list(IntEnum("E", {"a": 5})), list(Flag("E", ["a", "b", "c"])), list(Enum("E", "a b", start=0))
""")
