// Version 0.2 of RNTuple's binary format. A header lists the fields and their columns, and a footer leads to lists of
// each cluster's pages.
#include "readers/column_writer.h"
#include "readers/ntuple_storage.h"

#include <RZip.h>
#include <TFile.h>
#include <TKey.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <stdexcept>

namespace seedbed::readers {
namespace {

void require(bool isSound) {
    if (!isSound)
        throw std::runtime_error("its RNTuple is inconsistent");
}

Refusal unreadableNtuple() {
    return {"holds an RNTuple in a trial format, which only the ROOT that wrote it reads",
            "Convert it to a TTree with that ROOT, or write it again with ROOT 6.34 or later"};
}

/// Takes values from the front of some bytes.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : m_bytes(bytes) {}

    std::string_view bytes(std::uint64_t count) {
        require(count <= m_bytes.size());
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(count);
        return taken;
    }

    template <class T>
    T take() {
        T value{};
        bytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }

    std::uint64_t bigEndian(std::size_t size) {
        std::uint64_t value = 0;
        for (const unsigned char byte : bytes(size))
            value = value << 8 | byte;
        return value;
    }

    std::string text() { return std::string(bytes(take<std::uint32_t>())); }

    /// A frame starts with its size, which is negative for a list.
    Cursor frame() {
        const auto size = take<std::uint64_t>();
        return Cursor(bytes(std::min(size, -size) - sizeof size));
    }

    std::vector<Cursor> frames() {
        Cursor list = frame();
        std::vector<Cursor> items;
        for (auto count = list.take<std::uint32_t>(); count > 0; --count)
            items.push_back(list.frame());
        return items;
    }

private:
    std::string_view m_bytes;
};

struct Block {
    std::uint32_t storedBytes = 0;
    std::uint64_t offset = 0;
};

std::string readBlock(TFile& file, Block block, std::uint64_t size) {
    require(block.storedBytes <= file.GetSize());
    std::string stored(block.storedBytes, '\0');
    require(!file.ReadBuffer(stored.data(), block.offset, block.storedBytes));
    if (stored.size() == size)
        return stored;
    std::string bytes;
    for (std::size_t used = 0; bytes.size() < size;) {
        constexpr std::size_t zipHeaderBytes = 9;
        auto* from = reinterpret_cast<unsigned char*>(&stored[used]);
        int packed = 0, unpacked = 0, written = 0;
        require(used + zipHeaderBytes <= stored.size() && R__unzip_header(&packed, from, &unpacked) == 0);
        used += packed;
        require(used <= stored.size());
        bytes.resize(bytes.size() + unpacked);
        R__unzip(&packed, from, &unpacked, reinterpret_cast<unsigned char*>(&bytes[bytes.size() - unpacked]), &written);
        require(written == unpacked);
    }
    require(bytes.size() == size);
    return bytes;
}

struct Encoding {
    enum class Kind { Offset, Unsigned, Signed, Real, Bit };

