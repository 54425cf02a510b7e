from __future__ import annotations
from _check import each

def later(x: Unknown[int]) -> a.b: pass
print(later.__annotations__)

each(globals(), r"""
import _pkg; print(_pkg.value, _pkg.__doc__, _pkg.__name__, type(_pkg))
import _pkg.first as f; f.bump(); print(f.value, _pkg.value, f is _pkg.first)
f.value = 10; f.bump(); print(f.value, vars(f)["value"])
from _pkg.first import *; print(value, "_hidden" in globals())
from _pkg import *; print(lazy.name)
import _pkg.sub.deep; print(_pkg.sub.deep.value, _pkg.sub.ring.get(), _pkg.sub.computed)
from _pkg.sub import computed as c; print(c)
import _space.part; print(_space.part.name)
def f():\n import _pkg.lazy as inner\n return inner.name\nprint(f())
import _pkg.broken
import _pkg.broken
import _pkg.absent
import _pkg.first.absent
import absent_module
try: from _pkg import absent\nexcept ImportError as e: print(str(e).split(" (")[0], e.name)
from . import sibling
_pkg.absent
__import__("_pkg.first").__name__, __import__("_pkg.first", fromlist=["x"]).__name__
""")
