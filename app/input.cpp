#include "app/input.h"

#include "app/console.h"
#include "compute/dataset/settings.h"
#include "compute/files/input_tree.h"
#include "compute/loading/load.h"
#include "compute/pipeline/validate.h"
#include "compute/study/paths.h"

namespace seedbed::app {

bool isThere(const std::string& input) {
    return isExample(input) || inputExists(input);
}

void requireValidInput(const Study& study) {
    if (study[settings::inputPaths].empty())
        throw InputError("There is no input", "Name a file or folder of hits, a study, example:silicon or example:tpc");
    requireValid(findRangeProblems(study, Stage::Input));
    requireValid(findInputProblems(study));
}

std::shared_ptr<const Dataset> loadInput(const Study& study) {
    requireValidInput(study);
    return loadDataset(study, consoleProgress("read", "file"));
}

} // namespace seedbed::app
