#include "compute/engine/cluster/partial_sums.h"

#include "compute/engine/results/fold_codecs.h"

namespace seedbed {

// Later versions must read this format. Add new members, and new values of enums, at their ends.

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
                    truth.unknownSeeds, truth.surelyLost);
}

inline auto storedMembersOf(Summary& summary) {
    return std::tie(summary.job, summary.inputs, summary.device, summary.devices, summary.peakDeviceBytes,
                    summary.layers, summary.detector, summary.truthCuts, summary.skipped, summary.warnings,
                    summary.timingsMs, summary.verified, summary.difference, summary.origin);
}

inline auto storedMembersOf(SettingsOrigin& origin) {
    return std::tie(origin.preset, origin.presetNote, origin.field, origin.fieldNote);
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

/// The fields, then each column's values and missing marks.
template <>
struct Codec<Table> {
    static Cbor write(const Table& table) {
        Cbor cbor = Cbor::array({cborOf(table.schema())});
        for (const auto& [name, column] : table.columns()) {
            const std::span marks = column.missingMarks();
            cbor.push_back(Cbor::array({column.visit([](const auto& values) { return cborOf(values); }),
                                        cborOf(std::vector(marks.begin(), marks.end()))}));
        }
        return cbor;
    }
    static Table read(const Cbor& cbor) {
        Table table;
        for (const Field& field : Codec<Schema>::read(cbor.at(0))) {
            const Cbor& column = cbor.at(1 + table.columns().size());
            table.set(field.name, columnOf(field, column.at(0)).withMissing(column.at(1).get_binary()));
        }
        return table;
    }

private:
    template <std::size_t Type = 0>
    static Column columnOf(const Field& field, const Cbor& values) {
        if constexpr (Type < std::variant_size_v<Column::Storage>) {
            if (field.type == static_cast<ColumnType>(Type))
                return Codec<std::variant_alternative_t<Type, Column::Storage>>::read(values);
            return columnOf<Type + 1>(field, values);
        } else {
            auto codes = Codec<std::vector<std::uint32_t>>::read(values);
            return field.type == ColumnType::Flag ? Column::flags(std::move(codes))
                                                  : Column::text(std::move(codes), field.dictionary);
        }
    }
};

std::string encode(const PartialSums& sums) {
    return cborBytes(cborOf(sums));
}

PartialSums decodePartialSums(std::string_view bytes) {
    return Codec<PartialSums>::read(Cbor::from_cbor(bytes));
}

} // namespace seedbed
