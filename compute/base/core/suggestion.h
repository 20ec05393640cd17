#pragma once

#include "compute/base/core/text.h"

namespace seedbed {

/// The remedy for an unknown word: "Did you mean …?" if a name is close to it, and `otherwise` if none is.
inline std::string suggestion(std::string_view word, std::span<const std::string> names, std::string otherwise) {
    const std::string meant = nearest(word, names);
    return meant.empty() ? std::move(otherwise) : "Did you mean " + meant + "?";
}

} // namespace seedbed
