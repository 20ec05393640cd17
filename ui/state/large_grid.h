#pragma once

#include "ui/state/preview_input.h"

namespace seedbed::ui {

/// The memory that the input's cells take, if their number is far beyond the sliders' reach; otherwise 0.
/// Its settings must be valid.
std::uint64_t largeGridBytes(const PreviewInput& input);

} // namespace seedbed::ui
