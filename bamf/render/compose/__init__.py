"""This package combines a frame's layers into the final picture, on the CPU or on GL."""
