bsudoku_unit_tests(USES libbsudoku Threads::Threads LABELS threads)
# 128 KB is what musl gives a thread. A sanitizer needs more of its own.
set(stack_kb 128)
if(BSUDOKU_SANITIZE)
  set(stack_kb 4096)
endif()
target_compile_definitions(test_api_library PRIVATE THREAD_STACK_KB=${stack_kb})

add_executable(library_example ${PROJECT_SOURCE_DIR}/docs/example.c)
target_link_libraries(library_example PRIVATE libbsudoku)

# A sanitized library cannot be loaded into Python.
if(NOT BSUDOKU_SANITIZE)
  bsudoku_program_tests()
endif()
