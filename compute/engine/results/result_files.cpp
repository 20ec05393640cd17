#include "compute/engine/results/result_files.h"

#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/engine/results/result_folder.h"
#include "compute/input/archives/json_file.h"
#include "compute/pipeline/job.h"

#include <fstream>

namespace seedbed {
namespace {

std::set<std::string> filesWith(const std::vector<TableId>& tables, bool ofSweep) {
    std::set<std::string> names{summaryFileName, studyFileName, foldSumsName, shardRecordName, shardSumsName};
    for (const TableId id : tables)
        names.insert(tableFileName(nameOf(id)));
    if (ofSweep)
        names.insert(tableFileName(sweepTableName));
    return names;
}

std::set<std::string> filesOfCommandIn(const std::filesystem::path& folder) try {
    const std::string command = JsonValue(readTextFile(folder / summaryFileName))["command"].text();
    for (const Job job : {Job::Grid, Job::Booklet, Job::Fold, Job::Detector})
        if (nameOf(job) == (command == "explain" ? "booklet" : command))
            return filesWith(tablesOf(job), false);
    return command == "sweep" ? filesWith({}, true) : std::set<std::string>();
} catch (const InputError&) { // it is someone else's summary
    return {};
}

} // namespace

std::set<std::string> possibleResultFiles() {
    return filesWith(allTables(), true);
}

std::set<std::string> filesOfResultIn(const std::filesystem::path& folder) {
    std::set<std::string> names;
    std::ifstream list(folder / fileListName);
    if (!list && isResultFolder(folder))
        names = filesOfCommandIn(folder);
    for (std::string name; std::getline(list, name);)
        if (possibleResultFiles().contains(name))
            names.insert(name);
    std::error_code absent;
    std::erase_if(names, [&](const std::string& name) { return !is_regular_file(folder / name, absent); });
    return names;
}

void writeFileList(const std::filesystem::path& folder, const std::set<std::string>& names) {
    writeFile(folder / fileListName, joined(std::vector(names.begin(), names.end()), "\n") + "\n");
}

} // namespace seedbed
