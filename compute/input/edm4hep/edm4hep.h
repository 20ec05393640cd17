#pragma once

#include "compute/input/edm4hep/edm4hep_contents.h"
#include "compute/input/events/file_events.h"
#include "compute/input/tables/decoded_file.h"

namespace seedbed {

/// Whether the ROOT reader has sent the table of edm4hep_stream.h.
bool isEdm4hep(const EntryTable& entries);

/// The tracker hits of an EDM4hep or EDM4eic file, as one table.
class Edm4hepFile : public DecodedFile {
public:
    /// Takes the collections in `input.collections`, or else each hit once. Throws InputError.
    Edm4hepFile(const InputFile& source, const EntryTable& entries, const Study& study);

    /// An event for each entry, with the truth that is linked to it.
    FileEvents events(const HitSource& input, const Study& study, const std::set<std::string>& asText) const;

private:
    struct Chosen {
        edm4hep::Contents contents;
        std::vector<std::uint32_t> rows;
        std::map<LayerKey, Axis> axes;
        Table hits;
        std::vector<std::string> warnings;
    };

    static Chosen choose(const EntryTable& entries, const Study& study, const Place& place);
    Edm4hepFile(const InputFile& source, Chosen chosen);

    Chosen m_chosen;
};

} // namespace seedbed
