# The builds of *.kernel.c files. simd/build.h describes what such a source sees, and
# simd/dispatch.h chooses among them.
set(portable_bytes 16)
set(avx2_bytes 32)
set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt)
set(avx512_bytes 64)
set(avx512_options ${avx2_options} -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi2)

# bsudoku_kernel_build(TARGET MODULE SOURCE KERNEL BOARDS INSTRUCTIONS)
#
# One build of a module's SOURCE, as an object library. It has the name and the vectors of KERNEL,
# and is compiled to the INSTRUCTIONS of that kernel or, in tests, of another.
function(bsudoku_kernel_build target module source kernel boards instructions)
  string(TOUPPER "BS_BUILD_${instructions};BS_BUILD_${boards}" switches)
  add_library(${target} OBJECT ${source})
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:bs_${module},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target} PRIVATE ${switches} BS_BUILD_NAME=${kernel}_${boards}
                                               BS_VECTOR_BYTES=${${kernel}_bytes})
  target_compile_options(${target} PRIVATE ${${instructions}_options})
endfunction()

# bsudoku_kernel(SOURCE BOARDS...)
#
# Compiles SOURCE into the current module once for each kernel and each of BOARDS (9x9, small,
# large). AVX-512 pays only on 9x9.
function(bsudoku_kernel source)
  get_filename_component(module ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  get_filename_component(name ${source} NAME_WE)
  foreach(boards IN LISTS ARGN)
    set(kernels portable)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
      list(APPEND kernels avx2)
      if(boards STREQUAL 9x9)
        list(APPEND kernels avx512)
      endif()
    endif()
    foreach(kernel IN LISTS kernels)
      set(build bs_${name}_${kernel}_${boards})
      bsudoku_kernel_build(${build} ${module} ${source} ${kernel} ${boards} ${kernel})
      if(BSUDOKU_SANITIZE)
        # Instrumenting unrolled loops takes minutes and checks nothing more.
        target_compile_definitions(${build} PRIVATE BS_KEEP_LOOPS)
      endif()
      target_sources(bs_${module} PRIVATE $<TARGET_OBJECTS:${build}>)
    endforeach()
  endforeach()
endfunction()
