#include "compute/input/experiments/read_source.h"

#include "compute/input/archives/foreign_formats.h"

#include <algorithm>

namespace seedbed {

FileEvents readSource(const HitSource& source, const Study& study, const std::set<std::string>& asText) {
    if (!source.isJson) {
        // Before it is read whole, or a large one would be refused for its size.
        if (const std::optional<InputError> refusal = refusalOfFormat(source.hits))
            throw InputError(*refusal);
        return readTableEvents(source, study, asText);
    }
    FileEvents read = readVeloEvent(source, study);
    for (const RawEvent& event : read.events)
        if (std::ranges::any_of(asText, [&](const std::string& name) { return event.hits.find(name) != nullptr; }))
            throw InputError({source.hits.string()}, "has numbers in a column that another file has as text",
                             "Open these files apart");
    return read;
}

} // namespace seedbed
