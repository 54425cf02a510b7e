"""Reading dates from text, as the arguments of datetime."""

import re

from _aclsh import unsupported
from _calendar import _MONTHS
from datetime._span import timedelta, timezone

_ZONE = r"Z|[+-]\d\d:?[0-5]\d"
_SIXTY = r"[0-5]?\d"
_FIELDS = {"Y": r"\d{4}", "y": r"\d\d", "m": "1[0-2]|0?[1-9]", "d": r"3[01]|[12]\d|[0 ]?[1-9]", "H": r"2[0-3]|[01]?\d",
           "M": _SIXTY, "S": _SIXTY, "f": r"\d{1,6}", "z": _ZONE, "B": "|".join(_MONTHS), "b": "|".join([m[:3] for m in _MONTHS])}


def _arguments(found: dict[str, str | None]) -> tuple:
    year, month, *rest = [int(found.get(code) or default) for code, default in zip("YmdHMS", (1900, 1, 1, 0, 0, 0))]
    if "y" in found:
        year = 1969 + (int(found["y"]) - 69) % 100
    if name := found.get("b") or found.get("B"):
        month = 1 + [m[:3] for m in _MONTHS].index(name[:3].title())
    if zone := found.get("z"):
        offset = timedelta() if zone in "Zz" else timedelta(hours=int(zone[1:3]), minutes=int(zone[-2:]))
        zone = timezone(-offset if zone[0] == "-" else offset)
    return year, month, *rest, int((found.get("f") or "").ljust(6, "0")[:6]), zone


def read_iso(text: str, count: int) -> tuple:
    pattern = r"(?P<Y>\d{4})(-?)(?P<m>\d\d)\2(?P<d>\d\d)"
    if count > 3:
        pattern += rf"(.(?P<H>\d\d)((:?)(?P<M>\d\d)(\8(?P<S>\d\d)([.,](?P<f>\d+))?)?)?(?P<z>{_ZONE}|[+-]\d\d$)?)?"
    if match := re.fullmatch(pattern, text):
        found = match.groupdict()
        if len(found.get("z") or "") == 3:
            found["z"] += "00"
        return _arguments(found)[:count]
    if re.match(r"\d{4}-?W|.{11,}[+-]\d\d:?\d\d:?\d\d", text):
        unsupported("ISO dates that have a week, or seconds in their offset")
    raise ValueError(f"Invalid isoformat string: {text!r}")


def read_format(text: str, format: str) -> tuple:
    def translate(piece: re.Match) -> str:
        if not (code := piece[1]):
            return r"\s+" if piece[0].isspace() else re.escape(piece[0])
        if code != "%" and code not in _FIELDS:
            unsupported(f"%{code} in strptime")
        return "%" if code == "%" else f"(?P<{code}>{_FIELDS[code]})"

    match = re.match(re.sub(r"%(.)|\s+|.", translate, format), text, re.I)
    if not match:
        raise ValueError(f"time data {text!r} does not match format {format!r}")
    if rest := text[match.end():]:
        raise ValueError(f"unconverted data remains: {rest}")
    return _arguments(match.groupdict())
