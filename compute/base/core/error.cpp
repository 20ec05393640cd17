#include "compute/base/core/error.h"

#include <fmt/core.h>

namespace seedbed {

std::string toText(const Place& place) {
    return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

InputError::InputError(std::string_view cause, std::string_view remedy)
    : Error(Failure::Input, fmt::format("{}. {}{}", cause, remedy, remedy.ends_with('?') ? "" : ".")) {}

InputError::InputError(const Place& place, std::string_view cause, std::string_view remedy)
    : InputError(fmt::format("{}: {}", toText(place), cause), remedy) {}

} // namespace seedbed
