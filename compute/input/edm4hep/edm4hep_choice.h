#pragma once

#include "compute/input/edm4hep/edm4hep_contents.h"

namespace seedbed::edm4hep {

/// The rising rows of the hits in the collections that are named. With no names, those are all the reconstructed ones,
/// and the simulated ones from which none was made. A hit that several of them hold is taken once, with a warning.
/// Throws InputError at a name that the file lacks.
std::vector<std::uint32_t> chooseHits(const Contents& contents, std::span<const std::string> names, const Place& place,
                                      std::vector<std::string>& warnings);

} // namespace seedbed::edm4hep
