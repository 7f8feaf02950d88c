"""What this machine's cores can do at best, from which each engine's floor follows."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np


def best_seconds(work):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(20))


def main():
    cores = len(os.sched_getaffinity(0))
    memory, matrix = np.ones((cores, 1 << 24), np.int64), np.ones((2048, 2048), np.float32)
    with ThreadPoolExecutor(cores) as pool:
        reading = best_seconds(lambda: list(pool.map(np.max, memory)))
    multiplying = best_seconds(lambda: matrix @ matrix)
    print(f"Memory: {memory.nbytes / reading / 1e9:.0f} GB/s")
    print(f"Arithmetic: {2 * len(matrix) ** 3 / multiplying / 1e9:.0f} GFLOP/s in float32")


if __name__ == "__main__":
    main()
