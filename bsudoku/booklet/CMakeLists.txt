if(NOT BSUDOKU_PDF)
  return()
endif()

pkg_check_modules(drawing REQUIRED IMPORTED_TARGET cairo-pdf>=1.16 pangocairo>=1.44 libqrencode)
bsudoku_module(USES bs_model PkgConfig::drawing m)
