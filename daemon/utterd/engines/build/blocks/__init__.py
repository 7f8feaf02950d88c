"""Parts of neural networks, as small functions that add nodes to a `Network`.

Activations are matrices with one row per position. No block looks at a shape while it runs, and
all state has a fixed size, so any of these graphs can be recorded and replayed by CUDA.
"""
