# A sanitized build is not for installing.
if(NOT BSUDOKU_SANITIZE)
  bsudoku_program_tests()
endif()
