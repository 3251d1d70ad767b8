"""The CPU back end, which paints the light map with numba kernels on several threads."""
