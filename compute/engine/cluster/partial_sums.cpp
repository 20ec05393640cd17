#include "compute/engine/cluster/partial_sums.h"

#include "compute/engine/results/fold_sums.h"

namespace seedbed {

inline auto storedMembersOf(InputFile& file) {
    return std::tie(file.path, file.bytes, file.checksum);
}

inline auto storedMembersOf(DeviceWork& work) {
    return std::tie(work.name, work.events, work.batches, work.busyMs, work.retired);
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
            const auto values = [&]<class T>(T) { return Codec<std::vector<T>>::read(column.at(0)); };
            table.set(field.name,
                      makeColumn(field.type, field.dictionary, values).withMissing(column.at(1).get_binary()));
        }
        return table;
    }
};

namespace {

/// Calls `visit` with each stored name and the member that it holds.
void forEachStored(auto& sums, const auto& visit) {
    auto& summary = sums.summary;
    visit("events", sums.totals.events);
    visit("counts", sums.totals.counts);
    visit("fold", sums.totals.fold);
    visit("fold_schema", sums.foldSchema);
    visit("tables", sums.totals.tables);
    visit("inputs", sums.inputs);
    visit("input_positions", sums.inputPositions);
    visit("device", summary.device);
    visit("devices", summary.devices);
    visit("peak_device_bytes", summary.peakDeviceBytes);
    visit("preset", summary.origin.preset);
    visit("preset_note", summary.origin.presetNote);
    visit("field", summary.origin.field);
    visit("field_note", summary.origin.fieldNote);
    visit("lines", summary.lines);
    visit("skipped", summary.skipped);
    visit("warnings", summary.warnings);
    visit("timings_ms", summary.timingsMs);
    visit("verified", summary.verified);
    visit("difference", summary.difference);
}

} // namespace

std::string encode(const PartialSums& sums) {
    Cbor cbor;
    forEachStored(sums, [&](const char* name, const auto& member) { cbor[name] = cborOf(member); });
    return cborBytes(cbor);
}

PartialSums decodePartialSums(std::string_view bytes, int format) {
    const Cbor cbor = format == 1 ? migrateShardSums(Cbor::from_cbor(bytes)) : Cbor::from_cbor(bytes);
    PartialSums sums;
    forEachStored(sums, [&]<class Member>(const char* name, Member& member) {
        if (cbor.contains(name))
            member = Codec<Member>::read(cbor[name]);
    });
    return sums;
}

} // namespace seedbed
