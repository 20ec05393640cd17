"""Writes the Parquet and ROOT files of readers_test.cpp into the working folder. Runs on the extras' Python."""

# mypy: disable-error-code="import-not-found, import-untyped"

from pathlib import Path

import awkward as ak
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import ROOT
import uproot

Columns = dict[str, object]

LONG_ID = 2**64 - 3

# Two events, as readers_test.cpp also has them in CSV.
EVENTS = [3, 5]
LISTS: dict[str, list[list[float]]] = {
    "x": [[1.5, 2.5], [3.5]],
    "y": [[0.0, 1.0], [2.0]],
    "z": [[-4.0, 5.0], [6.0]],
    "layer_id": [[2, 4], [2]],
}
FLAT: dict[str, list[float]] = {"event_id": [3, 3, 5], **{name: one + other for name, (one, other) in LISTS.items()}}

# uproot cannot write these.
TREE_WRITERS = """
void writeVectors() {
    TFile file("vectors.root", "RECREATE");
    TTree tree("hits", "");
    unsigned event; std::vector<float> x, y; std::vector<double> z; std::vector<int> layer, trackQuality;
    std::map<std::string, int> nested;
    tree.Branch("event_id", &event); tree.Branch("x", &x); tree.Branch("y", &y); tree.Branch("z", &z);
    tree.Branch("layer_id", &layer); tree.Branch("track_quality", &trackQuality); tree.Branch("nested", &nested);
    event = 3; x = {1.5, 2.5}; y = {0, 1}; z = {-4, 5}; layer = {2, 4}; trackQuality = {1}; tree.Fill();
    event = 5; x = {3.5}; y = {2}; z = {6}; layer = {2}; trackQuality = {1, 2}; tree.Fill();
    tree.Write();
}
void writeTypes() {
    TFile file("types.root", "RECREATE");
    TTree tree("hits", "");
    float position[3]{1, 2, 3}; unsigned long id = -3UL; Short_t small = -7; bool good = true; char tag[8] = "pixel";
    std::string side = "é,left";
    tree.Branch("hit", position, "x/F:y/F:z/F"); tree.Branch("particle_id", &id); tree.Branch("small", &small);
    tree.Branch("good", &good); tree.Branch("tag", tag, "tag/C"); tree.Branch("side", &side);
    tree.Fill();
    tree.Write();
}
"""


def write_parquet() -> None:
    pq.write_table(pa.table(FLAT), "flat.parquet", row_group_size=2)
    pq.write_table(pa.table({"event_id": EVENTS} | LISTS), "lists.parquet", compression="zstd")
    pq.write_table(pa.table(LISTS), "unnumbered.parquet")
    records = [[dict(zip(LISTS, hit)) for hit in zip(*event)] for event in zip(*LISTS.values())]
    pq.write_table(pa.table({"event_id": EVENTS, "hits": records}), "records.parquet")
    pq.write_table(pa.table({"hit": pa.table(FLAT).to_struct_array()}), "record.parquet")
    renamed = {"Run": EVENTS, "U": LISTS["x"], "V": LISTS["y"], "W": LISTS["z"]}
    pq.write_table(pa.table(renamed | {name: [[1], [2]] for name in "abcd"}), "renamed.parquet")
    pq.write_table(pa.table(FLAT | {"hit_id": [1, 1, 2]}), "repeated.parquet")
    pq.write_table(pa.table(FLAT).slice(0, 0), "empty.parquet")
    pq.write_table(pa.table(FLAT).append_column("x", [FLAT["y"]]), "twice.parquet")
    types = {
        "particle_id": pa.array([LONG_ID, 1, 2], pa.uint64()),
        "small": pa.array([-7, None, 7], pa.int8()),
        "good": [True, False, True],
        "side": pa.array(["é,left", None, "right"]).dictionary_encode(),
        "day": pa.array([1, 2, 3], pa.date32()),
        "__index_level_0__": [7, 8, 9],
    }
    pq.write_table(pa.table(FLAT | {"event_id": [3, 3, 3], "layer_id": [2, 2, 2]} | types), "types.parquet")


def write_colliderml() -> None:
    tables: dict[str, dict[str, list[list[float]]]] = {
        "reco.tracker_hits": LISTS | {"particle_id": [[8, 9], [8]]},
        "reco.calo_hits": LISTS,
        "truth.particles": {"particle_id": [[8], [8]], "px": [[3], [6]], "py": [[4], [8]], "pz": [[0], [0]]},
    }
    for name, columns in tables.items():
        folder = Path("colliderml", *name.split("."))
        folder.mkdir(parents=True)
        pq.write_table(pa.table({"event_id": EVENTS} | columns), folder / f"ttbar.v1.{name}.events3-5.parquet")


def write_lists(path: str, columns: Columns, row_group_size: int | None = None) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, row_group_size=row_group_size)


def write_published_parquet() -> None:
    """As ACTS and ColliderML's release lay their tables out. Event 4 has a particle and no hits."""
    hits = {name: [one, [], other] for name, (one, other) in LISTS.items()}
    ids = pa.array([[0, 2**64 - 1], [], [0]], pa.list_(pa.uint64()))
    events = {"event_id": [3, 4, 5]}
    tables: dict[str, Columns] = {
        "hits": {**events, **hits, "true_x": hits["x"], "surface_id": hits["layer_id"], "particle_id": ids},
        "particles": {**events, "particle_id": [[0]] * 3, "px": [[1], [2], [3]], "py": [[0]] * 3, "pz": [[0]] * 3},
        "tracks": {**events, "d0": [[0.1]] * 3},
        "calo_hits": {**events, **hits},
    }
    for name, columns in tables.items():
        table = f"ttbar_pu0_{'tracker_hits' if name == 'hits' else name}"
        write_lists(f"release/{table}/data/{table}/train-00000-of-01000.parquet", columns)
        table = "simhits" if name == "hits" else name
        write_lists(f"acts-parquet/{table}/{table}_000000-001000.parquet", columns)
    for job in [1, 2]:
        write_lists(f"jobs/job{job}.parquet", {**hits})


