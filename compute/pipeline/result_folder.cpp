#include "compute/pipeline/result_folder.h"

#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/core/stopwatch.h"
#include "compute/io/csv_writer.h"
#include "compute/pipeline/job.h"
#include "compute/study/study_file.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr const char* summaryName = "summary.json";

std::string fileNameOf(std::string_view table) {
    return fmt::format("{}.csv", table);
}

std::vector<std::string> tableFileNames() {
    std::vector<std::string> names{fileNameOf(sweepTableName)};
    for (const TableId id : allTables())
        names.push_back(fileNameOf(nameOf(id)));
    return names;
}

/// A hidden folder that the files are written in. Whatever is still there at the end is removed.
class Staging {
public:
    explicit Staging(const fs::path& beside) : m_path(scratchNameBeside(beside)) { fs::create_directories(m_path); }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(m_path, ignored);
    }
    const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
};

void refuseToReplaceInputs(std::span<const InputFile> inputs, const fs::path& folder) {
    std::error_code absent;
    for (const InputFile& input : inputs)
        for (const std::string& name : tableFileNames())
            if (fs::equivalent(input.path, folder / name, absent))
                throw InputError({input.path}, "the result would replace this input", "Choose another folder");
}

/// Leaves the user's other files alone. The summary goes first and comes last, so a folder that has one is whole.
void replaceResult(const fs::path& staged, const fs::path& folder) {
    if (isResultFolder(folder) && fs::remove(folder / summaryName))
        for (const std::string& name : tableFileNames())
            fs::remove(folder / name);
    for (const fs::directory_entry& file : std::vector(fs::directory_iterator(staged), {}))
        if (file.path().filename() != summaryName)
            fs::rename(file, folder / file.path().filename());
    fs::rename(staged / summaryName, folder / summaryName);
}

} // namespace

void requireResultFolder(const fs::path& folder, Overwrite overwrite) {
    std::error_code absent;
    if (!fs::exists(folder, absent))
        return;
    if (!fs::is_directory(folder, absent))
        throw InputError({folder.string()}, "this is not a folder", "Choose another name");
    if (overwrite == Overwrite::No && !fs::is_empty(folder, absent))
        throw InputError({folder.string()}, "the folder is not empty",
                         "Choose another, or add --force to write into it");
}

void saveResultFolder(const ResultFiles& files, const fs::path& folder, Overwrite overwrite) try {
    requireResultFolder(folder, overwrite);
    refuseToReplaceInputs(files.inputs, folder);
    const Stopwatch watch;
    const fs::path target = (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
    const bool exists = fs::exists(target);
    const Staging staging(exists ? target / summaryName : target);
    for (const auto& [name, table] : files.tables)
        writeCsv(table, staging.path() / fileNameOf(name));
    writeFile(staging.path() / "study.toml", studyFileText(files.study, target));
    writeFile(staging.path() / summaryName, files.summaryJson(watch.elapsedMs()));
    if (exists)
        replaceResult(staging.path(), target);
    else
        fs::rename(staging.path(), target);
} catch (const fs::filesystem_error& error) {
    throw Error(Failure::Run, fmt::format("{}: the result cannot be written ({}). Check the path and its permissions.",
                                          folder.string(), error.code().message()));
}

} // namespace seedbed
