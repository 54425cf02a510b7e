"""Random numbers. A seed gives CPython's own sequence; without one, every run is alike."""

import math
from _random import twister as _twister

_seeds = _twister(0x5EED)  # stands in for the operating system's entropy


class Random:
    def __init__(self, x: object = None) -> None:
        self.seed(x)

    def seed(self, a: object = None) -> None:
        if isinstance(a, (str, bytes, bytearray)):
            import hashlib

            data = a.encode() if isinstance(a, str) else a
            a = int.from_bytes(data + hashlib.sha512(data).digest())
        elif isinstance(a, float):
            a = hash(a) % 2**64
        elif a is None:
            a = _seeds.getrandbits(64)
        elif not isinstance(a, int):
            raise TypeError("The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")
        self._source, self.gauss_next = _twister(a), None

    def getstate(self) -> tuple:
        return 3, self._source.copy(), self.gauss_next

    def setstate(self, state: tuple) -> None:
        self._source, self.gauss_next = state[1].copy(), state[2]

    def random(self) -> float:
        return self._source.random()

    def getrandbits(self, k: int) -> int:
        return self._source.getrandbits(k)

    def randbytes(self, n: int) -> bytes:
        chunk = 1 << 16
        sizes = [chunk] * (n // chunk) + [n % chunk if n > 0 else n]
        return b"".join(self.getrandbits(8 * size).to_bytes(size, "little") for size in sizes)

    def _below(self, n: int) -> int:
        draw, bits = self._source.getrandbits, n.bit_length()
        while (x := draw(bits)) >= n:
            pass
        return x

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, step = _whole(start, "arg 1"), _whole(step, "step")
        if stop is None:
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self._below(start)
        stop = _whole(stop, "stop")
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count <= 0:
            raise ValueError("empty range for randrange()" + (f" ({start}, {stop}, {count})" if step == 1 else ""))
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: "Sequence") -> object:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: list) -> None:
        for i in range(len(x) - 1, 0, -1):
            j = self._below(i + 1)
            x[i], x[j] = x[j], x[i]

    def sample(self, population: "Sequence", k: int, *, counts: "Iterable[int] | None" = None) -> list:
        if isinstance(population, (dict, set, frozenset)) or not hasattr(population, "__getitem__"):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            population = [item for item, count in zip(population, counts, strict=True) for _ in range(count)]
        n = len(population)
        if not 0 <= k <= n:
            raise ValueError("Sample larger than population or is negative")
        # The two methods use the numbers differently, so the boundary is CPython's.
        if n > 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0):
            indices = {}
            while len(indices) < k:
                indices[self._below(n)] = None
            return [population[i] for i in indices]
        pool, chosen = list(population), []
        for _ in range(k):
            i = self._below(len(pool))
            pool[i], pool[-1] = pool[-1], pool[i]
            chosen.append(pool.pop())
        return chosen

    def choices(self, population: "Sequence", weights: "Iterable | None" = None, *, cum_weights: "Sequence | None" = None, k: int = 1) -> list:
        n = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * n)] for _ in range(k)]
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            total = 0
            cum_weights = [total := total + weight for weight in weights]
        if len(cum_weights) != n:
            raise ValueError("The number of weights does not match the population")
        if cum_weights[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        from bisect import bisect

        return [population[bisect(cum_weights, self.random() * cum_weights[-1], 0, n - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        u = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if u > peak:
            return high + (low - high) * math.sqrt((1 - u) * (1 - peak))
        return low + (high - low) * math.sqrt(u * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller method, which makes two numbers at a time."""
        z, self.gauss_next = self.gauss_next, None
        if z is None:
            angle, radius = self.random() * math.tau, math.sqrt(-2 * math.log(1 - self.random()))
            z, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + z * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            u, v = self.random(), 1 - self.random()
            z = 1.7155277699214135 * (u - 0.5) / v
            if z * z / 4 <= -math.log(v):
                return mu + z * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float) -> float:
        return -math.log(1 - self.random()) / lambd


def _whole(x: int | float, what: str) -> int:
    if x != int(x):
        raise ValueError(f"non-integer {what} for randrange()")
    return int(x)


SystemRandom = Random
_shared, _entropy = Random(), Random()
for _name in vars(Random):
    if not _name.startswith("_"):
        globals()[_name] = getattr(_shared, _name)
