#include "app/commands.h"
#include "app/console.h"
#include "compute/analysis/export/acts_import.h"

namespace seedbed::app {

void importCuts(const std::string& file) {
    const ImportedCuts imported = importActsCuts(readTextFile(file));
    printWarnings(imported.warnings);
    printResult(studyFileText(imported));
}

} // namespace seedbed::app
