"""Runs lines one by one, and prints each with its value or its error."""
import numpy as np


def show(lines):
    names = {"np": np}
    for line in lines.strip().split("\n"):
        print(">>>", line)
        *statements, last = line.split("; ")
        try:
            for statement in statements:
                exec(statement, names)
            value = eval(last, names)
        except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            # numpy raises private subclasses of TypeError.
            print("TypeError" if isinstance(error, TypeError) else type(error).__name__, error)
        else:
            if value is not None:
                print(repr(value))
