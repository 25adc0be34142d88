if(BSUDOKU_PROGRAM)
  bsudoku_unit_tests(USES bs_runtime LABELS threads)
endif()
