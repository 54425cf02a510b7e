"""Lengths of time, and fixed offsets from UTC."""

from _aclsh import unsupported

__name__ = "datetime"  # where its classes say they come from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

SECOND = 10**6  # everything is counted in microseconds
DAY = 86400 * SECOND


def nearest(n: int, d: int) -> int:
    """Returns n / d, rounded to even."""
    quotient, rest = divmod(n, d)
    return quotient + (2 * abs(rest) > abs(d) - quotient % 2)


def type_name(value: object) -> str:
    return "datetime." * (type(value).__module__ == "datetime") + type(value).__name__


class _Value:
    """Something that never changes, and compares as its _key does."""

    def _key(self, other: object) -> int | None:
        """Returns the number by which to compare self with other, or None if they are of different kinds."""
        raise NotImplementedError

    def _comparison(test: Callable[[int, int], bool]) -> Callable:
        def compare(self: _Value, other: object) -> bool:
            if self._key(other) is not None:
                return test(self._key(other), other._key(self))
            if test is not int.__eq__:
                self._refuse(other)
            return NotImplemented

        return compare

    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, [int.__eq__, int.__lt__, int.__le__, int.__gt__, int.__ge__])

    def _refuse(self, other: object) -> None:
        """May explain why there is no order between self and other."""

    def __hash__(self) -> int:
        return hash(self._key(self))

    def __deepcopy__(self, memo: dict | None = None) -> _Value:
        return self

    __copy__ = __deepcopy__


def _between_spans(operate: Callable[[int, int], Any]) -> Callable:
    return lambda self, other: operate(self._micros, other._micros) if isinstance(other, timedelta) else NotImplemented


def span(micros: int) -> timedelta:
    return timedelta(0, 0, micros)


class timedelta(_Value):
    def __init__(self, days: float = 0, seconds: float = 0, microseconds: float = 0, milliseconds: float = 0,
                 minutes: float = 0, hours: float = 0, weeks: float = 0) -> None:
        total, scale = 0, 1
        for name, amount, unit in (("days", days, DAY), ("seconds", seconds, SECOND), ("microseconds", microseconds, 1),
                                   ("milliseconds", milliseconds, 1000), ("minutes", minutes, 60 * SECOND),
                                   ("hours", hours, 3600 * SECOND), ("weeks", weeks, 7 * DAY)):
            if not isinstance(amount, (int, float)):
                raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
            whole = int(amount)
            n, d = ((amount - whole) * unit).as_integer_ratio()  # CPython scales the fraction as a float
            total, scale = (total + whole * unit * scale) * d + n * scale, scale * d
        self._micros = nearest(total, scale)
        if abs(self.days) > 999999999:
            raise OverflowError(f"days={self.days}; must have magnitude <= 999999999")

    days = property(lambda self: self._micros // DAY)
    seconds = property(lambda self: self._micros % DAY // SECOND)
    microseconds = property(lambda self: self._micros % SECOND)

    def total_seconds(self) -> float:
        return self._micros / SECOND

    def _key(self, other: object) -> int | None:
        return self._micros if isinstance(other, timedelta) else None

    def __repr__(self) -> str:
        parts = [f"{name}={n}" for name in ("days", "seconds", "microseconds") if (n := getattr(self, name))]
        return f"{type_name(self)}({', '.join(parts) or 0})"

    def __str__(self) -> str:
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"

    __add__ = _between_spans(lambda a, b: span(a + b))
    __sub__ = _between_spans(lambda a, b: span(a - b))
    __mod__ = _between_spans(lambda a, b: span(a % b))
    __divmod__ = _between_spans(lambda a, b: (a // b, span(a % b)))

    def __bool__(self) -> bool:
        return self._micros != 0

    def __pos__(self) -> timedelta:
        return self

    def __neg__(self) -> timedelta:
        return span(-self._micros)

    def __abs__(self) -> timedelta:
        return span(abs(self._micros))

    def __mul__(self, factor: float) -> timedelta:
        if not isinstance(factor, (int, float)):
            return NotImplemented
        n, d = factor.as_integer_ratio()
        return span(nearest(self._micros * n, d))

    __rmul__ = __mul__

    def __truediv__(self, other: timedelta | float) -> timedelta | float:
        if not isinstance(other, (int, float)):
            return self._micros / other._micros if isinstance(other, timedelta) else NotImplemented
        n, d = other.as_integer_ratio()
        return span(nearest(self._micros * d, n))

    def __floordiv__(self, other: timedelta | int) -> timedelta | int:
        if isinstance(other, int):
            return span(self._micros // other)
        return self._micros // other._micros if isinstance(other, timedelta) else NotImplemented


timedelta.min, timedelta.max, timedelta.resolution = span(-999999999 * DAY), span(10**9 * DAY - 1), span(1)


class tzinfo:
    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            unsupported("time zones other than datetime.timezone")


class timezone(tzinfo, _Value):
    def __init__(self, offset: timedelta, name: str | None = None) -> None:
        if not isinstance(offset, timedelta):
            raise TypeError(f"timezone() argument 1 must be datetime.timedelta, not {type(offset).__name__}")
        if abs(offset._micros) >= DAY:
            raise ValueError("offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), "
                             f"not {offset!r}.")
        if offset._micros % (60 * SECOND):
            unsupported("a time zone that is not a whole number of minutes from UTC")
        self._offset, self._name = offset, name

    def _key(self, other: object) -> int | None:
        return self._offset._micros if isinstance(other, timezone) else None

    def _spell(self, separator: str) -> str:
        hours, minutes = divmod(abs(self._offset).seconds // 60, 60)
        return f"{'-' if self._offset.days else '+'}{hours:02}{separator}{minutes:02}"

    def utcoffset(self, dt: object) -> timedelta:
        return self._offset

    def tzname(self, dt: object) -> str:
        return str(self)

    def dst(self, dt: object) -> None:
        return None

    def __str__(self) -> str:
        return self._name or "UTC" + self._spell(":") * bool(self._offset)

    def __repr__(self) -> str:
        if self._name is not None:
            return f"datetime.timezone({self._offset!r}, {self._name!r})"
        return f"datetime.timezone({self._offset!r})" if self._offset else "datetime.timezone.utc"


timezone.utc = timezone(span(0))
