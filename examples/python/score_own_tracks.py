"""Scores the tracks of a toy finder, and sets them beside Seedbed's."""

import numpy as np
import pandas as pd

import seedbed


def find_tracks(hits: pd.DataFrame) -> pd.DataFrame:
    """A Hough transform in the x-y plane. Each hit joins the fullest bin of (curvature, azimuth) that it lies in."""
    r, phi = np.hypot(hits.x, hits.y), np.arctan2(hits.y, hits.x)
    best = hits[["event", "hit_id"]].assign(track_id=0, votes=0)
    for step, curvature in enumerate(np.linspace(-1.5e-3, 1.5e-3, 400)):
        start = (phi + np.arcsin(np.clip(curvature * r / 2, -1, 1))) % (2 * np.pi)
        bins = pd.Series(1 + 10_000 * step + start // 0.004).astype(int)
        votes = hits.groupby([hits.event, bins]).layer.transform("nunique")
        best = best.mask(votes > best.votes, best.assign(track_id=bins, votes=votes), axis=0)
    is_long = best.groupby(["event", "track_id"]).hit_id.transform("size") >= 5
    return best.loc[is_long, ["event", "track_id", "hit_id"]]


session = seedbed.Session("example:silicon", {"example.events": 2, "example.particles": 100, "truth.min_pt": 0.3})
mine = session.run("tracks", {"input.tracks": find_tracks(session.run("grid").table("hits"))})
print(f"TrackML's score is {mine.summary['trackml_score']:.3f}.\n")
print(mine.table("tracks")[["event", "track", "hits", "pt", "chi2", "match"]].head(), end="\n\n")

comparison = seedbed.compare(session.run("tracks"), mine)
print(comparison.table("figures"), end="\n\n")
print("Only Seedbed finds:", comparison.table("lost")[["event", "particle_id", "pt", "eta"]].head(), sep="\n")
