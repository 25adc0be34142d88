bsudoku_unit_tests(USES bs_logic bs_generate)
bsudoku_program_tests()
