bsudoku_unit_tests(USES libbsudoku Threads::Threads LABELS threads)

add_executable(library_example ${PROJECT_SOURCE_DIR}/docs/example.c)
target_link_libraries(library_example PRIVATE libbsudoku)

# A sanitized library cannot be loaded into Python.
if(NOT BSUDOKU_SANITIZE)
  bsudoku_program_tests()
endif()
