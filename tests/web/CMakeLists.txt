if(BSUDOKU_PROGRAM AND BSUDOKU_SERVE)
  bsudoku_unit_tests(USES bs_web)
  bsudoku_program_tests()
endif()
