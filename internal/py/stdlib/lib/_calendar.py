"""The calendar functions of time. Local time is UTC."""

import time
from _records import record_type
from _aclsh import make_builtins

struct_time = record_type("time", "struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")
struct_time.tm_zone = "UTC"
struct_time.tm_gmtoff = 0

_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_SHORTHANDS = {
    "c": "%a %b %e %T %Y", "D": "%m/%d/%y", "F": "%Y-%m-%d", "h": "%b", "n": "\n", "r": "%I:%M:%S %p", "R": "%H:%M",
    "t": "\t", "T": "%H:%M:%S", "x": "%D", "X": "%T", "z": "+0000", "Z": "UTC",
}


def _day_number(year: int, month: int, day: int) -> int:
    """Days since 1970. Counting years from March puts the leap day last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469


def gmtime(seconds: float | None = None) -> tuple:
    days, second = divmod(int((time.time() if seconds is None else seconds) // 1), 86400)
    year = 1971 + days * 400 // 146097
    while _day_number(year, 1, 1) > days:
        year -= 1
    month = max(m for m in range(1, 13) if _day_number(year, m, 1) <= days)
    day, year_day = days - _day_number(year, month, 0), days - _day_number(year, 1, 0)
    return struct_time((year, month, day, second // 3600, second // 60 % 60, second % 60, (days + 3) % 7, year_day, 0))


localtime = gmtime


def mktime(t: tuple) -> float:
    return float(_day_number(*t[:3]) * 86400 + t[3] * 3600 + t[4] * 60 + t[5])


def _iso_week(t: tuple) -> tuple[int, int]:
    thursday = gmtime(mktime(t) + (3 - t[6]) * 86400)
    return thursday[0], (thursday[7] + 6) // 7


def _directive(code: str, t: tuple) -> str:
    year, month, day, hour, minute, second, weekday, year_day = t[:8]
    if code in _SHORTHANDS:
        return strftime(_SHORTHANDS[code], t)
    if code in "GV":
        return f"{_iso_week(t)[code == 'V']:02}"
    two_digits = {
        "C": year // 100, "d": day, "H": hour, "I": (hour - 1) % 12 + 1, "m": month, "M": minute, "S": second,
        "U": (year_day + 6 - (weekday + 1) % 7) // 7, "W": (year_day + 6 - weekday) // 7, "y": year % 100,
    }
    if code in two_digits:
        return f"{two_digits[code]:02}"
    others = {
        "%": "%", "a": _WEEKDAYS[weekday][:3], "A": _WEEKDAYS[weekday], "b": _MONTHS[month - 1][:3],
        "B": _MONTHS[month - 1], "e": f"{day:2}", "j": f"{year_day:03}", "p": "AM" if hour < 12 else "PM",
        "s": int(mktime(t)), "u": weekday + 1, "w": (weekday + 1) % 7, "Y": year,
    }
    return str(others.get(code, "%" + code))


def strftime(format: str, t: tuple | None = None) -> str:
    if t is None:
        t = gmtime()
    elif not isinstance(t, tuple):
        raise TypeError("Tuple or struct_time argument required")
    parts = []
    while True:
        literal, percent, format = format.partition("%")
        parts.append(literal)
        if not format:
            return "".join(parts) + percent
        if format[0] == "-" and len(format) > 1:
            parts.append(_directive(format[1], t).lstrip("0 ") or "0")
            format = format[2:]
        else:
            parts.append(_directive(format[0], t))
            format = format[1:]


def strptime(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> tuple:
    from datetime import datetime

    return struct_time((*datetime.strptime(string, format).timetuple()[:8], -1))


def asctime(t: tuple | None = None) -> str:
    return strftime("%c", t)


def ctime(seconds: float | None = None) -> str:
    return asctime(gmtime(seconds))


make_builtins()
