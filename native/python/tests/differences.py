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
    "A dropped object behind an address": [
        "cases/del_registered_array.py *",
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

# These have a mistake that it misses, or may. They are still run, and it must add no other kind of finding.
SEES_LESS = {
    "Order between host threads": [
        "cases/thread_callback_does_not_block.py *",
        "cases/thread_callback_hides_race.py *",
        "cases/thread_callback_reads_late.py",
        "cases/thread_callback_result_read_early.py *",
        "cases/thread_callbacks_on_two_streams.py *",
        "cases/thread_copies_into_one_block.py *",
        "cases/thread_early_handover.py *",
        "cases/thread_frees_unheard.py",
        "cases/thread_joins_one_of_two.py",
        "cases/thread_lock_ends_early.py",
        "cases/thread_returns_block_early.py *",
        "cases/thread_wrong_future.py *",
    ],
    "A direct access on a page that the task covers in part": [
        "acl/address.py ptr_to_numpy is a live, checked view",
    ],
    "A direct access to pageable memory under a queued task": [
        "acl/media_codec.py the encoder's size word",
    ],
    "Bounds and layout of pageable memory": [
        "cases/rules_crop_copied_whole.py",
    ],
    "Unwritten host memory": [
        "acl/address.py bad calls of ptr_to_numpy",
        "acl/vendor.py kind 5 still queues its write, and carries unwritten bytes",
        "cases/thread_callback_fills_half.py",
        "cases/unwritten_aborted.py",
        "cases/unwritten_dropped_copy.py",
        "cases/unwritten_empty.py *",
        "cases/unwritten_empty_uploaded.py",
        "cases/unwritten_padding_moved.py *",
        "cases/unwritten_padding_used.py *",
        "cases/unwritten_unpacked.py *",
        "docs/findings.md uninitialized 1",
    ],
    "A dropped object behind an address": [
        "acl/address.py temporaries",
        "acl/address.py the address of a local is returned",
    ],
}
