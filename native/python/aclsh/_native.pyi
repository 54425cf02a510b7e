from types import ModuleType

def attach(helpers: dict[str, object], /) -> None:
    """Gives the extension the functions that it calls, and the library its hooks."""

def modules() -> dict[str, str]:
    """Returns each module's docstring, parents first."""

def fill(module: ModuleType, /) -> None:
    """Adds a module's functions and constants."""

def report(kind: str, message: str, hint: str, /) -> None:
    """Raises a finding at the user's line."""

def finish_own(row: int, code: int, cause: str, /) -> int:
    """Counts a call of a row that Python runs, reports it if it failed, and returns its code, which --fail may set."""

def check(address: int, size: int, host_only: bool, /) -> None:
    """Tests a range without touching it. A refusal is a finding, and raises ValueError."""

def read(address: int, size: int, host_only: bool, /) -> bytes: ...
def write(address: int, data: bytes, /) -> None: ...
def lend(data: object, /) -> int:
    """Returns the address of a bytes object or an array."""

def owner(address: int, /) -> object:
    """Returns the object that was lent and holds this address, or None."""

def variable(value: object, /) -> str:
    """Returns an expression of the user's whose value is this object, or an empty string."""

def place() -> tuple[bytes, int, bytes] | None:
    """Returns the user's file, line and function."""

def findings() -> bytes: ...
def take_findings() -> bytes: ...
def leave_findings_to_pytest() -> None:
    """Stops the printing of findings, until print_findings."""

def print_findings() -> None: ...
def note_names() -> None:
    """Notes the main module's variables, to name leaks by once Python has ended."""
