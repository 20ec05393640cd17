#include "app/commands.h"
#include "app/console.h"
#include "compute/compare/compare.h"
#include "compute/core/error.h"

namespace seedbed::app {

void compareResults(const Options& options) {
    if (options.inputs.size() != 2)
        throw InputError("A comparison takes two results", "Name the reference's folder, then the other");
    const Outcome reference = readOutcome(options.inputs[0]);
    const Comparison comparison = compare(reference, readOutcome(options.inputs[1]));
    printResult(options.json ? toJson(comparison) : toText(comparison));
}

} // namespace seedbed::app
