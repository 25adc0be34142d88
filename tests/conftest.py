"""Fixtures for every test that runs the program from outside."""

import importlib.util

import pytest

from support.program import Program

pytest_plugins = ["support.banks"] if importlib.util.find_spec("support.banks") else []


@pytest.fixture
def bsudoku(tmp_path):
    return Program(home=tmp_path)
