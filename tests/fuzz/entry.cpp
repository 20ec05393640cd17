// What libFuzzer calls. It ignores options that start with two hyphens, which leaves --target=NAME to this file.
#include "compute/base/core/error.h"
#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

namespace {

const seedbed::fuzz::Target* chosenTarget = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const char* argument : std::span(*arguments, *count))
        for (const seedbed::fuzz::Target& target : seedbed::fuzz::targets())
            if (argument == "--target=" + std::string(target.name))
                chosenTarget = &target;
    if (!chosenTarget) {
        std::cerr << "Give --target=NAME, which is one of:";
        for (const seedbed::fuzz::Target& target : seedbed::fuzz::targets())
            std::cerr << ' ' << target.name;
        std::cerr << '\n';
        std::_Exit(2);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
    chosenTarget->read({reinterpret_cast<const char*>(bytes), size});
    return 0;
} catch (const seedbed::Error&) {
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
