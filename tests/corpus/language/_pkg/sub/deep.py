from .. import first
from ..first import value
from . import ring
start = "deep"
