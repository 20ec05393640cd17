"""Writes the files of edm4hep_test.cpp into the working folder. Runs on the extras' Python."""

# mypy: disable-error-code="import-not-found, import-untyped"

import math
from collections.abc import Sequence
from pathlib import Path

import awkward as ak
import numpy as np
import ROOT
import uproot

# Each member of each collection, in one event.
Event = dict[str, dict[str, Sequence[float]]]

ENCODING = "system:5,side:-2,layer:6,module:11,sensor:8"
IDS = {"MCParticles": 7, "VertexBarrel": 8, "VertexEndcap": 9, "VertexBarrelDigis": 10, "Copies": 11}
# The hashes of their names, as in files of ePIC.
EIC_IDS = {"MCParticles": 2714477136, "VertexBarrelHits": 3497031840, "SiBarrelVertexRawHits": 899728124}
WHOLE_TYPES = {"cellID": "uint64", "collectionID": "uint32"} | dict.fromkeys(
    ["index", "quality", "generatorStatus", "eventNumber", "runNumber"], "int32"
)
MADE_BY_SECONDARY = 1 << 30

# uproot cannot write lists of text to a tree. ROOT needs compiled dictionaries for them, which the reader lacks.
METADATA_WRITER = """
#include <TFile.h>
#include <TTree.h>
#include <map>
#include <string>
#include <vector>
namespace podio {
struct CollectionIDTable { std::vector<unsigned> m_collectionIDs; std::vector<std::string> m_names; };
struct GenericParameters {
    std::map<std::string, std::vector<int>> _intMap;
    std::map<std::string, std::vector<std::string>> _stringMap;
};
}
#ifdef __ROOTCLING__
#pragma link C++ class std::vector<std::vector<std::string>>+;
#pragma link C++ class std::map<std::string, std::vector<std::string>>+;
#pragma link C++ class std::map<std::string, std::vector<int>>+;
#endif
void addMetadata(const char* path, std::vector<unsigned> ids, std::vector<std::string> names,
                 std::vector<std::string> keys, std::vector<std::vector<std::string>> values, bool asMap) {
    TFile file(path, "UPDATE");
    TTree own("podio_metadata", ""), metadata("metadata", "");
    podio::CollectionIDTable table{ids, names};
    podio::GenericParameters parameters;
    for (std::size_t i = 0; i < keys.size(); ++i)
        parameters._stringMap[keys[i]] = values[i];
    own.Branch("events___idTable", &table);
    if (asMap) {
        metadata.Branch("PARAMETERS", &parameters);
    } else {
        metadata.Branch("GPStringKeys", &keys);
        metadata.Branch("GPStringValues", &values);
    }
    own.Fill(); metadata.Fill(); own.Write(); metadata.Write();
}
"""

# As podio writes an RNTuple: with classes that the reader has no dictionaries of.
CLASS_WRITER = """
#include <ROOT/RNTupleModel.hxx>
#include <ROOT/RNTupleWriter.hxx>
namespace edm4hep {
struct Vector3d { double x, y, z; };
struct CovMatrix3f { std::array<float, 6> values; };
struct TrackerHit3DData { Vector3d position; CovMatrix3f covMatrix; };
struct SenseWireHitData { Vector3d position; };
}
void writeClasses(const char* path, bool withHits) {
    auto model = ROOT::RNTupleModel::Create();
    auto wires = model->MakeField<std::vector<edm4hep::SenseWireHitData>>("Wires");
    auto hits = std::make_shared<std::vector<edm4hep::TrackerHit3DData>>();
    if (withHits)
        hits = model->MakeField<std::vector<edm4hep::TrackerHit3DData>>("Points");
    auto writer = ROOT::RNTupleWriter::Recreate(std::move(model), "events", path);
    for (float i = 0; i < 3; ++i) {
        *wires = {{{500, 0, 0}}};
        *hits = {{{30, 0, i}, {{i + 1, 0, 9, 0, 0, 2}}}, {{0, 60, i}, {{9, 0, i + 3, 0, 0, 4}}}};
        writer->Fill();
        if (i == 0)
            writer->CommitCluster();
    }
}
"""


def cell(system: int, side: int, layer: int, module: int) -> int:
    return system | (side & 3) << 5 | layer << 7 | module << 13 | 1 << 63


def hits(x: Sequence[float], z: Sequence[float]) -> dict[str, Sequence[float]]:
    return {"position.x": x, "position.y": [0.0] * len(x), "position.z": z}


