"""The extension fills this module, and replaces this docstring. PYTEST_DONT_REWRITE"""

import sys as _sys

import acl as _acl

if "aclsh._native" not in _sys.modules:
    raise ImportError(f"aclx works only with aclsh's acl, and this one is {_acl.__file__}")

from aclsh._helpers import fill_module as _fill_module

_fill_module(__name__)
del _acl, _fill_module, _sys
