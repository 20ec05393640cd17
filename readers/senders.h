#pragma once

#include "readers/column_writer.h"
#include "readers/podio_file.h"

namespace seedbed::readers {

/// A column for each leaf that holds numbers or text, alone or in lists.
void sendTree(TTree& tree, const Request& request, TableWriter& table);
/// The same for an RNTuple.
void sendLeaves(Entries& entries, const Request& request, TableWriter& table);

/// The table of edm4hep_stream.h.
void sendPodio(Entries& events, const PodioLayout& layout, const PodioMetadata& metadata, const Request& request,
               TableWriter& table);

} // namespace seedbed::readers
