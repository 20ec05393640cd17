// A column has one type in all events, whatever each file alone would suggest.
#pragma once

#include "compute/base/table/table.h"

#include <set>

namespace seedbed {

/// What the columns of many events hold.
class ColumnCensus {
public:
    ColumnCensus() = default;
    ColumnCensus(const Table& hits, const std::string& file);

    void include(const ColumnCensus& later);

    /// The columns that some events hold as text and others as numbers.
    std::set<std::string> partlyText() const;
    /// Each column in order of its first appearance; none may be partly text. Where an event lacks a column its values
    /// are missing, with a warning; lacking one that places hits is an InputError.
    Schema commonSchema(std::vector<std::string>& warnings) const;

private:
    /// The file names are the first to which they apply, or empty.
    struct Seen {
        std::string name;
        std::set<ColumnType> types; ///< of the events that have a value there
        std::set<std::string> texts;
        bool hasMissing = false;
        bool isLong = false; ///< it has a whole number that a float may round
        std::uint64_t unsignedBits = 0;
        std::string file;
        std::string fileLacking;
        std::string filePastSigned;
        std::string filePastDouble; ///< has a whole number that a double would round

        Field commonField() const;
    };

    std::vector<Seen> m_columns;
    std::string m_fileWithHits;
};

/// An event's hits with the common columns, types and dictionaries.
Table conformed(const Table& hits, const Schema& schema);

/// The same hits, with only those texts in their dictionaries that they use.
Table withOwnDictionaries(const Table& hits);

} // namespace seedbed
