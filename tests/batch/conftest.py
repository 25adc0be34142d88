import pytest


@pytest.fixture
def start(bsudoku):
    """Starts the program, and kills it if the test leaves it running."""
    processes = []

    def started(*args, **options):
        processes.append(bsudoku.start(*args, **options))
        return processes[-1]

    yield started
    for process in processes:
        with process:
            process.kill()
