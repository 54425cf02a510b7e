"""The `aclsh` command, which hands over to the Go program in the wheel."""

import _signal  # type: ignore[import-not-found]  # signal would import enum, which doubles the start-up
import os
import sys

from aclsh import _onnxruntime


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "bin", "aclsh")
    _onnxruntime.announce()
    for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
