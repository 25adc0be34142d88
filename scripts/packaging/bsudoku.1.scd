bsudoku(1) "bsudoku" "bsudoku manual"

# NAME

bsudoku - make, grade, store and publish Sudoku puzzles

# SYNOPSIS

*bsudoku* _COMMAND_ [_OPTION_...]

*bsudoku* [_COMMAND_] *--help*

*bsudoku --version*

# DESCRIPTION

bsudoku makes puzzles that have exactly one solution, grades them, and keeps a
bank of them in MariaDB, MySQL or SQLite topped up to a plan. Sites and booklets
draw from the bank, never-shown puzzles first. It also solves, hints and
explains.

Results go to standard output and messages to standard error.

# COMMANDS

@COMMANDS@

# ENVIRONMENT

*BSUDOKU_DATABASE*
	The bank, as for *--database*. The flag beats it, and it beats the plan.

*BSUDOKU_KERNEL*
	*portable*, *avx2* or *avx512*: the vector code to use in place of the fastest.
	The puzzles stay the same. A kernel that the CPU cannot run is an error.

# EXIT STATUS

*0*
	All done.

*1*
	It ran but fell short: fewer puzzles than asked for, or an input puzzle that is
	malformed or has not exactly one solution.

*2*
	Bad usage or configuration, or input with no readable puzzle.

*3*
	The database or a file failed.

# FILES

These are below the installation prefix, such as _/usr_.

_share/bsudoku/conf_
	An example plan, cron entry and book files.

_share/bsudoku/sql_
	The schema, grants and queries for database administrators.

_share/doc/bsudoku_
	The full documentation.

# SEE ALSO

*bsudoku.conf*(5), *bsudoku-book*(5)
