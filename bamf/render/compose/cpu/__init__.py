"""The CPU back end of the compositor, and its kernels."""
