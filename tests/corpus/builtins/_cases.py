"""Runs one-line cases and prints each beside its result or its exception."""


def run(cases, **names):
    """A line is an expression, after any statements that end in "; "."""
    for line in cases.splitlines():
        if not line:
            continue
        statements, _, expression = line.rpartition("; ")
        scope = dict(names)
        try:
            exec(statements, scope)
            outcome = repr(eval(expression, scope))
        except Exception as e:
            outcome = f"{type(e).__name__}: {e}"
        print(line, "=>", outcome)