    Kind kind;
    std::size_t bytes;
    bool isSplit; ///< a page has all first bytes, then all second ones. Offsets are differences, and signs zigzag
};

Encoding encodingOf(std::uint16_t type) {
    using enum Encoding::Kind;
    static const std::map<std::uint16_t, Encoding> encodings{
        {0x01, {Offset, 8, false}},   {0x02, {Offset, 4, false}},   {0x05, {Unsigned, 1, false}},
        {0x06, {Bit, 0, false}},      {0x07, {Real, 8, false}},     {0x08, {Real, 4, false}},
        {0x0A, {Unsigned, 8, false}}, {0x0B, {Unsigned, 4, false}}, {0x0C, {Unsigned, 2, false}},
        {0x0D, {Unsigned, 1, false}}, {0x0E, {Offset, 8, true}},    {0x0F, {Offset, 4, true}},
        {0x10, {Real, 8, true}},      {0x11, {Real, 4, true}},      {0x13, {Unsigned, 8, true}},
        {0x14, {Unsigned, 4, true}},  {0x15, {Unsigned, 2, true}},  {0x16, {Signed, 8, false}},
        {0x17, {Signed, 4, false}},   {0x18, {Signed, 2, false}},   {0x19, {Signed, 1, false}},
        {0x1A, {Signed, 8, true}},    {0x1B, {Signed, 4, true}},    {0x1C, {Signed, 2, true}}};
    if (!encodings.contains(type))
        throw unreadableNtuple();
    return encodings.at(type);
}

Number decodeValue(std::uint64_t bits, Encoding encoding) {
    if (encoding.kind == Encoding::Kind::Real)
        return encoding.bytes == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(std::uint32_t(bits));
    if (encoding.kind != Encoding::Kind::Signed)
        return bits;
    const std::size_t spare = 64 - 8 * encoding.bytes;
    return encoding.isSplit ? std::int64_t(bits >> 1 ^ -(bits & 1)) : std::int64_t(bits << spare) >> spare;
}

void decodePage(std::string_view page, std::size_t count, Encoding encoding, std::vector<Number>& values) {
    const auto byteAt = [&](std::size_t i) -> std::uint64_t { return static_cast<unsigned char>(page[i]); };
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::uint64_t bits = encoding.kind == Encoding::Kind::Bit ? byteAt(i / 8) >> i % 8 & 1 : 0;
        for (std::size_t byte = 0; byte < encoding.bytes; ++byte)
            bits |= byteAt(encoding.isSplit ? byte * count + i : i * encoding.bytes + byte) << 8 * byte;
        sum += bits;
        values.push_back(encoding.kind == Encoding::Kind::Offset && encoding.isSplit ? sum
                                                                                     : decodeValue(bits, encoding));
    }
}

