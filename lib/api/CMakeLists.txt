# libbsudoku: the engine behind the installed header. The soname changes only if that header breaks.
include(InstallWithPath)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(libbsudoku SHARED ${sources})
target_include_directories(libbsudoku PUBLIC ../include)
target_compile_definitions(libbsudoku PRIVATE BSUDOKU_VERSION="${PROJECT_VERSION}")
target_link_libraries(libbsudoku PRIVATE bs_generate bs_solve)
target_link_options(libbsudoku PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(libbsudoku PROPERTIES OUTPUT_NAME bsudoku VERSION ${PROJECT_VERSION}
                                            SOVERSION 1)

install(TARGETS libbsudoku)
install(DIRECTORY ../include/bsudoku TYPE INCLUDE)

foreach(folder LIBDIR INCLUDEDIR)
  set(${folder} ${CMAKE_INSTALL_${folder}})
  if(NOT IS_ABSOLUTE ${${folder}})
    set(${folder} "\${prefix}/${${folder}}")
  endif()
endforeach()
configure_file(bsudoku.pc.in bsudoku.pc @ONLY)
bsudoku_install_with_path(${CMAKE_CURRENT_BINARY_DIR}/bsudoku.pc ${CMAKE_INSTALL_LIBDIR}/pkgconfig
                          INSTALL_PREFIX .)
