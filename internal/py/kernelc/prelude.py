"""The operators and built-in functions of kernels that take several instructions.

The compiler expands each in place, like any helper, and folds what it can. Here
c_NAME is C's function with no error check, is_float tests a number's type, and
index demands an int.
"""

# Operators


def int_div(a: int, b: int) -> float:
    x, y = float(a), float(b)
    if int(x) != a or int(y) != b:
        raise OverflowError("these ints are too large to divide exactly; convert one with float()")
    return x / y


def int_pow(base: int, exponent: int) -> int | float:
    if exponent < 0:
        return float_pow(float(base), float(exponent))
    result = 1
    while True:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if not exponent:
            return result
        base *= base


def float_mod(a: float, b: float) -> float:
    if b == 0:
        raise ZeroDivisionError("float division or modulo by zero")
    rest = c_fmod(a, b)
    if rest == 0:
        return c_copysign(0, b)
    return rest + b if (rest < 0) != (b < 0) else rest


def float_floordiv(a: float, b: float) -> float:
    rest = c_fmod(a, b)
    quotient = (a - rest) / b
    if rest != 0 and (rest < 0) != (b < 0):
        quotient -= 1
    if quotient == 0:
        return c_copysign(0, a / b)
    whole = c_floor(quotient)
    return whole + 1 if quotient - whole > 0.5 else whole


def float_pow(a: float, b: float) -> float:
    result = a * a if b == 2 else c_pow(a, b)
    if result - result != 0 and math_isfinite(a) and math_isfinite(b):
        if a == 0:
            raise ZeroDivisionError("0.0 cannot be raised to a negative power")
        if result != result:
            raise ValueError("a fractional power of a negative number is complex")
        raise OverflowError("the power is too large for a float")
    return result


def range_turns(start: int, stop: int, step: int) -> int:
    if step == 0:
        raise ValueError("range() arg 3 must not be zero")
    return -((start - stop) // step)


# Built-in functions


def abs_(x: float, /) -> float:
    if is_float(x):
        return c_fabs(x)
    return -x if x < 0 else x


def bool_(x: float = False, /) -> bool:
    return x != 0


def min_(a: float, b: float) -> float:
    return b if b < a else a


def max_(a: float, b: float) -> float:
    return b if b > a else a


def divmod_(a: float, b: float, /) -> tuple[float, float]:
    return a // b, a % b


def pow_(base: float, exp: float) -> float:
    return base**exp


def round_(number: float) -> int:
    return int(c_rint(number)) if is_float(number) else int(number)


# The math module. A function that is missing here is C's, passed through checked.


def checked(result: float, x: float, y: float, overflows: bool) -> float:
    if result - result != 0:
        if result != result:
            if x == x and y == y:
                raise ValueError("math domain error")
        elif math_isfinite(x) and math_isfinite(y):
            if overflows:
                raise OverflowError("math range error")
            raise ValueError("math domain error")
    return result


def math_sqrt(x: float, /) -> float:
    if x < 0:
        raise ValueError("math domain error")
    return c_sqrt(x)


def math_log(x: float, base: float | None = None, /) -> float:
    if x <= 0 or base is not None and base <= 0:
        raise ValueError("math domain error")
    return c_log(x) if base is None else c_log(x) / c_log(base)


def math_pow(x: float, y: float, /) -> float:
    return checked(c_pow(x, y), x, y, x != 0)


def math_exp2(x: float, /) -> float:
    return math_pow(2, x)


def math_floor(x: float, /) -> int:
    return int(c_floor(x)) if is_float(x) else int(x)


def math_ceil(x: float, /) -> int:
    return int(c_ceil(x)) if is_float(x) else int(x)


def math_trunc(x: float, /) -> int:
    return int(x)


def math_modf(x: float, /) -> tuple[float, float]:
    whole = c_copysign(c_floor(c_fabs(x)), x)
    return c_copysign(0 if math_isinf(x) else x - whole, x), whole


def math_isnan(x: float, /) -> bool:
    return x != x


def math_isinf(x: float, /) -> bool:
    return c_fabs(x) == 1e999


def math_isfinite(x: float, /) -> bool:
    return c_fabs(x) < 1e999


def math_isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    a, b = float(a), float(b)
    if a == b or math_isinf(a) or math_isinf(b):
        return a == b
    gap = c_fabs(a - b)
    return gap <= c_fabs(rel_tol * a) or gap <= c_fabs(rel_tol * b) or gap <= abs_tol


def math_degrees(x: float, /) -> float:
    return x * (180 / 3.141592653589793)


def math_radians(x: float, /) -> float:
    return x * (3.141592653589793 / 180)


def math_gcd(a: int, b: int, /) -> int:
    a, b = index(a), index(b)
    while b:
        a, b = b, a % b
    return abs_(a)


def math_lcm(a: int, b: int, /) -> int:
    divisor = math_gcd(a, b)
    return abs_(index(a) // divisor * index(b)) if divisor else 0


def math_isqrt(n: int, /) -> int:
    if index(n) < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = int(c_sqrt(n))  # at most one too large
    return root - 1 if root * root > n else root


def math_factorial(n: int, /) -> int:
    if index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    result = 1
    for k in range(n):
        result *= k + 1
    return result
