// Which of a folder's files belong to the result in it. Only those are ever replaced.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace seedbed {

constexpr const char* foldSumsName = "fold.cbor";
constexpr const char* shardRecordName = "shard.json";
constexpr const char* shardSumsName = "shard.cbor";
/// A hidden file that names the others, one on each line.
constexpr const char* fileListName = ".seedbed-files";

/// Every name that a result's file can have, but for that of the list.
std::set<std::string> possibleResultFiles();

/// Those that the folder's list names and that exist. Without a list, none is known to be the result's.
std::set<std::string> filesOfResultIn(const std::filesystem::path& folder);

void writeFileList(const std::filesystem::path& folder, const std::set<std::string>& names);

} // namespace seedbed
