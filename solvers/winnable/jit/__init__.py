"""All that touches numba directly: the kernel decorators, structs, bit instructions and the clock."""
