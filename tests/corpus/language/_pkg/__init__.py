"""A package."""
print("running", __name__)
from .first import value
__all__ = ["value", "lazy"]
