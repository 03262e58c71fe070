"""The wheel check covers every Python that the project allows."""

import pytest

from tools.check_wheels import allowed_pythons


def test_each_allowed_python_is_checked():
    assert allowed_pythons(">=3.11,<3.15") == ["3.11", "3.12", "3.13", "3.14"]


def test_pythons_that_are_yet_to_come_cannot_be_allowed():
    with pytest.raises(SystemExit, match="upper bound"):
        allowed_pythons(">=3.11")
