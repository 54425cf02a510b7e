"""Averages and spread. As in CPython, sums are exact and are rounded once, at the end."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable


class StatisticsError(ValueError):
    pass


def _sample(data: Iterable, least: int, complaint: str) -> list:
    if len(values := list(data)) < least:
        raise StatisticsError(complaint)
    return values


def _scaled(values: list[float]) -> tuple[list[int], int]:
    """Returns integers, and the power of two by which to divide them to get the values."""
    ratios = [(int(v), 1) if hasattr(v, "__index__") else float(v).as_integer_ratio() for v in values]
    scale = max([d for _, d in ratios])
    return [n * (scale // d) for n, d in ratios], scale


def _quotient(n: int, d: int, values: list[float]) -> float:
    """Returns n / d in the type of the values, if that can hold it."""
    kind = next((type(v) for v in values if not isinstance(v, int)), int)
    return n / d if kind is int and n % d else n // d if kind is int else kind(n / d)


def mean(data: Iterable[float]) -> float:
    values = _sample(data, 1, "mean requires at least one data point")
    if wild := [v for v in values if isinstance(v, float) and not math.isfinite(v)]:
        return sum(wild)
    whole, scale = _scaled(values)
    return _quotient(sum(whole), scale * len(values), values)


def fmean(data: Iterable[float], weights: Iterable[float] | None = None) -> float:
    values = _sample(data, 1, "fmean requires at least one data point")
    if weights is None:
        return math.fsum(values) / len(values)
    if len(weights := list(weights)) != len(values):
        raise StatisticsError("values and weights must be the same length")
    if not (total := math.fsum(weights)):
        raise StatisticsError("sum of weights must be non-zero")
    return math.fsum([v * w for v, w in zip(values, weights)]) / total


def geometric_mean(data: Iterable[float]) -> float:
    try:
        return math.exp(fmean(map(math.log, data)))
    except ValueError:
        raise StatisticsError("geometric mean requires a non-empty dataset containing positive numbers") from None


def _middle(data: Iterable) -> list:
    values = sorted(_sample(data, 1, "no median for empty data"))
    return values[(len(values) - 1) // 2:len(values) // 2 + 1]


def median(data: Iterable[float]) -> float:
    low, *high = _middle(data)
    return (low + high[0]) / 2 if high else low


def median_low(data: Iterable) -> Any:
    return _middle(data)[0]


def median_high(data: Iterable) -> Any:
    return _middle(data)[-1]


def multimode(data: Iterable) -> list:
    from collections import Counter
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value, n in counts.items() if n == most]


def mode(data: Iterable) -> Any:
    return _sample(multimode(data), 1, "no mode for empty data")[0]


def quantiles(data: Iterable[float], *, n: int = 4, method: str = "exclusive") -> list[float]:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(_sample(data, 2, "must have at least two data points"))
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for i in range(1, n):
        position = i * (len(values) - 1) if method == "inclusive" else i * (len(values) + 1) - n  # in nths of an index
        at = min(max(position // n, 0), len(values) - 2)
        beyond = position - at * n
        cuts.append((values[at] * (n - beyond) + values[at + 1] * beyond) / n)
    return cuts


def _spread(name: str, data: Iterable[float], centre: float | None, lost: int) -> tuple[int, int, list[float]]:
    """Returns the variance as a numerator and a denominator, and the values."""
    values = _sample(data, 1 + lost, f"{name} requires at least {'two data points' if lost else 'one data point'}")
    count = len(values)
    if centre is not None:
        values = [(v - centre) * (v - centre) for v in values]
        squares, scale = _scaled(values)
        return sum(squares), scale * (count - lost), values
    whole, scale = _scaled(values)
    return count * sum([v * v for v in whole]) - sum(whole) ** 2, scale * scale * count * (count - lost), values


def _root(n: int, d: int, values: list[float]) -> float:
    shift = max(d.bit_length() - n.bit_length(), 0) + 64
    root = math.isqrt((n << 2 * shift) // d)
    inexact = root * root * d != n << 2 * shift  # one more bit settles the rounding
    return (2 * root + inexact) / (2 << shift)


def variance(data: Iterable[float], xbar: float | None = None) -> float:
    return _quotient(*_spread("variance", data, xbar, 1))


def pvariance(data: Iterable[float], mu: float | None = None) -> float:
    return _quotient(*_spread("pvariance", data, mu, 0))


def stdev(data: Iterable[float], xbar: float | None = None) -> float:
    return _root(*_spread("stdev", data, xbar, 1))


def pstdev(data: Iterable[float], mu: float | None = None) -> float:
    return _root(*_spread("pstdev", data, mu, 0))
