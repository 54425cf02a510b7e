from aclsh._types import Row

ROWS: dict[int, Row]  # by position in the call table
OWN_ROWS: list[str]  # which work on Python's own objects, and so are run by this package
KERNEL_NAMES: list[str]  # what only the interpreter has
LACKING: list[str]  # the vendor's names that aclsh leaves out
CONSTANTS: dict[str, int]  # which pyACL's manual uses, but does not export
DATA_TYPES: dict[int, str]  # the aclDataType values that hold one number
FINDING_KINDS: list[str]
