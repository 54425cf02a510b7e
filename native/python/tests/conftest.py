"""Tests of the installed wheel. ../wheel_test.go builds it, installs it and runs them.

Most run a program in a process of its own, since a process has one runtime.
"""

import pytest
from programs import Runner


@pytest.fixture
def run(tmp_path):
    return Runner(tmp_path)
