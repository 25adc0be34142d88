pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
bsudoku_module(USES bs_board PkgConfig::xxhash)
