"""Gives xdist's workers one report, where each would otherwise write over the others'."""

import os
import subprocess
import sys

_VARIABLE = "ACLSH_GATHER"  # names the folder in which `aclsh exec` gathers results


class Gathering:
    """An `aclsh exec` whose command only waits, so that this process's children can use its folder."""

    def __init__(self) -> None:
        wait = f"import os; print(os.environ[{_VARIABLE!r}], flush=True); os.read(0, 1)"
        command = os.path.join(os.path.dirname(__file__), "bin", "aclsh")
        self.process = subprocess.Popen(
            [command, "exec", sys.executable, "-I", "-S", "-c", wait],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,  # so that the report outlasts a Ctrl-C
        )
        assert self.process.stdout
        if not (folder := self.process.stdout.readline().rstrip("\n")):
            raise ValueError(self.end()[1])
        os.environ[_VARIABLE] = folder

    def end(self) -> tuple[int, str]:
        """Writes the report, and returns the status of `aclsh exec` and what it said."""
        os.environ.pop(_VARIABLE, None)
        said = self.process.communicate()[1]
        return self.process.returncode, said.rstrip("\n")


def is_needed() -> bool:
    return bool(os.environ.get("ACLSH_OPTIONS")) and _VARIABLE not in os.environ
