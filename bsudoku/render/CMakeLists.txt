pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
bsudoku_module(USES bs_model bs_runtime PkgConfig::jansson bs_format
                    bs_solve)
