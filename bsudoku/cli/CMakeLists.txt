bsudoku_module(USES bs_bank bs_batch bs_generate bs_render bs_runtime bs_solving)

# Adds a command that needs an optional module, or leaves its file out.
function(optional_command option module source)
  if(${option})
    target_link_libraries(bs_cli PUBLIC ${module})
    target_compile_definitions(bs_cli PRIVATE ${option})
  else()
    set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
  endif()
endfunction()

optional_command(BSUDOKU_PDF bs_booklet commands/draw.c)
optional_command(BSUDOKU_PDF bs_booklet commands/pdf.c)
optional_command(BSUDOKU_PDF bs_book book.c)
optional_command(BSUDOKU_SERVE bs_web commands/serve.c)

file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/*.po)
bsudoku_embed(bs_cli shipped_languages ${PROJECT_SOURCE_DIR}/po ${languages})
