#pragma once

#include <map>
#include <string>
#include <vector>

namespace seedbed {

/// One row of a setting that is a table, such as `{ min_pt = 0.2, branches = 0 }`. Each cell is a TOML value, kept as
/// text until whoever reads the table says which type it has.
using SettingRow = std::map<std::string, std::string, std::less<>>;
using SettingRows = std::vector<SettingRow>;

} // namespace seedbed
