"""Runs one-line cases in one scope, and prints each beside its result or its exception."""


def run(scope, cases):
    """A line is an expression, after any statements that end in "; "."""
    for line in filter(None, cases.splitlines()):
        statements, _, expression = line.rpartition("; ")
        try:
            exec(statements, scope)
            outcome = repr(eval(expression, scope))
        except Exception as e:
            outcome = f"{type(e).__name__}: {e}"
        print(line, "=>", outcome)
