pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
bsudoku_module(USES bs_format bs_model bs_runtime bs_solve PkgConfig::jansson)
