if(BSUDOKU_SERVE)
  bsudoku_program_tests()
endif()
