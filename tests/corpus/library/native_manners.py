"""What is written in C in CPython behaves so here, whatever it is written in."""
import array
import enum
import itertools
import json
import operator
import os
import sys
import tempfile
import time

import numpy as np


class Holder:
    add, item, cycle, chain, stamp, pid = operator.add, operator.getitem, itertools.cycle, itertools.chain, time.strftime, os.getpid


h = Holder()
print(h.add(1, 2), h.item("ab", 1), next(h.cycle("a")), list(h.chain("a", "b")), h.stamp("x"), h.pid() > 0)
print(operator.add, operator.__sub__(3, 1), isinstance(itertools.chain.from_iterable([]), itertools.chain))


class Op(enum.Enum):
    ADD = operator.add


print(list(Op))


class Nines(dict):
    def __getitem__(self, key):
        return 9


class Sevens(list):
    def __iter__(self):
        yield 7


print(dict(Nines(a=1)), {**Nines(a=1)}, json.dumps(Sevens([1, 2])))


class Ones:
    def __array__(self, dtype=None, copy=None):
        return np.ones(2)


print(repr(np.array(array.array("h", [1, 2]))), np.ones(2) + Ones(), np.ones(2) == Ones())

names = {}
exec("from time import *; from os import *; from logging import *; from functools import *; from random import *", names)
print([name for name in "strftime path sys math posix unsupported make_builtins TYPE_CHECKING".split() if name in names])
print("localtime" in dir(time), time.strptime("2024-03-01 12:30", "%Y-%m-%d %H:%M"), os.stat(".").st_uid == os.getuid())
print(os.putenv("ACLSH_UNSET", "1"), os.getenv("ACLSH_UNSET"), os.unsetenv("ACLSH_UNSET"))
print(sys.getswitchinterval(), sys.setswitchinterval(0.5), sys.getswitchinterval())
with tempfile.TemporaryFile() as f:
    print(os.fsync(f.fileno()), os.fsync(f))
