bsudoku_module(USES bs_board)
bsudoku_kernel(level.kernel.c 9x9 small large)
