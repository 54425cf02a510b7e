"""Containers. Each is loaded from a file of its own when first named."""

from _aclsh import missing

_HOMES = {"deque": "_deque", "namedtuple": "_namedtuple", "defaultdict": "_dicts", "OrderedDict": "_dicts",
          "Counter": "_dicts", "ChainMap": "_wrappers", "UserDict": "_wrappers"}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name != "abc" and name not in _HOMES:
        missing(f"aclsh's module 'collections' has no attribute '{name}'")
    module = __import__(f"collections.{_HOMES.get(name, name)}", fromlist=[name])
    globals()[name] = value = getattr(module, name) if name in _HOMES else module
    return value
