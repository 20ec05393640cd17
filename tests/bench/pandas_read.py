"""Usage: pandas_read.py HITS.csv ROUNDS

Prints the median time of a reading in ms, and the sum of the bits of every x, y and z as a 32-bit real.
"""

import statistics
import sys
import timeit

import pandas


def main(path: str, rounds: int) -> None:
    seconds = timeit.repeat(lambda: pandas.read_csv(path), number=1, repeat=rounds)
    positions = pandas.read_csv(path)[["x", "y", "z"]].to_numpy("float32")
    print(1000 * statistics.median(seconds), positions.view("uint32").sum(dtype="uint64"))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
