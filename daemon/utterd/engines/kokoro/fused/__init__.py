"""Runs all of Kokoro in our own CUDA kernels, which NVRTC compiles at load. It needs CuPy.

The kernels read a sentence's length from the GPU's memory, so one CUDA graph serves many lengths.
They are quick enough to compute each sentence whole, with the true statistics of its norms.
"""
