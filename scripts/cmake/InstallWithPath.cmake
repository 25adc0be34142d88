include_guard(GLOBAL)

# bsudoku_install_with_path(FILE DESTINATION PLACEHOLDER PATH)
#
# Installs a text file with PLACEHOLDER replaced by PATH below the prefix. That is done while
# installing, since `cmake --install --prefix` and CPack choose the prefix only then.
function(bsudoku_install_with_path file destination placeholder path)
  get_filename_component(name ${file} NAME)
  install(FILES ${file} DESTINATION ${destination})
  string(CONFIGURE [[
    get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
    get_filename_component(path "@path@" ABSOLUTE BASE_DIR "${prefix}")
    get_filename_component(installed "@destination@/@name@" ABSOLUTE BASE_DIR "${prefix}")
    file(READ "@file@" text)
    string(REPLACE "@placeholder@" "${path}" text "${text}")
    file(WRITE "$ENV{DESTDIR}${installed}" "${text}")
  ]] code @ONLY)
  install(CODE "${code}")
endfunction()
