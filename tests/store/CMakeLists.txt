if(NOT TARGET bs_store)
  return()
endif()
bsudoku_unit_tests(USES bs_store)
bsudoku_program_tests()

# test_contract.py runs this once on each kind of database.
file(GLOB contract CONFIGURE_DEPENDS contract/*.c)
add_executable(store_contract ${contract})
target_link_libraries(store_contract PRIVATE bs_support bs_store)
