#include "compute/base/settings/run_settings.h"

#include "compute/base/core/text.h"

namespace seedbed {
namespace {

std::optional<std::uint64_t> sizeIn(const std::optional<std::string>& text) {
    return text ? parseBytes(*text) : std::nullopt;
}

} // namespace

DeviceOptions deviceOptions(const Study& study) {
    return {.workGroup = study[settings::runWorkGroup],
            .maxGroups = study[settings::runMaxGroups],
            .streams = study[settings::runStreams],
            .memoryBytes = sizeIn(study[settings::runMemory])};
}

std::uint64_t hostBudgetBytes(const Study& study) {
    return memoryBudget(sizeIn(study[settings::runMemory]), std::nullopt);
}

std::uint64_t cacheLimitBytes(const Study& study) {
    return sizeIn(study[settings::runCache]).value_or(std::uint64_t{16} << 30);
}

} // namespace seedbed
