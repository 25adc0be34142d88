if(NOT TARGET bs_booklet)
  return()
endif()

bsudoku_unit_tests(USES bs_booklet LABELS threads)
bsudoku_program_tests()
