bsudoku_unit_tests(USES bs_format)

option(BSUDOKU_FUZZ "Build the libFuzzer target (needs clang)" OFF)
if(BSUDOKU_FUZZ)
  # The sources are compiled again, so that only this target has the coverage hooks.
  get_target_property(format_sources bs_format SOURCES)
  add_executable(fuzz_reader fuzz_reader.c ${format_sources})
  target_compile_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_reader PRIVATE bs_format)
endif()
