#pragma once

#include "compute/pipeline/batch.h"
#include "compute/stages/select/joined_columns.h"

namespace seedbed {

/// For each row, the row of `partners` that has the same `event` and the same value of `key`, or else their count.
/// The partners rise by those two.
std::vector<std::uint32_t> findPartners(Host& host, const Table& rows, const Table& partners, std::string_view key);
Buffer<std::uint32_t> findPartners(Stream& stream, const DeviceTable& rows, const Table& partners,
                                   std::string_view key);

/// The batch's table with these of its joined columns. They are missing in a row that has no particle.
template <class Backend>
typename Backend::Table joinedTable(Batch<Backend>& batch, TableId table, std::span<const JoinedColumn> columns);

/// Of the table and those that these columns come from, the one that takes the most stages to make.
TableId lastTableOf(TableId table, std::span<const JoinedColumn> columns);

} // namespace seedbed
