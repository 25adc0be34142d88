pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# These take longest, so ctest starts them first and none is left running alone at the end.
set(long_tests browser_embed browser_language browser_player browser_site browser_solver_page
               browser_variants batch_faults batch_targets batch_tiers batch_series compat_v1_0_0
               logic_soundness store_ledger store_schema store_upgrade web_counting)
# With a sanitizer these take a quarter of their rounds, which still reach every technique.
set(sampled_tests logic_soundness solve_tutor generate_digging generate_requests)

# bsudoku_test(NAME SECONDS COMMAND word... [LABELS label...])
function(bsudoku_test name seconds)
  cmake_parse_arguments(ARG "" "" "COMMAND;LABELS" ${ARGN})
  add_test(NAME ${name} COMMAND ${ARG_COMMAND})
  set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT ${seconds}
                       ENVIRONMENT BSUDOKU_BUILD=${PROJECT_BINARY_DIR})
  if(name IN_LIST long_tests)
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
  if(BSUDOKU_SANITIZE AND name IN_LIST sampled_tests)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT BSUDOKU_TEST_DIVISOR=4)
  endif()
  if(BSUDOKU_SANITIZE AND name MATCHES "^booklet_")
    # Every drawing ends with fontconfig's suppressed leaks, whose stacks take longer to name.
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=symbolize=0)
  endif()
endfunction()

# bsudoku_unit_tests(USES target... [LABELS label...])
#
# Makes each test_*.c of the current folder a cmocka program and a test. Other .c files there are
# shared by all of them. A build with ThreadSanitizer leaves out those not labelled "threads".
function(bsudoku_unit_tests)
  cmake_parse_arguments(ARG "" "" "USES;LABELS" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
  # Optimising a test's own code takes longer than running it.
  set_source_files_properties(${tests} PROPERTIES COMPILE_OPTIONS -O0)
  if(shared)
    add_library(${folder}_test_shared STATIC EXCLUDE_FROM_ALL ${shared})
    target_link_libraries(${folder}_test_shared PUBLIC bs_support ${ARG_USES})
    list(APPEND ARG_USES ${folder}_test_shared)
  endif()
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}_" name ${name})
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE bs_support ${ARG_USES})
    if(BSUDOKU_SANITIZE STREQUAL "thread" AND NOT "threads" IN_LIST ARG_LABELS)
      set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    else()
      bsudoku_test(${name} 300 COMMAND test_${name} LABELS ${ARG_LABELS})
    endif()
  endforeach()
endfunction()

# Debian's Python modules belong to Debian's interpreter, which may not be first on the PATH.
find_program(BSUDOKU_PYTHON python3 HINTS /usr/bin REQUIRED)

# Makes each test_*.py of the current folder a test of the program from outside. A file that has
# the line "# ctest-labels: A B" gets those labels; "threads" ones also run under ThreadSanitizer.
function(bsudoku_program_tests)
  if(NOT BSUDOKU_PROGRAM)
    return()
  endif()
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB tests CONFIGURE_DEPENDS test_*.py)
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}_" name ${name})
    file(STRINGS ${source} labels REGEX "^# ctest-labels: ")
    string(REPLACE "# ctest-labels: " "" labels "${labels}")
    separate_arguments(labels)
    bsudoku_test(${name} 300 COMMAND ${BSUDOKU_PYTHON} -B -m pytest ${source} LABELS ${labels})
  endforeach()
endfunction()

bsudoku_add_subfolders()
