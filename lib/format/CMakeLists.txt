pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
bsudoku_module(USES bs_board PkgConfig::expat PkgConfig::jansson)
