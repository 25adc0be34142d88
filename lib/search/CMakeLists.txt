bsudoku_module(USES bs_board)
bsudoku_kernel(bands.kernel.c 9x9)