def refer(collection: int, indices: Sequence[int]) -> dict[str, Sequence[float]]:
    return {"index": indices, "collectionID": [collection] * len(indices)}


def header(number: int) -> Event:
    return {"EventHeader": {"eventNumber": [number], "runNumber": [1]}}


# A photon, two particles with hits, one that left none, and one that decayed at once.
PARTICLES: Event = {
    "MCParticles": {
        "generatorStatus": [1, 1, 0, 1, 2],
        "charge": [0, -1, 1, 1, 1],
        "momentum.x": [9, 3, 6, 1, 9],
        "momentum.y": [0, 4, 8, 0, 0],
        "momentum.z": [0, 0, 0, 0, 0],
        "vertex.x": [0, 0, 3, 0, 0],
        "vertex.y": [0, 0, 4, 0, 0],
        "vertex.z": [0, 2, 0, 0, 0],
    }
}
BARREL_CELLS = [cell(1, 0, layer, 20 + layer) for layer in range(3)]
SIMULATED: Event = PARTICLES | {
    "VertexBarrel": hits([30, 60, 90, 90], [1, 2, 3, 50])
    | {"cellID": [*BARREL_CELLS, BARREL_CELLS[2]], "quality": [0, 0, 0, MADE_BY_SECONDARY]},
    "_VertexBarrel_particle": refer(IDS["MCParticles"], [1, 1, 2, 1]),
    "VertexEndcap": hits([40, 50], [200, -200]) | {"cellID": [cell(2, 1, 0, 5), cell(2, -1, 0, 6)]},
    "_VertexEndcap_particle": refer(IDS["MCParticles"], [2, -2]),
    "ECalBarrel": hits([1500], [0]) | {"cellID": [20], "energy": [1]},
}
# In the reverse order. The first has two simulated hits, and the last none.
DIGIS = hits([60.5, 30.5, 90.5], [2, 1, 9]) | {
    "cellID": [BARREL_CELLS[1], BARREL_CELLS[0], BARREL_CELLS[2]],
    "u.a": [math.pi / 2] * 3,
    "u.b": [math.pi / 3] * 3,
    "v.a": [0] * 3,
    "v.b": [0] * 3,
    "du": [1] * 3,
    "dv": [3] * 3,
}
UNLINKED = SIMULATED | {"VertexBarrelDigis": DIGIS}
DIGITISED = UNLINKED | {
    "_Links_from": refer(IDS["VertexBarrelDigis"], [0, 0, 1]),
    "_Links_to": refer(IDS["VertexBarrel"], [1, 2, 0]),
}
EIC: Event = PARTICLES | {
    "VertexBarrelHits": hits([36, 48], [1, 2]) | {"cellID": [0x11F, 0x21F]},
    "_VertexBarrelHits_MCParticle": refer(EIC_IDS["MCParticles"], [1, 2]),
    "DRICHHits": hits([900], [3000]) | {"cellID": [120], "pathLength": [1]},
    "SiBarrelVertexRecHits": hits([48.5, 36.5], [2, 1])
    | {"cellID": [0x521F, 0x711F], "positionError.xx": [1, 1], "positionError.yy": [4, 4], "positionError.zz": [0, 0]},
    "_SiBarrelVertexRecHits_rawHit": refer(EIC_IDS["SiBarrelVertexRawHits"], [0, 1]),
    "_Associations_rawHit": refer(EIC_IDS["SiBarrelVertexRawHits"], [1, 0]),
    "_Associations_simHit": refer(EIC_IDS["VertexBarrelHits"], [0, 1]),
}


def emptied(event: Event) -> Event:
    return {name: {member: [] for member in members} for name, members in event.items()}


def lists_of(events: Sequence[Event], name: str) -> dict[str, ak.Array]:
    return {
        member: ak.unflatten(
            np.array([value for event in events for value in event[name][member]], WHOLE_TYPES.get(member, "float64")),
            [len(event[name][member]) for event in events],
        )
        for member in events[0][name]
    }


def write_tree(path: str, events: Sequence[Event]) -> None:
    with uproot.recreate(path) as file:
        branches = {f"{name}.{member}": lists for name in events[0] for member, lists in lists_of(events, name).items()}
        file.mktree("events", branches)


def record_of(members: dict[str, ak.Array]) -> ak.Array:
    fields = {}
    for name in dict.fromkeys(member.partition(".")[0] for member in members):
        inner = {member.partition(".")[2]: lists for member, lists in members.items() if member.startswith(name + ".")}
        fields[name] = record_of(inner) if inner else members[name]
    return ak.zip(fields)


