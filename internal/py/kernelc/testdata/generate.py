"""Prints random kernels, each followed by what CPython makes of it.

    python3 generate.py SEED COUNT > kernels.py

A kernel is run for each pair of INTS and FLOATS, and its line of results holds
the float that it stored or the name of its exception. A result is marked with ?
if an int grew beyond what a kernel promises to handle, so that it may fault.
"""

import ast
import math
import random
import sys
from types import SimpleNamespace

INTS = [0, 1, -7, 12, 2**53 + 1, -(2**62)]
FLOATS = [-0.0, 2.5, -3.0, 2.0**53, math.inf, math.nan]
LITERALS = "0 1 2 3 -1 -5 8 255 2654435761 0.0 0.5 -2.0 3.0 True".split()
VARIABLES = ["a", "b", "n", "x"]
CALLS = "abs int float bool round math.floor math.ceil math.trunc math.sqrt math.isnan math.isinf math.fabs half".split()
PAIR_CALLS = "min max math.fmod math.copysign math.isclose pick".split()
HELPERS = """\
def half(v):
    if v > 2:
        return v / 2
    return v // 2

def pick(p, q):
    for _ in range(2):
        if p < q:
            return p
        p, q = q, p + 1
    return q
"""


def integer(depth: int) -> str:
    if depth == 0 or random.random() < 0.3:
        return random.choice(["n", "n", f"int({random.choice(VARIABLES)})", *LITERALS[:9]])
    a, b = integer(depth - 1), integer(depth - 1)
    op = random.choice("+ - * // % & | ^".split())
    return random.choice([
        f"({a} {op} {b})", f"({a} {op} {b})", f"({a} << {b} % 70)", f"({a} >> {b})", f"(~{a})",
        f"({a} * {b} & 0xFFFFFFFF)", f"({a} * 0x9E3779B97F4A7C15 % 1024)", f"math.gcd({a}, {b})", f"math.isqrt({a})",
    ])


def expression(depth: int) -> str:
    if depth == 0 or random.random() < 0.15:
        return random.choice(VARIABLES * 4 + LITERALS)
    a, b, c = (expression(depth - 1) for _ in range(3))
    op, relation = random.choice("+ - * / // %".split()), random.choice("< <= == != > >=".split())
    return random.choice([
        f"({a} {op} {b})", f"({a} {op} {b})", f"({a} {op} {b})", f"({a} {relation} {b})", f"({a} {relation} {b} < {c})",
        f"({a} if {b} else {c})", f"({a} and {b})", f"({a} or {b})", f"(not {a})", f"(-{a})", f"({a}) ** {random.choice('012')}",
        "2 ** (n % 5 - 2)", f"{random.choice(CALLS)}({a})", f"{random.choice(PAIR_CALLS)}({a}, {b})",
        f"divmod({a}, {b})[1]", f"({a} in ({b}, 1))" if a in LITERALS else a, f"({random.choice('ab')} := {a})", integer(depth),
    ])


def block(depth: int, in_loop: bool) -> list[str]:
    return ["    " + line for _ in range(random.randint(1, 3)) for line in statement(depth, in_loop)]


def statement(depth: int, in_loop: bool) -> list[str]:
    target, e = random.choice("ab"), expression(2)
    choice = random.randrange(10 if depth else 5)
    if choice == 0:
        return [f"a, b = {random.choice(['b', e])}, a"]
    if choice == 1 and in_loop:
        return [f"if {e}: {random.choice(['break', 'continue'])}"]
    if choice < 5:
        return [f"{target} {random.choice(['=', '=', '+=', '-=', '*='])} {e}"]
    otherwise = ["else:", *block(depth - 1, in_loop)] if random.random() < 0.4 else []
    if choice < 7:
        return [f"if {e}:", *block(depth - 1, in_loop), *otherwise]
    if choice == 7:
        return [f"w{depth} = 0", f"while (w{depth} := w{depth} + 1) < 4 and {e}:", *block(depth - 1, True), *otherwise]
    bounds = random.choice(["3", "n % 4", "1, n % 5", "n % 7, -2, -3", "0, 3, n"])
    return [f"for {random.choice('abj')} in range({bounds}):", *block(depth - 1, True), *otherwise]


class Skip(Exception):
    """The kernel depends on the sign of a NaN, or makes huge ints."""


class Watch(ast.NodeTransformer):
    """Passes the result of every operator, call and name through note."""

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        node = self.generic_visit(node)
        if isinstance(node, ast.AugAssign):
            return [node, ast.Expr(self.visit(ast.Name(node.target.id, ast.Load())))]
        if isinstance(node, ast.BinOp | ast.Call) or isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            return ast.Call(ast.Name("note", ast.Load()), [node], [])
        return node


def results(source: str) -> str:
    large = False

    def note(value: object) -> object:
        nonlocal large
        large = large or isinstance(value, int) and abs(value) > 2**53
        if isinstance(value, int) and value.bit_length() > 4096:
            raise Skip
        return value

    def copysign(x: float, y: float) -> float:
        if math.isnan(y):
            raise Skip
        return math.copysign(x, y)

    scope = {"math": SimpleNamespace(**vars(math) | {"copysign": copysign}), "note": note}
    exec(compile(ast.fix_missing_locations(Watch().visit(ast.parse(HELPERS + source))), "", "exec"), scope)
    found = []
    for n in INTS:
        for x in FLOATS:
            large, out = False, [0.0]
            try:
                scope["kernel"](0, out, n, x)
                result = repr(float(out[0]))
            except (ArithmeticError, ValueError, UnboundLocalError) as error:
                result = type(error).__name__
            found.append(result + "?" * large)
    return " ".join(found)


def main() -> None:
    random.seed(int(sys.argv[1]))
    print("# Made by generate.py", *sys.argv[1:])
    print("import math\n\n" + HELPERS)
    for k in range(int(sys.argv[2])):
        start = random.choice(["a, b = 0, x", "a, b = n, 1", "a = b = 0", "a = 1.5\n    if n: b = n"])
        source = "\n".join(["def kernel(i, out, n, x):", "    " + start, *block(2, False), f"    out[i] = {expression(1)} + a", ""])
        try:
            print(source.replace("kernel", f"kernel{k}", 1) + "# gives", results(source), end="\n\n")
        except Skip:
            pass


main()
