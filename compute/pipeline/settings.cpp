#include "compute/pipeline/settings.h"

#include "compute/core/text.h"

namespace seedbed {

DeviceOptions deviceOptions(const Study& study) {
    const std::optional<std::string> memory = study[settings::runMemory];
    return {.workGroup = study[settings::runWorkGroup],
            .maxGroups = study[settings::runMaxGroups],
            .streams = study[settings::runStreams],
            .memoryBytes = memory ? parseBytes(*memory) : std::nullopt};
}

} // namespace seedbed
