// Another program's seeds or tracks, by the events of a dataset.
#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/input/outside/result_file.h"

#include <map>

namespace seedbed {

/// It never changes, so threads share it freely.
class OutsideResults {
public:
    /// Reads the files, unless the last call for this kind read the same ones. Throws InputError, also for results that
    /// are of other events than the data's.
    OutsideResults(std::span<const std::string> paths, ResultKind kind, const Dataset& data);

    struct OfEvent {
        std::shared_ptr<const ResultFile> file; ///< null if no file has the event
        const EventLists* lists = nullptr;
    };
    OfEvent find(std::uint64_t event) const;

    std::vector<InputFile> files() const;
    const std::vector<std::string>& warnings() const { return m_warnings; }

    struct Index;

private:
    struct Entry {
        std::size_t file = 0;
        std::size_t position = 0; ///< among that file's events
        Place place;
    };

    void assignEvents(const Dataset& data);
    void checkEvents(const Dataset& data);

    std::shared_ptr<const Index> m_index;
    std::map<std::uint64_t, Entry> m_events;
    std::vector<std::string> m_warnings;
};

} // namespace seedbed
