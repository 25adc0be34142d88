if(NOT BSUDOKU_SERVE)
  return()
endif()

pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
bsudoku_module(USES bs_generate bs_render bs_runtime bs_store PkgConfig::microhttpd PkgConfig::expat m
                    $<TARGET_NAME_IF_EXISTS:bs_booklet>)
target_compile_definitions(bs_web PRIVATE BSUDOKU_PDF=$<BOOL:${BSUDOKU_PDF}>)

foreach(folder assets templates)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  bsudoku_embed(bs_web web_${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${files})
endforeach()
