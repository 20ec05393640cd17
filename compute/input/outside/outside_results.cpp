#include "compute/input/outside/outside_results.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/experiments/file_names.h"
#include "compute/input/outside/result_paths.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>

namespace seedbed {

/// What is known of the files, whatever the data.
struct OutsideResults::Index {
    struct File {
        ResultFile outline;                     ///< its events have no lists
        std::shared_ptr<const ResultFile> held; ///< null once the others have taken their share of the memory
    };
    std::vector<File> files;
    std::string stamps;
};

namespace {

using ResultIndex = OutsideResults::Index;

ResultIndex indexResults(std::span<const std::filesystem::path> paths, std::string stamps) {
    ResultIndex index{std::vector<ResultIndex::File>(paths.size()), std::move(stamps)};
    std::atomic<std::uint64_t> bytes = 0;
    parallelFor(paths.size(), [&](std::size_t i) {
        const auto file = std::make_shared<const ResultFile>(readResultFile(paths[i]));
        const auto outline = [](const EventLists& lists) { return EventLists{lists.event, lists.line}; };
        index.files[i].outline = {file->source, file->ofMeasurements, mapped(file->events, outline), file->warnings};
        if (bytes.fetch_add(file->bytesHeld()) < hostMemoryBytes() / 8)
            index.files[i].held = file;
    });
    return index;
}

/// Every worker of a run asks for the same files, and so does every edit in the window.
std::shared_ptr<const ResultIndex> sharedIndexOf(std::span<const std::filesystem::path> paths, ResultKind kind) {
    static std::mutex reading;
    static std::map<ResultKind, std::shared_ptr<const ResultIndex>> latest;
    std::string stamps;
    for (const std::filesystem::path& path : paths)
        stamps += fmt::format("{}\n{}\n", path.string(), stampOf(path));
    const std::scoped_lock lock(reading);
    std::shared_ptr<const ResultIndex>& index = latest[kind];
    if (!index || index->stamps != stamps)
        index = std::make_shared<const ResultIndex>(indexResults(paths, std::move(stamps)));
    return index;
}

/// The 2 of "gnn_v2.csv" is no event's, unless such files are many.
std::optional<std::uint64_t> eventInName(const std::filesystem::path& path, bool isOneOfSeveral) {
    const FileName name = parseFileName(path.filename());
    const std::size_t word = name.prefix.find("event");
    const std::size_t after = word == std::string::npos ? word : name.prefix.find_first_not_of("-_ ", word + 5);
    const bool saysEvent = after != std::string::npos && name.prefix[after] >= '0' && name.prefix[after] <= '9';
    return saysEvent || isOneOfSeveral ? name.eventNumber() : std::nullopt;
}

std::string describeEvents(const Dataset& data) {
    if (data.events.size() < 2)
        return data.events.empty() ? "no event" : fmt::format("only event {}", data.events.front().number);
    return fmt::format("{} from {} to {}", counted(data.events.size(), "event"), data.events.front().number,
                       data.events.back().number);
}

} // namespace

OutsideResults::OutsideResults(std::span<const std::string> paths, ResultKind kind, const Dataset& data) {
    ResultPaths found = findResultPaths(paths, kind);
    m_index = sharedIndexOf(found.files, kind);
    m_warnings = std::move(found.warnings);
    constexpr std::size_t mostShown = 5;
    std::size_t count = 0;
    for (const Index::File& file : m_index->files)
        for (const std::string& warning : file.outline.warnings)
            if (++count <= mostShown)
                m_warnings.push_back(warning);
    if (count > mostShown)
        m_warnings.push_back(
            fmt::format("The files gave {} of this sort.", counted(count - mostShown, "more warning")));
    assignEvents(data);
    checkEvents(data);
}

void OutsideResults::assignEvents(const Dataset& data) {
    for (std::size_t i = 0; i < m_index->files.size(); ++i) {
        const ResultFile& file = m_index->files[i].outline;
        for (std::size_t position = 0; position < file.events.size(); ++position) {
            const Place place{file.source.path, file.events[position].line};
            std::optional<std::uint64_t> number = file.events[position].event;
            if (!number)
                number = eventInName(place.file, m_index->files.size() > 1);
            if (!number && data.events.size() != 1)
                throw InputError(place,
                                 "nothing says which event this is of, and the input has " + describeEvents(data),
                                 "Add a column named event, or put the number in the name, as in event7-tracks.csv");
            const auto [other, isNew] =
                m_events.try_emplace(number ? *number : data.events.front().number, Entry{i, position, place});
            if (!isNew)
                throw InputError(place, fmt::format("event {} is also in {}", other->first, other->second.place.file),
                                 "Name one set of results; a * in a file's name stands for any text");
        }
    }
}

/// Part of a sample may be scored with the results for all of it. If each side has events that the other lacks, they
/// count differently, or are of different samples.
void OutsideResults::checkEvents(const Dataset& data) {
    const auto isForeign = [&](const auto& entry) {
        return !std::ranges::binary_search(data.events, entry.first, {}, &EventEntry::number);
    };
    const auto foreign = std::ranges::find_if(m_events, isForeign);
    if (foreign == m_events.end() || data.firstLook)
        return;
    const auto& [number, entry] = *foreign;
    if (!std::ranges::all_of(data.events, [&](const EventEntry& event) { return m_events.contains(event.number); }))
        throw InputError(entry.place,
                         fmt::format("this is of event {}, and the input has {}", number, describeEvents(data)),
                         "Open the hits that these results were made from, or number the events alike");
    m_warnings.push_back(fmt::format("{}: the results of {} that the input lacks, such as event {}, are not used.",
                                     toText(entry.place), counted(std::ranges::count_if(m_events, isForeign), "event"),
                                     number));
}

OutsideResults::OfEvent OutsideResults::find(std::uint64_t event) const {
    const auto found = m_events.find(event);
    if (found == m_events.end())
        return {};
    const auto& [outline, held] = m_index->files[found->second.file];
    const auto file = held ? held : std::make_shared<const ResultFile>(readResultFile(outline.source.path));
    if (file->source.checksum != outline.source.checksum)
        throw InputError({outline.source.path}, "has changed since it was first read", "Start again");
    return {file, &file->events[found->second.position]};
}

std::vector<InputFile> OutsideResults::files() const {
    return mapped(m_index->files, [](const Index::File& file) { return file.outline.source; });
}

} // namespace seedbed
