"""The extension fills this module, and replaces this docstring. PYTEST_DONT_REWRITE"""

from aclsh._helpers import fill_module as _fill_module

_fill_module(__name__)
del _fill_module
