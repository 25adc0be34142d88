# bsudoku_module(USES target...)
#
# Builds the current folder as the static library bs_<folder>. Its headers are reached as
# "<folder>/name.h" through a link that only its dependants, direct or not, have on their include
# path, so an include that points the wrong way does not compile.
function(bsudoku_module)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "\\.kernel\\.c$")
  add_library(bs_${name} STATIC ${sources})

  set(include_root ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(bs_${name} PUBLIC ${include_root})
  target_link_libraries(bs_${name} PUBLIC ${ARG_USES})
endfunction()

# Adds each subfolder that has a CMakeLists.txt.
function(bsudoku_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# bsudoku_embed(TARGET SYMBOL FOLDER FILE...)
#
# Builds files into a target as `const struct embedded_file SYMBOL[]` (runtime/embedded.h), in the
# order given and named by their paths below FOLDER.
function(bsudoku_embed target symbol folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DSYMBOL=${symbol} -DFOLDER=${folder}
            "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
