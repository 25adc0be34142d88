# Instrumented code takes twice as long to compile when optimised, and only the engine's is hot.
if(BSUDOKU_SANITIZE)
  add_compile_options(-O0)
endif()
bsudoku_add_subfolders()

add_executable(bsudoku main.c)
target_link_libraries(bsudoku PRIVATE bs_cli)
set_target_properties(bsudoku PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(Sanitized)
bsudoku_quicken_sanitized(bsudoku)
