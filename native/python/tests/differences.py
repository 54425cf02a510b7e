"""The programs whose runs differ in CPython, each under the row of docs/ways-in.md that says why."""

# Programs whose flags or source match.
BY_PATTERN = {
    "Kernels": r"aclx\.(launch|view|copy_async)",
    "Conveniences": r"\b(read_file|write_file)\b",
    "Limits": r"--(max-steps|max-memory|timeout)",
}

BY_NAME = {}
