bsudoku_module(USES bs_base)
