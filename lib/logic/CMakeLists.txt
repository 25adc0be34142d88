bsudoku_module(USES bs_cages bs_simd)
bsudoku_kernel(level.kernel.c 9x9 small large)
bsudoku_kernel(play.kernel.c 9x9)
bsudoku_kernel(shortcuts/cycles.kernel.c 9x9)
