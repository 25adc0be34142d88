bsudoku_module(USES bs_search bs_logic)
