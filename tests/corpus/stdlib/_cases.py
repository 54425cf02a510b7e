"""Borrows the runner of one-line cases from the corpus of built-ins."""

with open("../builtins/_cases.py") as source:
    exec(source.read())
