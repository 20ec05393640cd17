#include "compute/pipeline/result_folder.h"

#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/pipeline/job.h"
#include "compute/study/study_file.h"

#include <fmt/core.h>
#include <sys/utsname.h>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr const char* summaryName = "summary.json";
/// In a staging folder: the file that its process keeps locked, and then one that says where that runs.
constexpr const char* lockName = "lock";
constexpr const char* ownerName = "owner";

/// All but the summary and the study.
std::vector<std::string> resultFileNames() {
    std::vector<std::string> names{tableFileName(sweepTableName), "fold.cbor", "shard.json", "shard.cbor"};
    for (const TableId id : allTables())
        names.push_back(tableFileName(nameOf(id)));
    return names;
}

void refuseToReplaceInputs(std::span<const InputFile> inputs, const fs::path& folder) {
    std::error_code absent;
    for (const std::string& name : resultFileNames())
        for (const InputFile& input : fs::exists(folder / name, absent) ? inputs : std::span<const InputFile>())
            if (fs::equivalent(input.path, folder / name, absent))
                throw InputError({input.path}, "the result would replace this input", "Choose another folder");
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

fs::path fullPathOf(const fs::path& folder) {
    return (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
}

Error unwritableResult(const fs::path& folder, const fs::filesystem_error& error) {
    return {Failure::Run,
            fmt::format("{}: the result cannot be written ({}). Check the path, its permissions and the free space.",
                        folder.string(), error.code().message())};
}

} // namespace

std::string tableFileName(std::string_view table) {
    return fmt::format("{}.csv", table);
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

StagedResult::StagedResult(const fs::path& folder, Overwrite overwrite, std::span<const InputFile> inputs)
    : m_overwrite(overwrite) {
    try {
        requireResultFolder(folder, overwrite);
        refuseToReplaceInputs(inputs, folder);
        m_folder = fullPathOf(folder);
        removeAbandonedStaging(m_folder.parent_path(), m_folder);
        m_hidden = scratchNameBeside(fs::exists(m_folder) ? m_folder / summaryName : m_folder);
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

void StagedResult::commit(const Study& study, std::string_view summaryJson) try {
    writeFile(path() / "study.toml", studyFileText(study, m_folder));
    writeFile(path() / summaryName, summaryJson);
    if (!fs::exists(m_folder))
        fs::rename(path(), m_folder);
    else if (m_overwrite == Overwrite::No && isResultFolder(m_folder))
        throw InputError({m_folder.string()}, "another run has put its result here meanwhile", "Choose another folder");
    else
        replaceResult();
    discard();
} catch (const fs::filesystem_error& error) {
    throw unwritableResult(m_folder, error);
}

/// Leaves the user's other files alone. The summary goes first and comes last, so a folder that has one is whole. Old
/// tables are moved aside, which unlike removing them takes no time.
void StagedResult::replaceResult() const {
    if (isResultFolder(m_folder) && fs::remove(m_folder / summaryName))
        for (const std::string& name : resultFileNames())
            if (fs::exists(m_folder / name))
                fs::rename(m_folder / name, m_hidden / name);
    for (const fs::directory_entry& file : std::vector(fs::directory_iterator(path()), {}))
        if (file.path().filename() != summaryName)
            fs::rename(file, m_folder / file.path().filename());
    fs::rename(path() / summaryName, m_folder / summaryName);
}

} // namespace seedbed
