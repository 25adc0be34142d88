// Which build of the vector code to run. Every kernel gives the same results.
#pragma once

typedef enum { BS_KERNEL_PORTABLE, BS_KERNEL_AVX2 } bs_kernel;

// The fastest kernel that this CPU can run.
bs_kernel bs_kernel_best(void);

const char *bs_kernel_name(bs_kernel kernel);
