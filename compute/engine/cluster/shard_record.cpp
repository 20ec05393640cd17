#include "compute/engine/cluster/shard_record.h"

#include "compute/base/core/error.h"
#include "compute/base/core/open_file.h"
#include "compute/base/core/text.h"
#include "compute/engine/run/report_format.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

InputError damagedShard(const fs::path& file, std::string_view how) {
    return {{file.string()}, fmt::format("the shard is damaged: {}", how), "Run that shard again"};
}

ShardRecord recordFrom(const Json& json) {
    ShardRecord record{.run = {.version = json.at("version"),
                               .command = json.at("command"),
                               .firstEvent = json.at("event_range").at(0),
                               .endEvent = json.at("event_range").at(1),
                               .shards = json.at("shards"),
                               .tables = json.at("tables"),
                               .settings = json.at("settings"),
                               .inputs = json.at("inputs_checksum"),
                               .layout = json.at("layout"),
                               .binnedLayout = json.at("binned_layout")},
                       .index = json.at("shard"),
                       .format = json.at("format")};
    for (const auto& [name, seal] : json.at("files").items())
        record.files[name] = {seal.at("bytes"), seal.at("checksum")};
    return record;
}

constexpr std::size_t mostFaultsShown = 20;

/// Hidden folders are those of runs that are still writing, or were killed.
std::vector<fs::path> shardFoldersIn(const fs::path& folder) {
    std::error_code absent;
    std::vector<fs::path> inside;
    if (!fs::exists(folder / shardRecordName, absent))
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent))
            if (!entry.path().filename().string().starts_with('.') &&
                fs::exists(entry.path() / shardRecordName, absent))
                inside.push_back(entry);
    std::ranges::sort(inside);
    return inside.empty() ? std::vector{folder} : inside;
}

void refuseFaults(std::vector<std::string> faults) {
    if (faults.empty())
        return;
    if (const std::size_t count = faults.size(); count > mostFaultsShown) {
        faults.resize(mostFaultsShown);
        faults.push_back(fmt::format("… and {} more.", withCommas(count - mostFaultsShown)));
    }
    throw Error(Failure::Input, joined(faults, "\n"));
}

/// Where most shards agree, the others are the ones to name.
std::vector<std::string> findStrangers(std::span<const FoundShard> shards) {
    const FoundShard* usual = nullptr;
    std::size_t lead = 0; // Boyer and Moore's majority vote
    for (const FoundShard& shard : shards) {
        if (lead == 0)
            usual = &shard;
        lead = shard.record.run == usual->record.run ? lead + 1 : lead - 1;
    }
    std::vector<std::string> faults;
    for (const auto& [folder, record] : shards)
        if (record.run != usual->record.run)
            faults.push_back(fmt::format(
                "{} is a shard of a different study from {}: they differ in {}. Run them alike.", folder.string(),
                usual->folder.string(), describeDifference(record.run, usual->record.run)));
    return faults;
}

std::vector<std::string> findRepeatsAndGaps(std::span<const FoundShard> shards) {
    const std::size_t count = shards.front().record.run.shards;
    std::vector<std::vector<std::string>> holders(count);
    for (const auto& [folder, record] : shards)
        holders[record.index].push_back(folder.string());
    std::vector<std::string> faults;
    std::vector<std::size_t> missing;
    for (std::size_t index = 0; index < count; ++index) {
        if (holders[index].empty())
            missing.push_back(index);
        if (holders[index].size() > 1)
            faults.push_back(fmt::format("Shard {} of {} is repeated, in {}. Name it once.", index, count,
                                         joined(holders[index], " and ")));
    }
    if (missing.size() == 1)
        faults.insert(faults.begin(), fmt::format("Shard {0} of {1} is missing. Run it with --shard {0}/{1}, or name "
                                                  "its folder too.",
                                                  missing.front(), count));
    if (missing.size() > 1)
        faults.insert(faults.begin(), fmt::format("Shards {} of {} are missing. Run them, or name their folders too.",
                                                  indexRanges(missing), count));
    return faults;
}

} // namespace