def write_large_parquet() -> None:
    """With 2 MB of hits, which a small run.memory cuts into pieces. Event 7 has no hits."""
    random = np.random.default_rng(1)
    counts = np.where(np.arange(40) == 7, 0, 1500)
    events = np.repeat(np.arange(40), counts)
    flat = {name: random.normal(0, 100, len(events)) for name in "xyz"} | {"particle_id": events % 3}
    lists = {name: np.split(values, np.cumsum(counts)[:-1]) for name, values in flat.items()}
    shuffled = random.permutation(40)
    particles: dict[str, list[list[float]]] = {
        "particle_id": [[0, 1, 2]] * 40,
        "pt": [[event, 1.0, 2.0] for event in range(40)],
    }
    write_lists("large/lists/hits.parquet", {"event_id": np.arange(40), **lists})
    write_lists("large/flat/hits.parquet", {"event_id": events, **flat}, row_group_size=7000)
    for layout in ["lists", "flat"]:
        columns = {name: [values[event] for event in shuffled] for name, values in particles.items()}
        write_lists(f"large/{layout}/particles.parquet", {"event_id": shuffled, **columns}, row_group_size=3)
    write_lists("large/unnumbered/hits.parquet", {**lists}, row_group_size=9)
    write_lists("large/unnumbered/particles.parquet", {**particles})


def write_acts_root() -> None:
    """Two particles cross one module. The measurements are in the other order, and may name their particles."""
    parts = {"vertex_primary": [1, 1], "vertex_secondary": [0, 0], "particle": [1, 2]}
    parts |= {"generation": [0, 0], "sub_particle": [0, 0]}
    module = {"volume_id": [8, 8], "layer_id": [2, 2]}
    hits: Columns = {"event_id": [0, 0], "geometry_id": [1, 1], "sensitive_id": [1, 1], **module}
    hits |= {"tx": [30.0, 30.0], "ty": [0.0, 0.0], "tz": [1.0, 9.0]}
    hits |= {f"barcode_{name}": values for name, values in parts.items()}
    particles: Columns = {"event_id": [0], "pt": [[10.0, 20.0]], **{name: [ids] for name, ids in parts.items()}}
    measurements: Columns = {"event_nr": [0, 0], "surface_id": [1, 1], **module}
    measurements |= {"rec_gx": [30.0, 30.0], "rec_gy": [0.0, 0.0], "rec_gz": [9.25, 0.75]}
    owners = {f"particles_{name}": [values, []] for name, values in parts.items()}
    for folder, more in [("acts-root", {}), ("acts-root-owners", owners)]:
        Path(folder).mkdir()
        for name, tree in [("hits", hits), ("particles", particles), ("measurements", {**measurements, **more})]:
            with uproot.recreate(f"{folder}/{name}.root") as file:
                file.mktree(name, {column: ak.Array(values) for column, values in tree.items()})


def write_root() -> None:
    flat = {name: np.array(values) for name, values in FLAT.items()}
    with uproot.recreate("flat.root") as file:
        file.mktree("hits", flat)
    with uproot.recreate("two.root") as file:
        file.mktree("run", {"number": np.array([1])})
        file.mktree("tracker/hits", flat)
    with uproot.recreate("arrays.root") as file:
        file.mktree("hits", {"event_id": np.array(EVENTS)} | {name: ak.Array(lists) for name, lists in LISTS.items()})
    with uproot.recreate("treeless.root") as file:
        file["note"] = "no hits"
    with uproot.recreate("ntuple.root") as file:
        file.mkrntuple("hits", flat)
    ROOT.gInterpreter.Declare(TREE_WRITERS)
    ROOT.writeVectors()
    ROOT.writeTypes()


def write_spoiled(source: str, target: str, position: int) -> None:
    content = bytearray(Path(source).read_bytes())
    content[position] ^= 0x40
    Path(target).write_bytes(content)


def write_damaged_parquet() -> None:
    """With one bit wrong, in a file of the right length."""
    table = pa.table(FLAT | {"side": ["é", "left", "right"]})
    for name, checksum, value in [("number", True, np.float64(2.5).tobytes()), ("text", False, b"\xa9")]:
        path = f"damaged-{name}.parquet"
        pq.write_table(table, path, compression="none", write_statistics=False, write_page_checksum=checksum)
        write_spoiled(path, path, Path(path).read_bytes().index(value))


def write_damaged_root() -> None:
    """With one bit wrong: in a tree's header, or in the first or the last basket of single values or of lists."""
    with uproot.open("vectors.root") as file:
        key = file.key("hits")
        write_spoiled("vectors.root", "damaged-tree.root", key.fSeekKey + key.fNbytes // 2)
    values = np.arange(1000.0)
    with uproot.recreate("baskets.root") as file:
        columns = {name: values for name in "xyz"} | {"charge": values, "list": ak.unflatten(values, 1)}
        file.mktree("hits", columns).extend(columns)
    with uproot.open("baskets.root") as file:
        for column in ["charge", "list"]:
            branch = file["hits"][column]
            for basket in [0, 1]:
                middle = branch.member("fBasketSeek")[basket] + branch.member("fBasketBytes")[basket] // 2
                write_spoiled("baskets.root", f"damaged-{column}-{basket}.root", middle)


if __name__ == "__main__":
    write_parquet()
    write_colliderml()
    write_published_parquet()
    write_large_parquet()
    write_acts_root()
    write_root()
    write_damaged_parquet()
    write_damaged_root()
