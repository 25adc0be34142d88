pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
bsudoku_module(USES bs_model PkgConfig::jansson $<TARGET_NAME_IF_EXISTS:bs_format>
                    $<TARGET_NAME_IF_EXISTS:bs_solve>)
