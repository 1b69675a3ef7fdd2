"""Leaves the repeats of a long test to `make test-slow`."""

import pytest


def slow_but(quick, values):
    """The values as a test's parameters, with all but `quick` marked slow."""
    return [pytest.param(each, marks=() if each == quick else pytest.mark.slow) for each in values]
