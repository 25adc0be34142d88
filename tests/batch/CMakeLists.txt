if(NOT TARGET bs_batch)
  return()
endif()

bsudoku_unit_tests(USES bs_batch)
bsudoku_program_tests()
