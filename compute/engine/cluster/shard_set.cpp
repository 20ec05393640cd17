#include "compute/engine/cluster/shard_set.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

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
