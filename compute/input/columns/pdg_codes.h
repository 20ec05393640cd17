// The Particle Data Group's numbers for kinds of particle.
#pragma once

#include "compute/base/table/column.h"

#include <optional>

namespace seedbed {

/// In units of e. Nothing for a number that is no known code.
std::optional<float> chargeOfPdgCode(std::int64_t code);

/// NaN where a code is missing or unknown.
std::vector<float> chargesOfPdgCodes(const Column& codes);

/// Whether most values are the codes of the particles that a tracker commonly sees, as no other numbering's are.
bool looksLikePdgCodes(const Column& column);

} // namespace seedbed
