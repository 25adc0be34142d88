pkg_check_modules(libconfig REQUIRED IMPORTED_TARGET libconfig)
bsudoku_module(USES bs_board PkgConfig::libconfig)
