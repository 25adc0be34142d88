if(NOT BSUDOKU_PDF)
  return()
endif()

pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
bsudoku_module(USES bs_render bs_runtime PkgConfig::qrencode Threads::Threads ${CMAKE_DL_LIBS} m)

# Only the headers: graphics.c loads these libraries when something is first drawn.
pkg_check_modules(graphics REQUIRED cairo-pdf>=1.16 cairo-ps cairo-svg pangocairo>=1.44
                  fontconfig zlib)
target_include_directories(bs_booklet SYSTEM PRIVATE ${graphics_INCLUDE_DIRS})
if(BSUDOKU_SANITIZE)
  target_compile_definitions(bs_booklet PRIVATE BSUDOKU_SANITIZED)
endif()
