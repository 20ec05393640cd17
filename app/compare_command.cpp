#include "app/commands.h"
#include "app/console.h"
#include "compute/analysis/compare/compare.h"

namespace seedbed::app {

void compareResults(const Options& options) {
    const Outcome reference = readOutcome(options.inputs.at(0));
    const Comparison comparison = compare(reference, readOutcome(options.inputs.at(1)));
    printResult(options.json ? toJson(comparison) : toText(comparison));
}

} // namespace seedbed::app
