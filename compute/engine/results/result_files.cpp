#include "compute/engine/results/result_files.h"

#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/engine/results/result_folder.h"
#include "compute/pipeline/stage.h"

#include <fstream>

namespace seedbed {

std::set<std::string> possibleResultFiles() {
    std::set<std::string> names{summaryFileName, studyFileName, foldSumsName,
                                shardRecordName, shardSumsName, tableFileName(sweepTableName)};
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

void writeFileList(const std::filesystem::path& folder, const std::set<std::string>& names) {
    writeFile(folder / fileListName, joined(std::vector(names.begin(), names.end()), "\n") + "\n");
}

} // namespace seedbed