FileSeal sealOf(const fs::path& file, const std::stop_token& stop, const ByteSink& sink) {
    std::uint64_t bytes = 0;
    std::string sum = checksum([&](const ByteSink& add) {
        OpenFile::forReading(file).readThrough([&](std::string_view piece) {
            throwIfStopped(stop);
            add(piece);
            bytes += piece.size();
            if (sink)
                sink(piece);
        });
    });
    return {bytes, std::move(sum)};
}

void readSealed(const fs::path& folder, const ShardRecord& record, const std::string& name, const std::stop_token& stop,
                const ByteSink& sink) {
    if (!record.files.contains(name))
        throw damagedShard(folder / shardRecordName, fmt::format("it does not list {}", name));
    if (sealOf(folder / name, stop, sink) != record.files.at(name))
        throw damagedShard(folder / name, "this file has changed since it was written");
}

std::string toJson(const ShardRecord& record) {
    const RunIdentity& run = record.run;
    Json json{
        {"format", shardFormat},         {"version", run.version}, {"command", run.command},
        {"shard", record.index},         {"shards", run.shards},   {"event_range", {run.firstEvent, run.endEvent}},
        {"tables", run.tables},          {"digest", run.digest()}, {"settings", run.settings},
        {"inputs_checksum", run.inputs}, {"layout", run.layout},   {"binned_layout", run.binnedLayout},
        {"files", Json::object()}};
    for (const auto& [name, seal] : record.files)
        json["files"][name] = {{"bytes", seal.bytes}, {"checksum", seal.checksum}};
    return jsonText(json);
}

ShardRecord readShardRecord(const fs::path& file) try {
    const Json json = Json::parse(readFile(file));
    if (json.at("format") != shardFormat && json.at("format") != 1)
        throw otherFormat({file.string()}, "shard", json["format"].dump(), shardFormat);
    ShardRecord record = recordFrom(json);
    const RunIdentity& run = record.run;
    if (json.at("digest") != run.digest() || record.index >= run.shards || run.shards > mostShards ||
        run.firstEvent > run.endEvent)
        throw damagedShard(file, "its fields contradict one another");
    return record;
} catch (const Json::exception&) {
    throw damagedShard(file, "this is not the JSON that was written");
}

ShardRecord openShard(const fs::path& folder) {
    std::error_code absent;
    if (!fs::is_directory(folder, absent))
        throw InputError({folder.string()}, "there is no such folder", "Name the shards' folders");
    if (!isResultFolder(folder))
        throw InputError({folder.string()}, "this is no finished shard, and holds none",
                         "Wait for the shard to end, or run it again");
    if (!fs::exists(folder / shardRecordName, absent))
        throw InputError({folder.string()}, "this result is not a shard", "Name only folders written with --shard");
    ShardRecord record = readShardRecord(folder / shardRecordName);
    for (const auto& [name, seal] : record.files)
        if (fs::file_size(folder / name, absent) != seal.bytes)
            throw damagedShard(folder / name, absent ? "this file is missing" : "this file has another size");
    return record;
}

std::vector<FoundShard> gatherShards(std::span<const fs::path> folders) {
    if (folders.empty())
        throw InputError("There is nothing to merge", "Name the shards' folders");
    std::vector<FoundShard> shards;
    std::vector<std::string> faults;
    for (const fs::path& named : folders) {
        for (const fs::path& folder : shardFoldersIn(named)) {
            try {
                shards.push_back({folder, openShard(folder)});
            } catch (const InputError& error) {
                faults.emplace_back(error.what());
            }
        }
    }
    refuseFaults(faults);
    refuseFaults(findStrangers(shards));
    refuseFaults(findRepeatsAndGaps(shards));
    std::ranges::sort(shards, {}, [](const FoundShard& shard) { return shard.record.index; });
    return shards;
}

} // namespace seedbed
