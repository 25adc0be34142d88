if(NOT TARGET bs_fill_avx512_9x9)
  return()
endif()
bsudoku_unit_tests(USES bs_generate)

# The 512-bit builds once more, in AVX2 instructions and with no intrinsics. The linker prefers
# these to the libraries' own.
foreach(path generate/dig_in_lanes generate/fill logic/level logic/play logic/shortcuts/cycles
             logic/shortcuts/subset_screens search/bitboard9)
  string(REGEX REPLACE "/.*" "" module ${path})
  get_filename_component(name ${path} NAME)
  set(build bs_${name}_avx512_9x9_in_avx2)
  bsudoku_kernel_build(${build} ${module} ${PROJECT_SOURCE_DIR}/lib/${path}.kernel.c avx512 9x9
                       portable)
  set_target_properties(${build} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_definitions(${build} PRIVATE BS_KEEP_LOOPS)
  target_compile_options(${build} PRIVATE ${avx2_options} -O1 -Wno-psabi)
  target_link_libraries(test_simd_wide_vectors PRIVATE ${build})
endforeach()
