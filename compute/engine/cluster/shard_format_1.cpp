#include "compute/base/core/text.h"
#include "compute/engine/cluster/stored_shard.h"

#include <numeric>

namespace seedbed {
namespace {

/// Nothing for null, and no entry for a name beyond the last value.
Cbor named(Cbor& values, std::initializer_list<const char*> names) {
    Cbor object = Cbor::object();
    for (std::size_t i = 0; i < std::min(values.size(), names.size()); ++i)
        object[names.begin()[i]] = std::move(values[i]);
    return object;
}

Cbor countsOfFormat1(Cbor& totals, Cbor& summary) {
    Cbor counts = named(totals["grid"], {"input_hits", "hits", "below", "above", "strategy"});
    counts["layers"] = summary["layers"];
    if (!summary["detector"].is_null()) {
        counts.update(named(summary["detector"], {"modules", "other_shapes", "moved_modules"}));
        counts["hits_off_module"] = totals["hits_off_module"];
    }
    counts.update(named(totals["booklet"], {"pairs", "triplets", "seeds", "truth"}));
    counts.update(named(counts["truth"], {"eligible", "targets", "found", "seeded", "true_seeds", "fake_seeds",
                                          "unknown_seeds", "surely_lost"}));
    if (counts.contains("true_seeds")) {
        const std::uint64_t trueSeeds = counts["true_seeds"];
        counts["known_seeds"] = trueSeeds + counts["fake_seeds"].get<std::uint64_t>();
        counts["duplicate_seeds"] = trueSeeds - counts["seeded"].get<std::uint64_t>();
    }
    counts.erase("truth");
    return counts;
}

} // namespace

Cbor migrateShardSums(Cbor sums) {
    Cbor all = named(sums, {"totals", "summary", "layers", "modules", "fold_schema"});
    Cbor totals = named(all["totals"], {"events", "grid", "booklet", "fold", "module_hits", "hits_off_module"});
    Cbor migrated =
        named(all["summary"], {"job", "inputs", "device", "devices", "peak_device_bytes", "layers", "detector",
                               "truth_cuts", "skipped", "warnings", "timings", "verified", "difference", "origin"});
    migrated.update(named(migrated["origin"], {"preset", "preset_note", "field", "field_note"}));
    migrated["events"] = totals["events"];
    migrated["counts"] = countsOfFormat1(totals, migrated);
    migrated["fold"] = std::move(totals["fold"]);
    migrated["fold_schema"] = all["fold_schema"];
    migrated["tables"]["layers"] = all["layers"];
    if (all["modules"].size() > 1) // after its fields come its columns, if the job read it
        migrated["tables"]["modules"] = std::move(all["modules"]);
    migrated["timings_ms"] = named(migrated["timings"], {"read", "compile", "upload", "misalign", "select", "grid",
                                                         "booklet", "fold", "write", "total"});
    if (const std::string cuts = migrated["truth_cuts"]; !cuts.empty())
        migrated["lines"]["truth"] = labelled("targets", cuts);
    std::vector<std::uint64_t> positions(migrated["inputs"].size()); // each shard listed all the files
    std::iota(positions.begin(), positions.end(), 0);
    migrated["input_positions"] = cborOf(positions);
    return migrated;
}

} // namespace seedbed
