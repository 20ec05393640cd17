#pragma once

#include <array>

namespace seedbed {

/// What VELO events say of a particle besides its motion: its PDG code, and then flags.
inline constexpr std::array veloCategories{"pid",      "isLong",          "isDown",         "hasVelo",         "hasUT",
                                           "hasScifi", "fromBeautyDecay", "fromCharmDecay", "fromStrangeDecay"};

} // namespace seedbed
