# What `cmake --install` and the .deb hold, apart from the library, which lib/api installs.
include(InstallWithPath)

install(TARGETS bsudoku)
install(DIRECTORY conf sql DESTINATION ${CMAKE_INSTALL_DATADIR}/bsudoku
        PATTERN *.service EXCLUDE PATTERN *.timer EXCLUDE)
install(FILES po/bsudoku.pot po/de.po DESTINATION ${CMAKE_INSTALL_DATADIR}/bsudoku/po)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# systemd looks in lib/ whatever the platform's folder for libraries is.
file(GLOB_RECURSE units CONFIGURE_DEPENDS conf/*.service conf/*.timer)
foreach(unit IN LISTS units)
  bsudoku_install_with_path(${unit} lib/systemd/system /usr/bin/bsudoku
                            ${CMAKE_INSTALL_BINDIR}/bsudoku)
endforeach()

add_subdirectory(scripts/packaging)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The bsudoku project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Sudoku puzzle factory")
set(CPACK_PACKAGE_DESCRIPTION
    "Makes and grades Sudoku puzzles, and keeps a bank of them in MariaDB, MySQL
or SQLite topped up to a plan. Includes the C library libbsudoku.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
if(BSUDOKU_PDF)
  # The program loads pango only when it is needed, so dpkg-shlibdeps cannot see it.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", libpangocairo-1.0-0, fonts-liberation | fonts-dejavu-core")
endif()
include(CPack)