def parameters(encoding: str) -> dict[str, list[str]]:
    described = {f"{name}__CellIDEncoding": [encoding] for name in ["VertexBarrel", "VertexEndcap"]}
    return {"Authors": ["one", "two"], "Notes": []} | described


def write_ntuple(path: str, events: Sequence[Event], encoding: str = ENCODING) -> None:
    """With a cluster for each event."""
    fields = ak.Array({name: record_of(lists_of(events, name)) for name in events[0]})
    texts = parameters(encoding)
    with uproot.recreate(path) as file:
        ntuple = file.mkrntuple("events", fields.layout.form)
        for i in range(len(events)):
            ntuple.extend(ak.to_packed(fields[i : i + 1]))
        table = [{"collectionID": number, "name": name} for name, number in IDS.items()]
        file.mkrntuple("podio_metadata", ak.Array({"events___CollectionTypeInfo": [table]}))
        file.mkrntuple("metadata", ak.Array({"GPStringKeys": [list(texts)], "GPStringValues": [list(texts.values())]}))


def write_digitised() -> None:
    events = [DIGITISED | header(5), emptied(DIGITISED) | header(6), DIGITISED | header(8)]
    write_ntuple("digitised-ntuple.root", events)
    Path("metadata.C").write_text(METADATA_WRITER)
    ROOT.gSystem.CompileMacro("metadata.C", "gs")
    texts = parameters(ENCODING)
    for path, as_map in [("digitised-tree.root", False), ("digitised-map.root", True)]:
        write_tree(path, events)
        ROOT.addMetadata(path, list(IDS.values()), list(IDS), list(texts), list(texts.values()), as_map)


def write_without_cells() -> None:
    along = [10.0 * i for i in range(-20, 21)]
    radii = [50.0 + 2 * i for i in range(100)]
    barrels = hits([r for r in (36.0, 72.0) for _ in along], along * 2)
    discs = hits(radii * 2, [z for z in (400.0, -400.0) for _ in radii])
    write_tree("apart.root", [{"Inner": barrels, "Outer": discs}])
    write_tree("together.root", [{"All": {member: [*barrels[member], *discs[member]] for member in barrels}}])
    event = {"InnerHits": hits([36, 72], [9, 18]), "OuterHits": hits([120], [30])}
    Path("jobs").mkdir()
    write_tree("jobs/job_1.root", [event, emptied(event), event])
    write_tree("jobs/job_2.root", [event | {"InnerHits": hits([72], [18])}])


def write_plain() -> None:
    """The same table as a tree and as an RNTuple."""
    flat = {"x": np.array([1.5, 2.5], "float32"), "y": np.array([0.0, 1.0]), "z": np.array([-4, 5], "int16")}
    flat |= {"event_id": np.array([3, 5], "uint8"), "wide": np.array([2**64 - 3, 1], "uint64")}
    flat |= {"good": np.array([True, False])}
    lists = {name: ak.Array([[1.5, 2.5], [], [3.5]]) for name in "xyz"} | {"event_id": ak.Array([3, 4, 5])}
    for name, columns in [("flat", flat), ("lists", lists)]:
        with uproot.recreate(f"{name}-tree.root") as file:
            file.mktree("hits", columns)
        with uproot.recreate(f"{name}-ntuple.root") as file:
            file.mkrntuple("hits", columns)
    write_tree("own-records.root", [{"hits": hits([30], [1]) | {"layer": [2]}}])


if __name__ == "__main__":
    write_digitised()
    write_without_cells()
    write_plain()
    ROOT.gInterpreter.Declare(CLASS_WRITER)
    ROOT.writeClasses("classes.root", True)
    ROOT.writeClasses("no-tracker.root", False)
    write_tree("eic.root", [EIC])
    write_ntuple("simulated.root", [SIMULATED])
    write_ntuple("unlinked.root", [UNLINKED])
    write_ntuple("copied.root", [DIGITISED | {"Copies": DIGIS}])
    write_ntuple("bad-encoding.root", [SIMULATED], "system:5,layer")
    write_ntuple("bad-link.root", [DIGITISED | {"_Links_to": refer(IDS["VertexBarrel"], [1, 2, 4])}])
    Path("numbered").mkdir()
    for job in "ab":
        write_ntuple(f"numbered/{job}.root", [SIMULATED | header(0), SIMULATED | header(1)])
