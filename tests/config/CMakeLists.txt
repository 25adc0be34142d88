if(NOT TARGET bs_config)
  return()
endif()

bsudoku_unit_tests(USES bs_config)
