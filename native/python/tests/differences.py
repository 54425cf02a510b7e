"""The programs whose runs differ in CPython, each under the row of docs/ways-in.md that says why."""

# CPython cannot run programs whose flags or source match one of these.
CANNOT_RUN = {
    "Kernels": r"aclx\.(launch|view|copy_async)",
    "Conveniences": r"\b(read_file|write_file)\b",
    "Limits": r"--(max-steps|max-memory|timeout)",
}

# These take another course there. A * stands for any text.
RUN_OTHERWISE = {
    "Conveniences": [
        "acl/library.py None for a reserved pointer",
    ],
    "Time": [
        "cases/rules_bounded_watchdog.py",
        "docs/aclx.md The clock 1",
    ],
    "Where bytes and arrays lie": [
        "acl/memory.py registered memory has two addresses",
        "acl/vendor.py a copy runs past the registered part",
    ],
}

# In these it misses a finding. They are still run, and it must add none.
SEES_LESS = {
    "A direct access on a page that the task covers in part": [
        "acl/address.py ptr_to_numpy is a live, checked view",
    ],
    "A direct access to pageable memory under a queued task": [
        "acl/media_codec.py the encoder's size word",
    ],
    "Unwritten host memory": [
        "acl/address.py bad calls of ptr_to_numpy",
        "acl/vendor.py kind 5 still queues its write, and carries unwritten bytes",
        "cases/unwritten_aborted.py",
        "cases/unwritten_dropped_copy.py",
        "cases/unwritten_empty.py *",
        "cases/unwritten_empty_uploaded.py",
        "cases/unwritten_padding_used.py *",
        "docs/findings.md uninitialized 1",
    ],
    "A dropped object behind an address": [
        "acl/address.py temporaries",
        "acl/address.py the address of a local is returned",
    ],
}
