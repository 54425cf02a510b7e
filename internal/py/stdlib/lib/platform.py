"""The system that scripts appear to run on. It is the same on every host, so that runs repeat."""

import sys


def system() -> str:
    return "Linux"


def machine() -> str:
    return "x86_64"


processor = machine


def python_implementation() -> str:
    return sys.implementation.name


def python_version_tuple() -> tuple[str, ...]:
    return tuple(map(str, sys.version_info[:3]))


def python_version() -> str:
    return ".".join(python_version_tuple())
