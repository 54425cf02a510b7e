import math

from _cases import run

run(r'''
pi, e, tau, inf, nan, sqrt(2), exp(1), log(10), log(8, 2), log2(10), log10(1000), log(10**400), pow(2, 0.5), exp2(0.5)
sin(1), cos(pi), tan(pi / 4), asin(1), acos(0.3), atan(2), atan2(-1, -1), sinh(1), cosh(1), tanh(0.5), expm1(1e-9), log1p(1e-9)
floor(-1.5), ceil(1.1), trunc(-1.9), floor(True), ceil(1e20), fabs(-2), fmod(-7, 3), remainder(7, 2), copysign(1, -0.0), modf(-1.25)
frexp(8), ldexp(1, 10), degrees(pi), radians(90), hypot(3, 4), hypot(1, 2, 3), dist((0, 0), (1, 1)), ulp(1), nextafter(1, 2), gamma(5), erf(1)
isnan(nan), isinf(-inf), isfinite(1), isclose(0.1 + 0.2, 0.3), isclose(0, 1e-9), isclose(0, 1e-9, abs_tol=1e-8), isclose(inf, inf)
fsum([0.1] * 10), fsum([1e100, 1, -1e100]), prod([2, 3, 4]), prod([], start=1.5)
factorial(20), comb(50, 25), comb(3, 5), perm(5, 2), perm(4), gcd(12, -18, 8), gcd(), lcm(4, 6), lcm(0, 3), isqrt(10**41)
sqrt(-1)
log(0)
log(2, 1)
acos(2)
sin(inf)
pow(0, -1)
pow(-1, 0.5)
exp(1000)
floor(nan)
ceil("a")
sqrt("a")
factorial(-1)
factorial(1.0)
gcd(1.5, 2)
fsum([inf, -inf])
''', **vars(math))
