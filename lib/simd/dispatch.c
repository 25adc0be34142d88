#include "simd/dispatch.h"

const char *const bs_kernel_names[BS_KERNEL_COUNT] = {"portable", "avx2", "avx512"};

bs_kernel bs_kernel_best(void) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    // VBMI2 also leaves out the first CPUs with AVX-512, which lower their clocks to run it.
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vbmi2");
    if (avx2) {
        return avx512 ? BS_KERNEL_AVX512 : BS_KERNEL_AVX2;
    }
#endif
    return BS_KERNEL_PORTABLE;
}
