#include "compute/cluster/partial_sums.h"

#include "compute/loading/packing.h"
#include "compute/stored/fold_codecs.h"

namespace seedbed {

inline auto storedMembersOf(PartialSums& sums) {
    return std::tie(sums.totals, sums.summary, sums.layers, sums.modules, sums.foldSchema);
}

inline auto storedMembersOf(RunTotals& totals) {
    return std::tie(totals.events, totals.grid, totals.booklet, totals.fold, totals.modules.hits,
                    totals.modules.offModule);
}

inline auto storedMembersOf(GridFigures& grid) {
    return std::tie(grid.inputHits, grid.hits, grid.below, grid.above, grid.strategy);
}

inline auto storedMembersOf(BookletFigures& booklet) {
    return std::tie(booklet.pairs, booklet.triplets, booklet.seeds, booklet.truth);
}

inline auto storedMembersOf(TruthFigures& truth) {
    return std::tie(truth.eligible, truth.targets, truth.found, truth.seeded, truth.trueSeeds, truth.fakeSeeds,
                    truth.unknownSeeds);
}

inline auto storedMembersOf(Summary& summary) {
    return std::tie(summary.job, summary.inputs, summary.device, summary.devices, summary.peakDeviceBytes,
                    summary.layers, summary.detector, summary.truthCuts, summary.skipped, summary.warnings,
                    summary.timingsMs, summary.verified, summary.difference);
}

inline auto storedMembersOf(InputFile& file) {
    return std::tie(file.path, file.bytes, file.checksum);
}

inline auto storedMembersOf(DeviceWork& work) {
    return std::tie(work.name, work.events, work.batches, work.busyMs, work.retired);
}

inline auto storedMembersOf(DetectorFigures& detector) {
    return std::tie(detector.modules, detector.otherShapes, detector.movedModules);
}

inline auto storedMembersOf(Timings& ms) {
    return std::tie(ms.read, ms.compile, ms.upload, ms.misalign, ms.select, ms.grid, ms.booklet, ms.fold, ms.write,
                    ms.total);
}

/// Only the version that wrote a shard merges it, so its tables can go as the column cache packs them.
template <>
struct Codec<Table> {
    static Cbor write(const Table& table) {
        const std::string bytes = packed(table);
        return Cbor::binary(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    }
    static Table read(const Cbor& cbor) {
        return unpacked<Table>(std::string(cbor.get_binary().begin(), cbor.get_binary().end()));
    }
};

std::string encode(const PartialSums& sums) {
    return cborBytes(cborOf(sums));
}

PartialSums decodePartialSums(std::string_view bytes) {
    return Codec<PartialSums>::read(Cbor::from_cbor(bytes));
}

} // namespace seedbed
