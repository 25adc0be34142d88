bsudoku_module(USES bs_board PkgConfig::cmocka)
target_compile_definitions(bs_support PUBLIC TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
