#include "compute/engine/results/result_folder.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/study_comments.h"
#include "compute/base/settings/study_file.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

/// In a staging folder: the file that its process keeps locked, and then one that says where that runs.
constexpr const char* lockName = "lock";
constexpr const char* ownerName = "owner";

/// A study may be replaced by that of its own result, which keeps its comments.
void refuseToReplaceInputs(const fs::path& folder, const WriteGuard& guard) {
    for (const std::string& name : filesOfResultIn(folder))
        if (name != studyFileName)
            guard.requireNoInput(folder / name);
}

std::set<std::string> fileNamesIn(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        names.insert(entry.path().filename());
    return names;
}

/// Makes every move, or else takes back those that it made.
void moveAll(const std::vector<std::pair<fs::path, fs::path>>& moves) {
    std::size_t made = 0;
    try {
        for (; made < moves.size(); ++made)
            fs::rename(moves[made].first, moves[made].second);
    } catch (const fs::filesystem_error&) {
        for (std::error_code ignored; made > 0; --made)
            fs::rename(moves[made - 1].second, moves[made - 1].first, ignored);
        throw;
    }
}

void requireRoom(const fs::path& folder, const std::set<std::string>& names, const WriteGuard& guard) {
    guard.requireRoomForResult(folder);
    refuseToReplaceInputs(folder, guard);
    const std::set<std::string> replaced = filesOfResultIn(folder);
    std::error_code absent;
    for (const std::string& name : names)
        if (fs::exists(fs::symlink_status(folder / name, absent)) && !replaced.contains(name))
            throw InputError({(folder / name).string()}, "no result wrote this file, and this one would replace it",
                             "Move it away, or choose another folder");
}

/// The summary goes first and comes last, so a folder that has one is whole. Old files are moved aside, which can be
/// undone, and unlike removing them takes no time.
void replaceResult(const fs::path& aside, const fs::path& staged, const fs::path& folder,
                   const std::set<std::string>& names) {
    std::set<std::string> old = filesOfResultIn(folder);
    std::vector<std::pair<fs::path, fs::path>> moves;
    if (old.erase(summaryFileName) > 0)
        moves.emplace_back(folder / summaryFileName, aside / summaryFileName);
    for (const std::string& name : old)
        moves.emplace_back(folder / name, aside / name);
    if (fs::exists(folder / fileListName))
        moves.emplace_back(folder / fileListName, aside / fileListName);
    moves.emplace_back(staged / fileListName, folder / fileListName);
    for (const std::string& name : names)
        if (name != summaryFileName)
            moves.emplace_back(staged / name, folder / name);
    moves.emplace_back(staged / summaryFileName, folder / summaryFileName);
    moveAll(moves);
}

std::string machineLine() {
    utsname machine{};
    uname(&machine);
    return fmt::format("{}\n", machine.nodename);
}

/// Some cluster file systems do not show a lock to other machines, so there it proves nothing. Another machine's
/// staging is given up only to a new attempt at the same result.
bool isAbandoned(const fs::path& hidden, const fs::path& target) try {
    const std::string owner = readFile(hidden / ownerName);
    return (owner.starts_with(machineLine()) || owner.ends_with('\n' + target.string())) &&
           OpenFile::forLocking(hidden / lockName).tryLock();
} catch (const Error&) {
    return false;
}

void removeAbandonedStaging(const fs::path& parent, const fs::path& target) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : std::vector(fs::directory_iterator(parent, ignored), {}))
        if (entry.path().filename().string().starts_with(".partial-") && isAbandoned(entry, target))
            fs::remove_all(entry, ignored);
}

Error unwritableResult(const fs::path& folder, const fs::filesystem_error& error) {
    return {Failure::Run,
            fmt::format("{}: the result cannot be written ({}). Check the path, its permissions and the free space.",
                        folder.string(), error.code().message())};
}

} // namespace

std::set<std::string> possibleResultFiles() {
    std::set<std::string> names{summaryFileName, studyFileName,  foldSumsName,
                                shardRecordName, shardSumsName,  tableFileName(sweepTableName),
                                bestStudyName,   tuneRecordName, tableFileName(trialsTableName)};
    for (const TableId id : tablesOf(allStages()))
        names.insert(tableFileName(id.name));
    return names;
}

