"""For the same seed and options, the library gives the program's puzzles."""

import ctypes

import pytest

from support.program import BUILD

LIBRARY = ctypes.CDLL(str(BUILD / "lib/api/libbsudoku.so"))


def call(name, *arguments, gives=ctypes.c_int):
    function = getattr(LIBRARY, f"bsudoku_{name}")
    function.restype = gives
    result = function(*arguments)
    return result.decode() if gives is ctypes.c_char_p else result


def row_of(puzzle):
    return {
        "size": call("puzzle_size", puzzle, gives=ctypes.c_char_p),
        "puzzle": call("puzzle_givens", puzzle, gives=ctypes.c_char_p),
        "solution": call("puzzle_solution", puzzle, gives=ctypes.c_char_p),
        "level": call("level_name", call("puzzle_level", puzzle), gives=ctypes.c_char_p),
        "clues": call("puzzle_clues", puzzle),
        "rating": call("puzzle_rating", puzzle) / 10 or None,
        "effort": call("puzzle_effort", puzzle) or None,
    }


@pytest.mark.parametrize("count, flags, setters", [
    (40, "", {}),
    (1500, "--no-rating --symmetry none", {"rated": [False], "symmetry": [0]}),
    (20, "--level medium --symmetry diagonal", {"level": [2], "symmetry": [6]}),
    (20, "--clues 36-45", {"clue_range": [36, 45]}),
    (5, "--rating 3.0-4.5", {"rating_range": [30, 45]}),
    (20, "--box 3x2", {"size": [b"6x6:3x2"]}),
    # So few of these exist that many attempts are repeats.
    (200, "--size 4 --symmetry rotate90", {"size": [b"4x4"], "symmetry": [5]}),
])
def test_the_puzzles_are_the_same(bsudoku, count, flags, setters):
    seed = 2 ** 63 + 11
    generator = ctypes.c_void_p(call("generator_new", ctypes.c_uint64(seed), gives=ctypes.c_void_p))
    for name, values in setters.items():
        assert call(f"generator_set_{name}", generator, *values) == 0
    rows, puzzle = [], ctypes.c_void_p()
    for _ in range(count):
        assert call("generator_next", generator, ctypes.byref(puzzle)) == 0
        rows.append(row_of(puzzle))
    call("generator_free", generator)

    expected = bsudoku.json("generate", "--seed", seed, "--count", count, *flags.split())
    assert rows == [{key: row[key] for key in rows[0]} for row in expected]


def test_the_version_is_the_same(bsudoku):
    assert call("version", gives=ctypes.c_char_p) == bsudoku("--version").stdout.split()[1]
