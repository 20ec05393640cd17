#include "compute/input/loading/event_numbers.h"

#include "compute/base/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace seedbed {
namespace {

InputError sameEventIn(const SourceNumbers& source, const SourceNumbers& other, const std::string& event) {
    return {{source.name},
            fmt::format("{} is also in {}", event, other.name),
            "Open these files apart, or give the events different numbers"};
}

void requireDistinctWithinRuns(std::span<const SourceNumbers> sources) {
    std::map<std::pair<std::uint64_t, std::uint64_t>, const SourceNumbers*> holders;
    for (const SourceNumbers& source : sources)
        for (std::size_t i = 0; i < source.runs.size(); ++i)
            if (const auto [other, isNew] = holders.try_emplace({source.runs[i], source.numbers[i]}, &source); !isNew)
                throw sameEventIn(source, *other->second,
                                  fmt::format("event {} of run {}", source.numbers[i], source.runs[i]));
}

std::optional<std::uint64_t> findRepeatedNumber(std::span<const SourceNumbers> sources) {
    std::set<std::uint64_t> seen;
    for (const SourceNumbers& source : sources)
        for (const std::uint64_t number : source.numbers)
            if (source.numbered && !seen.insert(number).second)
                return number;
    return std::nullopt;
}

/// Settles which sources keep their numbers, and leaves those marked as numbered.
void chooseNumbered(std::span<SourceNumbers> sources, std::vector<std::string>& warnings) {
    // Beside files of many events, the number in a name is a job's.
    const bool areJobs = std::ranges::any_of(
        sources, [](const SourceNumbers& source) { return !source.numbered && source.numbers.size() > 1; });
    for (SourceNumbers& source : sources) {
        if (!source.numbered && source.inName && source.numbers.size() == 1 && !areJobs) {
            source.numbers = {*source.inName};
            source.numbered = true;
        }
    }
    const std::optional<std::uint64_t> repeated =
        std::ranges::any_of(sources, &SourceNumbers::followsOn) ? findRepeatedNumber(sources) : std::nullopt;
    if (!repeated)
        return;
    for (SourceNumbers& source : sources)
        source.numbered = source.numbered && !source.followsOn;
    warnings.push_back(fmt::format(
        "Several runs or jobs have an event {}, so the events are numbered in sequence instead.", *repeated));
}

/// So that neither the files nor their pieces decide the order of runs.
void sortByRun(std::span<SourceNumbers> sources, std::span<const SourceNumbers> asRead) {
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t*> events;
    std::set<std::uint64_t> given;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        for (std::size_t i = 0; i < sources[source].runs.size() && !sources[source].numbered; ++i) {
            events[{sources[source].runs[i], asRead[source].numbers[i]}] = &sources[source].numbers[i];
            given.insert(sources[source].numbers[i]);
        }
    }
    auto next = given.begin();
    for (const auto& [key, number] : events)
        *number = *next++;
}

} // namespace

void numberEvents(std::span<SourceNumbers> sources, std::vector<std::string>& warnings) {
    requireDistinctWithinRuns(sources);
    chooseNumbered(sources, warnings);
    std::map<std::uint64_t, const SourceNumbers*> holders;
    for (const SourceNumbers& source : sources)
        for (const std::uint64_t number : source.numbers)
            if (source.numbered && !holders.try_emplace(number, &source).second)
                throw sameEventIn(source, *holders[number], fmt::format("event {}", number));
    const std::vector asRead(sources.begin(), sources.end());
    std::uint64_t next = 0, afterEarlier = 0;
    for (SourceNumbers& source : sources) {
        if (!source.numbered && (source.followsOn || source.numbers.size() > 1))
            next = std::max(next, afterEarlier);
        for (std::uint64_t& number : source.numbers) {
            while (holders.contains(next))
                ++next;
            number = source.numbered ? number : next++;
            afterEarlier = std::max(afterEarlier, number + 1);
        }
    }
    sortByRun(sources, asRead);
}

} // namespace seedbed
