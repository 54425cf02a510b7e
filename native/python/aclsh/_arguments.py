"""Checks arguments against the call table, with the interpreter's exceptions and messages.

The extension converts plain ints and strings by itself, and comes here for all else.
"""

from __future__ import annotations

from aclsh import _aclx, _native, _table, _util
from aclsh._types import Row, Type
from aclsh._values import abbreviate, contiguous_bytes, is_array, is_index, real, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


_WORD = 1 << 64
_WIDE = ("uint64", "int64", "address", "handle")
_NARROW = {"int32": (-(1 << 31), 1 << 31, "a signed"), "uint32": (0, 1 << 32, "an unsigned")}

# The rows that work on Python's own objects. Each function gets the call and its converted
# arguments, and returns what the program gets.
OWN: dict[str, Callable[..., object]] = {**_util.FUNCTIONS, **_aclx.FUNCTIONS}


class Call:
    """One use of a row, whose arguments have the right count."""

    def __init__(self, index: int, args: tuple[object, ...], has_keywords: bool) -> None:
        self.index = index
        self.row: Row = _table.ROWS[index]
        self.args = args if self.row.params else ()  # pyACL does not look at them
        name, params = self.row.name, list(self.row.params.values())
        if has_keywords:
            raise TypeError(f"{name} takes no keyword arguments; call it as {self.row.signature}")
        given = len(self.args)
        if given != len(params) and name == "acl.util.start_thread":  # it leaves the message to CPython
            raise TypeError(f"function takes exactly {len(params)} arguments ({given} given)")
        if given != len(params) and not (given == len(params) - 1 and "Optional" in params[-1].flags):
            raise self.parse_error(f"got {given} argument{'s' * (given != 1)}, but the call is {self.row.signature}")

    def parse_error(self, detail: str) -> TypeError:
        return TypeError(f"{self.row.name} args parse failed: {detail}")

    def wrong_type(self, name: str, wanted: str, arg: object) -> TypeError:
        return self.parse_error(f"{name} must be {wanted}, not {type_name(arg)}")

    def wrong_value(self, name: str, wanted: str, arg: object) -> ValueError:
        """Is wrong_type for the places where pyACL raises ValueError."""
        return ValueError(f"{self.row.name}: {name} must be {wanted}, not {type_name(arg)}")

    def failure(self, cause: object) -> ValueError:
        """Returns the exception of a row that has no return code."""
        return ValueError(f"{self.row.name}: {cause}{self.remark()}")

    def finish(self, code: int = 0, cause: str = "") -> int:
        return _native.finish_own(self.index, code, cause + self.remark())

    def remark(self) -> str:
        """Names, as they were typed, the arguments that the runtime sees as other numbers."""
        notes = [
            f"{name} is {abbreviate(arg)}"
            for (name, kind), arg in zip(self.row.params.items(), self.args, strict=False)
            if kind.kind in _WIDE and kind.kind != "int64" and isinstance(arg, int) and not 0 <= arg < _WORD // 2
        ]
        return f"; {' and '.join(notes)}, which pyACL takes modulo 2**64" if notes else ""

    def values(self) -> list[object]:
        values = [
            self.value(name, kind, arg) for (name, kind), arg in zip(self.row.params.items(), self.args, strict=False)
        ]
        return values + [None] * (len(self.row.params) - len(values))

    def value(self, name: str, kind: Type, arg: Any) -> object:
        """Returns an argument in the form that the extension's to_value takes."""
        if "OrText" in kind.flags and isinstance(arg, str):
            return self.value(name, Type("text", {}), arg)
        match kind.kind:
            case "float":
                if (number := real(arg)) is None:
                    raise self.wrong_type(name, "a number", arg)
                return number
            case "text" if "Buffer" in kind.flags:
                if (data := contiguous_bytes(arg)) is None:
                    raise self.wrong_type(name, "bytes or a contiguous array", arg)
                return data
            case "text":
                if not isinstance(arg, str):
                    raise self.wrong_type(name, "a str", arg)
                return str.encode(arg, "utf-8", "surrogateescape")
            case "list":
                if arg is None and "Nullable" in kind.flags:
                    return None
                if not isinstance(arg, list):
                    raise (self.wrong_type if "Parsed" in kind.flags else self.wrong_value)(name, "a list", arg)
                return [self.value(f"{name}[{i}]", kind.parts[""], item) for i, item in enumerate(arg)]
            case "record":
                if not isinstance(arg, dict):
                    raise self.wrong_type(name, "a dict", arg)
                present = ((key, part) for key, part in kind.parts.items() if arg.get(key) is not None)
                return {key.encode(): self.value(f'{name}["{key}"]', part, arg[key]) for key, part in present}
            case "callback":
                if arg is None and "Optional" in kind.flags:
                    return None
                if not callable(arg):
                    raise self.wrong_type(name, "callable", arg)
                return (arg,)
            case "object":
                return (arg,)
        return self.integer(name, kind.kind, arg)

    def integer(self, name: str, kind: str, arg: Any) -> int:
        takes_index = kind in _NARROW or not self.row.name.startswith("acl.")
        if not isinstance(arg, int) and not (takes_index and is_index(arg)):
            raise self.parse_error(f"{name} must be an int, not {type_name(arg)}{_advice(name, kind, arg)}")
        number: int = int.__index__(arg) if isinstance(arg, int) else arg.__index__()
        if kind not in _NARROW:
            return number % _WORD
        least, beyond, sign = _NARROW[kind]
        if not least <= number < beyond:
            raise self.parse_error(f"{name} is {abbreviate(number)}, which does not fit {sign} 32-bit integer")
        return number


def _advice(name: str, kind: str, arg: object) -> str:
    """Recognises the usual reasons why an argument is not an int."""
    if type(arg) is float:
        return "; `/` always gives a float, so divide with `//`"
    if type(arg) is tuple and len(arg) == 2:
        return f"; unpack the pair that a call returns, as in `{name}, ret = ...`"
    if arg is None and kind in ("address", "handle"):
        return "; null is 0"
    if kind == "address" and isinstance(arg, bytes):
        return "; take its address with acl.util.bytes_to_ptr"
    if kind == "address" and (isinstance(arg, bytearray | memoryview) or is_array(arg)):
        return "; take an array's address with acl.util.numpy_to_ptr"
    return "; convert it with int()" if is_index(arg) else ""


def convert(index: int, args: tuple[object, ...], has_keywords: bool) -> list[object]:
    call = Call(index, args, has_keywords)
    values = call.values()
    return [call.remark().encode(), *values]


def run_own(index: int, args: tuple[object, ...], has_keywords: bool) -> object:
    call = Call(index, args, has_keywords)
    return OWN[call.row.name](call, *(value[0] if isinstance(value, tuple) else value for value in call.values()))


def restore_signs(index: int, results: tuple[object, ...]) -> tuple[object, ...]:
    """Mends the negative numbers in lists and dicts, which the extension takes for unsigned."""
    kinds = _table.ROWS[index].results
    return (*map(_signed, kinds, results), *results[len(kinds) :])


def _signed(kind: Type, value: object) -> object:
    if isinstance(value, list):
        return [_signed(kind.parts[""], item) for item in value]
    if isinstance(value, dict):
        return {key: _signed(kind.parts[key], item) for key, item in value.items()}
    if isinstance(value, int) and kind.kind in ("int32", "int64") and value >= _WORD // 2:
        return value - _WORD
    return value
