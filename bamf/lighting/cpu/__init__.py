"""The CPU back end: threaded numba kernels."""
