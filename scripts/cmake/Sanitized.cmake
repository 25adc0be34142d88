# bsudoku_quicken_sanitized(PROGRAM)
#
# The tests start the program thousands of times, most often to fill a bank with classic puzzles.
# This takes from a build with the address sanitizer two costs that check nothing more.
function(bsudoku_quicken_sanitized program)
  if(NOT BSUDOKU_SANITIZE MATCHES "address")
    return()
  endif()

  # Each start would load two runtimes and relocate megabytes of their tables.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_link_options(${program} PRIVATE -static-libasan -static-libubsan -no-pie)
  endif()

  # The generator's 9x9 kernels are ten times slower when instrumented. The linker prefers these
  # plain copies to those in bs_generate, which the C tests still run.
  foreach(name dig_in_lanes fill)
    foreach(kernel avx2 avx512)
      set(plain bs_${name}_${kernel}_9x9_plain)
      if(TARGET bs_${name}_${kernel}_9x9)
        bsudoku_kernel_build(${plain} generate ${PROJECT_SOURCE_DIR}/lib/generate/${name}.kernel.c
                             ${kernel} 9x9 ${kernel})
        target_compile_options(${plain} PRIVATE -O2 -fno-sanitize=all)
        target_link_libraries(${program} PRIVATE ${plain})
      endif()
    endforeach()
  endforeach()
endfunction()
