#include "app/input.h"

#include "app/console.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/loading/load.h"

namespace seedbed::app {

bool isThere(const std::string& input) {
    return isExample(input) || inputExists(input);
}

void requireSomeInput(const Study& study) {
    if (study[settings::inputPaths].empty())
        throw InputError("There is no input", "Name a file or folder of hits, a study, example:silicon or example:tpc");
}

std::shared_ptr<const Dataset> loadInput(Study& study) {
    requireSomeInput(study);
    std::shared_ptr<const Dataset> data = loadDataset(study, consoleProgress("read", "file"));
    study = suitedTo(study, traitsOf(*data));
    return data;
}

} // namespace seedbed::app
