#include "compute/io/read_sources.h"

#include "compute/core/machine.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/io/common_schema.h"
#include "compute/io/settings.h"

#include <fmt/core.h>

#include <atomic>

namespace seedbed {
namespace {

std::uint64_t bytesHeld(const FileEvents& read) {
    constexpr std::uint64_t bytesPerLink = 28, bytesPerColumn = 256;
    std::uint64_t bytes = 0;
    for (const RawEvent& event : read.events) {
        bytes +=
            event.lines.size() * sizeof event.lines[0] + (event.truth ? event.truth->links.size() * bytesPerLink : 0);
        for (const auto& [name, column] : event.hits.columns())
            bytes += bytesPerColumn + column.size() * (isWide(column.type()) ? 8 : 4);
    }
    return bytes;
}

std::vector<FileEvents> readEach(std::span<const HitSource> sources, const Study& study, const Progress& progress,
                                 std::vector<std::string>& errors) {
    std::vector<FileEvents> reads(sources.size());
    const std::uint64_t allowed = hostMemoryBytes() / 4 * 3;
    std::atomic<std::uint64_t> held = 0;
    std::atomic<std::size_t> done = 0;
    progress.report(0, sources.size());
    parallelFor(sources.size(), [&](std::size_t i) {
        try {
            reads[i] = sources[i].isJson ? readVeloEvent(sources[i], study) : readCsvEvents(sources[i], study, {});
        } catch (const Error& error) {
            if (!study[settings::inputSkipBad])
                throw;
            errors[i] = error.what();
        }
        held += bytesHeld(reads[i]);
        if (held > allowed)
            throw InputError(fmt::format("The input passed the {} of memory that can be spared, after {} of {}",
                                         bytesText(allowed), withCommas(done), counted(sources.size(), "file")),
                             "Open fewer files at a time");
        progress.report(++done, sources.size());
    });
    return reads;
}

/// Numbers in a column that another file shows to be text must keep their spelling, so they are read again.
void rereadPartlyText(std::span<const HitSource> sources, std::vector<FileEvents>& reads, const Study& study,
                      const Progress& progress) {
    std::vector<Table> samples;
    samples.reserve(reads.size());
    for (const FileEvents& read : reads)
        samples.push_back(read.events.empty() ? Table() : read.events.front().hits);
    const std::set<std::string> asText = findPartlyTextColumns(samples);
    parallelFor(asText.empty() ? 0 : sources.size(), [&](std::size_t i) {
        throwIfStopped(progress.stop);
        const auto holdsNumbers = [&](const std::string& name) {
            return samples[i].find(name) && samples[i][name].type() != ColumnType::Text;
        };
        if (std::ranges::none_of(asText, holdsNumbers))
            return;
        if (sources[i].isJson)
            throw InputError({sources[i].hits.string()}, "has numbers in a column that another file has as text",
                             "Open these files apart");
        reads[i] = readCsvEvents(sources[i], study, asText);
    });
}

/// An event without a number in its file or its file's name takes the lowest that is free.
void numberEvents(std::span<const HitSource> sources, std::vector<FileEvents>& reads) {
    std::map<std::uint64_t, std::string> files;
    std::vector<RawEvent*> unnumbered;
    for (std::size_t i = 0; i < reads.size(); ++i) {
        for (RawEvent& event : reads[i].events) {
            if (!reads[i].numbered && !sources[i].eventNumber) {
                unnumbered.push_back(&event);
                continue;
            }
            event.number = reads[i].numbered ? event.number : *sources[i].eventNumber;
            if (const auto [other, isNew] = files.emplace(event.number, event.file); !isNew)
                throw InputError({event.file}, fmt::format("event {} is also in {}", event.number, other->second),
                                 "Open these files apart, or give the events different numbers");
        }
    }
    std::uint64_t next = 0;
    for (RawEvent* event : unnumbered) {
        while (files.contains(next))
            ++next;
        event->number = next++;
    }
}

template <class T>
void moveToEnd(std::vector<T>& from, std::vector<T>& to) {
    std::ranges::move(from, std::back_inserter(to));
}

} // namespace

FileEvents readSources(std::span<const HitSource> sources, const Study& study, const Progress& progress,
                       std::vector<std::string>& skipped) {
    std::vector<std::string> errors(sources.size());
    std::vector<FileEvents> reads = readEach(sources, study, progress, errors);
    std::ranges::copy_if(errors, std::back_inserter(skipped), [](const std::string& error) { return !error.empty(); });
    if (!skipped.empty() && skipped.size() == sources.size())
        throw Error(Failure::Input, "No file could be read. " + skipped.front());
    rereadPartlyText(sources, reads, study, progress);
    numberEvents(sources, reads);

    FileEvents all;
    for (FileEvents& read : reads) {
        if (!read.format.empty())
            all.format = all.format.empty() || all.format == read.format ? read.format : "CSV";
        all.exactPositions = all.exactPositions || read.exactPositions;
        all.declaredLayers.merge(read.declaredLayers);
        moveToEnd(read.files, all.files);
        moveToEnd(read.events, all.events);
        moveToEnd(read.warnings, all.warnings);
    }
    std::ranges::sort(all.events, {}, &RawEvent::number);
    return all;
}

} // namespace seedbed
