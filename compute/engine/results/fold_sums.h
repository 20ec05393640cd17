// fold.cbor, from which a stored fold gets its plot and error bars back without its input.
#pragma once

#include "compute/stages/fold/result.h"

#include <filesystem>

namespace seedbed {

void writeFoldSums(const FoldResult& fold, const std::filesystem::path& folder);

/// `study` is the folder's own. Throws InputError if the file is absent, damaged, of a newer format or of another fold.
FoldResult readFoldSums(const Study& study, const std::filesystem::path& folder);

} // namespace seedbed
