"""Usage: pandas_fold.py FILE, which holds the 32-bit columns layer, x, y and z, one after the other.

Prints the median time of a fold in ms, and the number of rows that it kept.
"""

import statistics
import sys
import timeit

import numpy
import pandas


def fold(hits: pandas.DataFrame) -> pandas.DataFrame:
    near = hits.x * hits.x + hits.y * hits.y < 200 * 200
    return hits.loc[near, ["layer", "z"]].groupby("layer").z.agg(["size", "mean"])


def main(path: str) -> None:
    layer, x, y, z = numpy.fromfile(path, numpy.float32).reshape(4, -1)
    hits = pandas.DataFrame({"layer": layer.view(numpy.uint32), "x": x, "y": y, "z": z})
    seconds = timeit.repeat(lambda: fold(hits), number=1, repeat=7)
    print(1000 * statistics.median(seconds), fold(hits)["size"].sum())


if __name__ == "__main__":
    main(sys.argv[1])
