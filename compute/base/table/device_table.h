#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/table.h"

namespace seedbed {

/// A table on a device, as one buffer of equal planes of 32-bit words, so that one kernel argument reaches every
/// column. Row r of plane p is word `p * stride() + r`.
///
/// A column takes one plane; a 64-bit column takes two, low words then high words. A plane of missing marks follows
/// if the field may be missing.
class DeviceTable {
public:
    DeviceTable() = default;
    /// Allocates the planes and leaves them unwritten.
    DeviceTable(Stream& stream, Schema schema, std::uint32_t rowCount);

    const Schema& schema() const { return m_schema; }
    std::uint32_t rowCount() const { return m_rowCount; }
    std::uint32_t planeCount() const { return m_firstPlanes.back(); }
    std::uint64_t stride() const { return m_stride; }
    const Buffer<std::uint32_t>& words() const { return m_words; }

    std::uint32_t firstPlane(std::size_t column) const { return m_firstPlanes[column]; }
    /// The word at which a column starts. The caller knows it to exist.
    std::uint64_t offset(std::string_view name) const;

private:
    Schema m_schema;
    std::vector<std::uint32_t> m_firstPlanes{0};
    std::uint32_t m_rowCount = 0;
    std::uint64_t m_stride = 0;
    Buffer<std::uint32_t> m_words;
};

std::uint32_t planeCount(const Field& field);
std::uint32_t planeCount(const Schema& schema);

DeviceTable upload(Stream& stream, const Table& table);
/// Joins the rows of tables that have the same columns, without a copy of them all on the host.
DeviceTable uploadJoined(Stream& stream, std::span<const Table> parts);
Table download(Stream& stream, const DeviceTable& table);

/// Copies every column of `from` into the column of the same name in `to`, which has as many rows.
void copyColumns(Stream& stream, const DeviceTable& from, const DeviceTable& to);

/// The rows that `rows` lists, in that order.
DeviceTable gather(Stream& stream, const DeviceTable& table, const Buffer<std::uint32_t>& rows);

} // namespace seedbed
