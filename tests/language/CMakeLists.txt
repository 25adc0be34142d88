bsudoku_program_tests()
