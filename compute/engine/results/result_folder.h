#pragma once

#include "compute/base/core/open_file.h"
#include "compute/base/settings/study.h"
#include "compute/engine/results/write_guard.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"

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

/// Those that the folder's list names and that exist. Only they are ever replaced, so without a list none is.
std::set<std::string> filesOfResultIn(const std::filesystem::path& folder);

// The tables of a result that no pipeline gives.
constexpr std::string_view sweepTableName = "sweep";
constexpr std::string_view trialsTableName = "trials";

constexpr const char* bestStudyName = "best.toml";
constexpr const char* tuneRecordName = "tune.history";

enum class Overwrite { No, Yes };

// These throw InputError. StagedResult checks the same, but they let a command fail before it reads its input.

/// Refuses what is no folder, or is not empty and may not be written into.
void requireResultFolder(const std::filesystem::path& folder, Overwrite overwrite);
/// Refuses a result with these tables that would replace an input or a file that no result wrote, or spoil a folder of
/// data.
void requireRoomForResult(const std::filesystem::path& folder, std::span<const TableId> tables,
                          const WriteGuard& guard);
/// The same for a sweep, and for a tune.
void requireRoomForSweep(const std::filesystem::path& folder, const WriteGuard& guard);
void requireRoomForTune(const std::filesystem::path& folder, const WriteGuard& guard);

/// A result in the making. Its files are written in a hidden folder, and take their place together or not at all.
/// What a killed process leaves is removed by the next result that is staged beside it.
class StagedResult {
public:
    /// Throws InputError if the result may not go there, or would replace one of the inputs.
    StagedResult(const std::filesystem::path& folder, Overwrite overwrite, std::span<const InputFile> inputs);
    StagedResult(const StagedResult&) = delete;
    StagedResult& operator=(const StagedResult&) = delete;
    ~StagedResult() { discard(); }

    /// Where the result will stand.
    const std::filesystem::path& folder() const { return m_folder; }
    /// Where to write the tables.
    std::filesystem::path path() const { return m_hidden / "new"; }
    /// requireRoomForResult, with this study's inputs. commit() checks the same, but only after the work is done.
    void requireRoomFor(const Study& study, std::span<const TableId> tables) const;
    /// The `study.toml` that commit() writes. It has the comments of the one that it replaces.
    std::string studyText(const Study& study) const;
    /// Adds `study.toml` and `summary.json`, and puts it all in place of any result that the folder holds.
    void commit(const Study& study, std::string_view summaryJson);

private:
    void discard();

    std::filesystem::path m_folder;
    std::filesystem::path m_hidden;
    Overwrite m_overwrite;
    std::vector<InputFile> m_inputs;
    std::optional<OpenFile> m_lock; ///< shows other processes that this one lives
};

} // namespace seedbed
