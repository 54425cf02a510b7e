"""Dates and times, on the runtime's clock. Local time is UTC."""

import time as _time

import _calendar
from _aclsh import missing, unsupported
from datetime._span import DAY, SECOND, _Value, span, timedelta, timezone, type_name, tzinfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MINYEAR, MAXYEAR, UTC = 1, 9999, timezone.utc
_EPOCH_ORDINAL = 719163


def _check(name: str, value: int, low: int, high: int) -> int:
    if low <= (value := range(value).stop) <= high:
        return value
    complaints = {"year": f"year {value} is out of range", "day": "day is out of range for month"}
    raise ValueError(complaints.get(name, f"{name} must be in {low}..{high}"))


def _part(index: int) -> property:
    return property(lambda self: self._parts[index])


class date(_Value):
    _names = "year", "month", "day"
    year, month, day = map(_part, range(3))

    def __init__(self, year: int, month: int, day: int) -> None:
        year, month = _check("year", year, MINYEAR, MAXYEAR), _check("month", month, 1, 12)
        before = _calendar._day_number(year, month, 0)
        day = _check("day", day, 1, _calendar._day_number(year, month + 1, 0) - before)
        self._parts: tuple = year, month, day
        self._micros = (before + day) * DAY  # since 1970, by the wall clock

    @classmethod
    def _at(cls, micros: int, zone: timezone | None = None) -> date:
        parts = *_calendar.gmtime(micros // SECOND)[:6], micros % SECOND, zone
        return cls(*parts[:len(cls._names)])

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: timezone | None = None) -> date:
        offset = tz._offset._micros if tz else 0
        return cls._at(timedelta(seconds=timestamp)._micros + offset, tz)

    @classmethod
    def today(cls) -> date:
        return cls.fromtimestamp(_time.time())

    @classmethod
    def fromordinal(cls, ordinal: int) -> date:
        return cls._at((ordinal - _EPOCH_ORDINAL) * DAY)

    @classmethod
    def fromisoformat(cls, date_string: str) -> date:
        from datetime._parse import read_iso
        return cls(*read_iso(date_string, len(cls._names)))

    def toordinal(self) -> int:
        return self._micros // DAY + _EPOCH_ORDINAL

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def timetuple(self) -> _time.struct_time:
        return _calendar.struct_time((*_calendar.gmtime(self._micros // SECOND)[:8], -1))

    def replace(self, *args: Any, **changes: Any) -> date:
        return type(self)(**dict(zip(self._names, args + self._parts[len(args):])) | changes)

    def isoformat(self) -> str:
        return "%04d-%02d-%02d" % self._parts[:3]

    def ctime(self) -> str:
        return self.strftime("%c")

    def strftime(self, format: str) -> str:
        zone, pieces = getattr(self, "tzinfo", None), format.split("%%")
        own = {"%f": f"{self._micros % SECOND:06}", "%z": zone._spell("") if zone else "", "%Z": str(zone or "")}
        for code, text in own.items():
            pieces = [piece.replace(code, text.replace("%", "%%")) for piece in pieces]
        return _calendar.strftime("%%".join(pieces), self.timetuple())

    def __format__(self, format: str) -> str:
        return self.strftime(format) if format else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(self)}{self._parts}"

    def __getattr__(self, name: str) -> Any:
        if name in ("fold", "isocalendar", "time", "timetz", "utctimetuple"):
            missing(f"aclsh's dates have no attribute '{name}'")
        raise AttributeError(f"'{type_name(self)}' object has no attribute '{name}'")

    def _key(self, other: object) -> int | None:
        return self._micros if isinstance(other, date) and not isinstance(other, datetime) else None

    def _refuse(self, other: object, verb: str = "compare") -> None:
        if isinstance(self, datetime) and isinstance(other, datetime):
            raise TypeError(f"can't {verb} offset-naive and offset-aware datetimes")
        if isinstance(other, date) and verb == "compare":
            raise TypeError("can't compare datetime.datetime to datetime.date")

    def __add__(self, other: timedelta) -> date:
        if not isinstance(other, timedelta):
            return NotImplemented
        try:
            return self._at(self._micros + other._micros, getattr(self, "tzinfo", None))
        except ValueError:
            raise OverflowError("date value out of range") from None

    __radd__ = __add__

    def __sub__(self, other: date | timedelta) -> date | timedelta:
        if isinstance(other, timedelta):
            return self + -(other if isinstance(self, datetime) else timedelta(other.days))
        if self._key(other) is None:
            return self._refuse(other, "subtract") or NotImplemented
        return span(self._key(other) - other._key(self))


class datetime(date):
    _names = *date._names, "hour", "minute", "second", "microsecond", "tzinfo"
    hour, minute, second, microsecond, tzinfo = map(_part, range(3, 8))

    def __init__(self, year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0,
                 microsecond: int = 0, tzinfo: timezone | None = None) -> None:
        super().__init__(year, month, day)
        if tzinfo is not None and not isinstance(tzinfo, timezone):
            raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{type(tzinfo).__name__}'")
        self._parts += (_check("hour", hour, 0, 23), _check("minute", minute, 0, 59), _check("second", second, 0, 59),
                        _check("microsecond", microsecond, 0, SECOND - 1), tzinfo)
        self._micros += ((self.hour * 60 + self.minute) * 60 + self.second) * SECOND + self.microsecond

    @classmethod
    def now(cls, tz: timezone | None = None) -> datetime:
        return cls.fromtimestamp(_time.time(), tz)

    @classmethod
    def utcnow(cls) -> datetime:
        return cls.now()

    @classmethod
    def utcfromtimestamp(cls, timestamp: float) -> datetime:
        return cls.fromtimestamp(timestamp)

    @classmethod
    def strptime(cls, date_string: str, format: str, /) -> datetime:
        from datetime._parse import read_format
        return cls(*read_format(date_string, format))

    @classmethod
    def combine(cls, *args: Any, **kwargs: Any) -> datetime:
        unsupported("datetime.combine")

    def _key(self, other: object) -> int | None:
        alike = isinstance(other, datetime) and (self.tzinfo is None) == (other.tzinfo is None)
        return self._micros - (self.tzinfo._offset._micros if self.tzinfo else 0) if alike else None

    def date(self) -> date:
        return date(*self._parts[:3])

    def timestamp(self) -> float:
        return self._key(self) / SECOND

    def utcoffset(self) -> timedelta | None:
        return self.tzinfo and self.tzinfo._offset

    def tzname(self) -> str | None:
        return self.tzinfo and str(self.tzinfo)

    def dst(self) -> None:
        return None

    def astimezone(self, tz: timezone | None = None) -> datetime:
        tz = tz or timezone(span(0), "UTC")
        return self._at(self._key(self) + tz._offset._micros, tz)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        widths = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
        if (width := (15 if self.microsecond else 8) if timespec == "auto" else widths.get(timespec)) is None:
            raise ValueError("Unknown timespec value")
        clock = "%02d:%02d:%02d.%06d" % self._parts[3:7]
        return super().isoformat() + sep + clock[:width] + (self.tzinfo._spell(":") if self.tzinfo else "")

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        shown = [str(n) for n in self._parts[:7 if self.microsecond else 6 if self.second else 5]]
        return f"{type_name(self)}({', '.join(shown + [f'tzinfo={self.tzinfo!r}'] * bool(self.tzinfo))})"


date.min, date.max, date.resolution = date(MINYEAR, 1, 1), date(MAXYEAR, 12, 31), span(DAY)
datetime.min, datetime.max, datetime.resolution = datetime(MINYEAR, 1, 1), datetime(MAXYEAR, 12, 31, 23, 59, 59, SECOND - 1), span(1)