std::set<std::string> filesOfResultIn(const std::filesystem::path& folder) {
    std::set<std::string> names;
    std::ifstream list(folder / fileListName);
    for (std::string name; std::getline(list, name);)
        if (possibleResultFiles().contains(name))
            names.insert(name);
    std::error_code absent;
    std::erase_if(names, [&](const std::string& name) { return !is_regular_file(folder / name, absent); });
    return names;
}

void requireResultFolder(const fs::path& folder, Overwrite overwrite) {
    std::error_code absent;
    if (!fs::exists(folder, absent))
        return;
    if (!fs::is_directory(folder, absent))
        throw InputError({folder.string()}, "this is not a folder", "Choose another name");
    removeAbandonedStaging(folder, fullPathOf(folder));
    if (overwrite == Overwrite::No && !fs::is_empty(folder, absent))
        throw InputError({folder.string()}, "the folder is not empty",
                         "Choose another, or add --force to write into it");
}

void requireRoomForResult(const fs::path& folder, std::span<const TableId> tables, const WriteGuard& guard) {
    std::set<std::string> names{summaryFileName, studyFileName};
    for (const TableId id : tables) {
        names.insert(tableFileName(id.name));
        if (id == tables::fold)
            names.insert(foldSumsName);
    }
    requireRoom(folder, names, guard);
}

void requireRoomForSweep(const fs::path& folder, const WriteGuard& guard) {
    requireRoom(folder, {summaryFileName, studyFileName, tableFileName(sweepTableName)}, guard);
}

void requireRoomForTune(const fs::path& folder, const WriteGuard& guard) {
    requireRoom(folder, {summaryFileName, studyFileName, tableFileName(trialsTableName), bestStudyName, tuneRecordName},
                guard);
}

StagedResult::StagedResult(const fs::path& folder, Overwrite overwrite, std::span<const InputFile> inputs)
    : m_overwrite(overwrite), m_inputs(inputs.begin(), inputs.end()) {
    try {
        requireResultFolder(folder, overwrite);
        refuseToReplaceInputs(folder, WriteGuard(Study(), inputs));
        m_folder = fullPathOf(folder);
        removeAbandonedStaging(m_folder.parent_path(), m_folder);
        m_hidden = scratchNameBeside(fs::exists(m_folder) ? m_folder / summaryFileName : m_folder);
        fs::create_directories(path());
        if (m_lock.emplace(OpenFile::create(m_hidden / lockName)).tryLock())
            writeFile(m_hidden / ownerName, machineLine() + m_folder.string());
    } catch (const fs::filesystem_error& error) {
        discard();
        throw unwritableResult(folder, error);
    } catch (...) {
        discard();
        throw;
    }
}

void StagedResult::discard() {
    std::error_code ignored;
    // The owner goes last, so that a process which dies meanwhile leaves what the next can recognise.
    for (const fs::directory_entry& entry : std::vector(fs::directory_iterator(m_hidden, ignored), {}))
        if (entry.path().filename() != lockName && entry.path().filename() != ownerName)
            fs::remove_all(entry, ignored);
    m_lock.reset();
    fs::remove_all(m_hidden, ignored);
}

void StagedResult::requireRoomFor(const Study& study, std::span<const TableId> tables) const {
    requireRoomForResult(m_folder, tables, WriteGuard(study, m_inputs));
}

std::string StagedResult::studyText(const Study& study) const {
    return withCommentsOfFile(m_folder / studyFileName, studyFileText(study, m_folder));
}

void StagedResult::commit(const Study& study, std::string_view summaryJson) try {
    writeFile(path() / studyFileName, studyText(study));
    writeFile(path() / summaryFileName, summaryJson);
    const std::set<std::string> names = fileNamesIn(path());
    writeFile(path() / fileListName, joined(std::vector(names.begin(), names.end()), "\n") + "\n");
    if (m_overwrite == Overwrite::No && isResultFolder(m_folder))
        throw InputError({m_folder.string()}, "another run has put its result here meanwhile", "Choose another folder");
    requireRoom(m_folder, names, WriteGuard(study, m_inputs));
    if (fs::exists(m_folder))
        replaceResult(m_hidden, path(), m_folder, names);
    else
        fs::rename(path(), m_folder);
    discard();
} catch (const fs::filesystem_error& error) {
    throw unwritableResult(m_folder, error);
}

} // namespace seedbed
