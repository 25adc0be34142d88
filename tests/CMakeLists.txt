pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# bsudoku_unit_tests(USES target... [LABELS label...])
#
# Makes each test_*.c of the current folder a cmocka program and a test. Other .c files there are
# shared by all of them.
function(bsudoku_unit_tests)
  cmake_parse_arguments(ARG "" "" "USES;LABELS" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
  if(shared)
    add_library(${folder}_test_shared STATIC ${shared})
    target_link_libraries(${folder}_test_shared PUBLIC bs_support ${ARG_USES})
    list(APPEND ARG_USES ${folder}_test_shared)
  endif()
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}_" name ${name})
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE bs_support ${ARG_USES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 300)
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
    add_test(NAME ${name} COMMAND ${BSUDOKU_PYTHON} -B -m pytest ${source})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" TIMEOUT 300
                         ENVIRONMENT BSUDOKU_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endfunction()

bsudoku_add_subfolders()
