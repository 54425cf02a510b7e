"""Answers get_run_mode before the library has started.

The vendor's AclLite asks as it is imported. A process that has started the library
cannot fork workers that use it, so that one question must start nothing.
"""

import os

_MODES = {"device": 0, "host": 1}


def early_run_mode() -> tuple[int, int] | None:
    """Returns the call's results, or None if the library must judge the options."""
    options = os.environ.get("ACLSH_OPTIONS", "")
    if "get_run_mode" in options or "GetRunMode" in options:  # the call is to fail
        return None
    mode = "host"
    if "run-mode" in options:
        import shlex

        try:
            words = shlex.split(options)
        except ValueError:
            return None
        for word, following in zip(words, [*words[1:], ""], strict=True):
            flag, has_value, value = word.partition("=")
            if flag in ("--run-mode", "-run-mode"):
                mode = value if has_value else following
    return (_MODES[mode], 0) if mode in _MODES else None
