import pytest


@pytest.fixture
def fill(bsudoku):
    """Adds puzzles to a bank, making it if need be."""
    def add(bank, count, *options):
        bsudoku("fill", "--database", bank.url, "--count", count, "--no-rating", "--threads", 1,
                "--quiet", *options)
    return add