class EarlyNtuple : public NtupleStorage {
public:
    explicit EarlyNtuple(TKey& key) : m_file(*key.GetFile()) {
        const std::string bytes = readBlock(
            m_file,
            {std::uint32_t(key.GetNbytes() - key.GetKeylen()), std::uint64_t(key.GetSeekKey() + key.GetKeylen())},
            key.GetObjlen());
        Cursor anchor(bytes);
        anchor.bytes(6); // its size and class version
        if (anchor.bigEndian(4) != 0x0000'0002)
            throw unreadableNtuple();
        anchor.bytes(4); // the minor version and patch
        const auto nextEnvelope = [&] {
            const std::uint64_t offset = anchor.bigEndian(8), stored = anchor.bigEndian(8);
            return readBlock(m_file, {std::uint32_t(stored), offset}, anchor.bigEndian(8));
        };
        readHeader(Cursor(nextEnvelope()));
        readFooter(Cursor(nextEnvelope()));
    }

    ItemRange contentsOf(std::size_t list, std::size_t cluster, std::uint64_t item) override {
        const std::vector<Number>& ends = valuesOf(m_columnsOfFields[list].at(0), cluster);
        return {cluster, item == 0 ? 0 : std::uint64_t(ends.at(item - 1)), std::uint64_t(ends.at(item))};
    }

    void append(std::size_t field, ItemRange items, Values& values) override {
        const bool isText = m_fields[field].type == "std::string";
        const std::vector<Number>& stored = valuesOf(m_columnsOfFields[field].at(isText ? 1 : 0), items.cluster);
        for (std::uint64_t item = items.first; item < items.end; ++item) {
            if (!isText) {
                values.numbers.push_back(stored.at(item));
                continue;
            }
            const ItemRange letters = contentsOf(field, items.cluster, item);
            std::string& text = values.texts.emplace_back();
            for (std::uint64_t letter = letters.first; letter < letters.end; ++letter)
                text.push_back(static_cast<unsigned char>(stored.at(letter)));
        }
    }

private:
    struct Page {
        std::uint32_t count = 0;
        Block block;
    };

    struct StoredColumn {
        std::uint16_t type = 0;
        std::vector<std::vector<Page>> pages; ///< by cluster
        std::optional<std::size_t> heldCluster;
        std::vector<Number> held;
    };

    void readHeader(Cursor header) {
        header.bytes(16); // the envelope's kind and size, and feature flags
        for (int i = 0; i < 3; ++i)
            header.text(); // the name, the description and the writer
        for (const Cursor& field : header.frames())
            addField(field);
        m_columnsOfFields.resize(m_fields.size());
        for (Cursor column : header.frames()) {
            m_columns.emplace_back().type = column.take<std::uint16_t>();
            column.bytes(2); // its bits
            m_columnsOfFields.at(column.take<std::uint32_t>()).push_back(m_columns.size() - 1);
        }
        for (Cursor alias : header.frames()) {
            const auto column = alias.take<std::uint32_t>();
            m_columnsOfFields.at(alias.take<std::uint32_t>()).push_back(column);
        }
    }

    void addField(Cursor record) {
        using enum NtupleField::Role;
        record.bytes(8); // versions
        const auto parent = record.take<std::uint32_t>();
        const auto role = record.take<std::uint16_t>();
        const bool isArray = (record.take<std::uint16_t>() & 1) != 0;
        require(parent <= m_fields.size());
        NtupleField field;
        field.role = isArray ? Array : role < 3 ? std::array{Value, List, Record}[role] : Other;
        field.arraySize = isArray ? record.take<std::uint64_t>() : 0;
        field.name = record.text();
        field.type = record.text();
        if (parent < m_fields.size())
            field.parent = parent;
        m_fields.push_back(std::move(field));
    }

    void readFooter(Cursor footer) {
        footer.bytes(24);                     // as in the header, and the header's checksum
        if (!footer.frame().frames().empty()) // fields that were added after the first entry
            throw unreadableNtuple();
        footer.frame(); // groups of columns
        for (Cursor group : footer.frames()) {
            group.bytes(20); // its entries and clusters
            const auto size = group.take<std::uint64_t>();
            readPageList(Cursor(readBlock(m_file, {group.take<std::uint32_t>(), group.take<std::uint64_t>()}, size)));
        }
    }

    void readPageList(Cursor list) {
        list.bytes(16);
        for (Cursor cluster : list.frames()) {
            require(cluster.take<std::uint64_t>() == m_clusterStarts.back());
            m_clusterStarts.push_back(m_clusterStarts.back() + cluster.take<std::uint64_t>());
        }
        require(std::ranges::is_sorted(m_clusterStarts));
        Cursor clusters = list.frame();
        for (auto left = clusters.take<std::uint32_t>(); left > 0; --left) {
            std::vector<Cursor> columns = clusters.frames();
            require(columns.size() == m_columns.size());
            for (std::size_t i = 0; i < columns.size(); ++i) {
                Cursor& column = columns[i];
                std::vector<Page>& pages = m_columns[i].pages.emplace_back();
                for (auto count = column.take<std::uint32_t>(); count > 0; --count)
                    pages.push_back(
                        {column.take<std::uint32_t>(), {column.take<std::uint32_t>(), column.take<std::uint64_t>()}});
            }
        }
    }

    const std::vector<Number>& valuesOf(std::size_t index, std::size_t cluster) {
        StoredColumn& column = m_columns.at(index);
        if (column.heldCluster != cluster) {
            const Encoding encoding = encodingOf(column.type);
            column.held.clear();
            for (const Page& page : column.pages.at(cluster)) {
                const std::size_t count = page.count;
                const std::size_t size =
                    encoding.kind == Encoding::Kind::Bit ? (count + 7) / 8 : count * encoding.bytes;
                decodePage(readBlock(m_file, page.block, size), count, encoding, column.held);
            }
            column.heldCluster = cluster;
        }
        return column.held;
    }

    TFile& m_file;
    std::vector<StoredColumn> m_columns;
    std::vector<std::vector<std::size_t>> m_columnsOfFields;
};

} // namespace

std::unique_ptr<NtupleStorage> openEarlyNtuple(TKey& key) {
    return std::make_unique<EarlyNtuple>(key);
}

} // namespace seedbed::readers
