"""What stands behind `import acl` and `import aclx`, and the `aclsh` command.

    pytest_plugin.py  fails the test during which an error finding arose, with _gather.py
    __main__.py       the command
    _native           the extension, from ../ext; _helpers.py is all that it calls
    _frames.py        whose code a frame is, and _source.py what its text says
    _arguments.py     checks arguments against _table.py, which is written at build time
    _util.py          acl.util, with _threads.py and _layout.py; _aclx.py and _findings.py are aclx
    _missing.py       names that do not exist, and why
    _run_mode.py      answers get_run_mode without starting the library
    _onnxruntime.py   finds that library in this environment

Importing this package loads nothing. Where the vendor's acl is in use, our library must
stay out of the process, since the two have the same name.
"""

# The pytest plugin sets this, as it shows the findings itself.
_under_pytest = False


class Stop(SystemExit):
    """Ends a run that cannot go on: it has deadlocked, reached a limit, or needs what aclsh lacks.

    It is no Exception, so a handler that was written for something else does not swallow it.
    """

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(status)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason

    def __reduce__(self) -> tuple[type["Stop"], tuple[object, str]]:
        return Stop, (self.code, self.reason)
