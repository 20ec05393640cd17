#include "compute/base/device/mapped_transfer.h"

#include "compute/base/core/parallel.h"

#include <bit>

namespace seedbed {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint32_t);
constexpr std::size_t mostAreaWords = (8 << 20) / wordBytes;
/// Both are enough to repay waking a thread.
constexpr std::size_t wordsPerCore = (4 << 20) / wordBytes;
constexpr std::size_t recordsPerCore = 8192;

void fillOnCores(std::span<std::uint32_t> words, std::size_t first, const Stream::WordSource& source) {
    parallelForRuns(words.size(), wordsPerCore, [&](std::size_t start, std::size_t end) {
        source(first + start, words.subspan(start, end - start));
    });
}

} // namespace

MappedTransfer::~MappedTransfer() {
    for (Area& area : m_areas)
        release(area);
}

std::span<std::uint32_t> MappedTransfer::map(const cl::Buffer& memory, std::size_t wordCount, cl_map_flags flags) {
    cl_int status = CL_SUCCESS;
    void* mapped =
        m_queue.enqueueMapBuffer(memory, CL_TRUE, flags, 0, wordCount * wordBytes, nullptr, nullptr, &status);
    check(status, "map a buffer", m_device.info.name);
    return {static_cast<std::uint32_t*>(mapped), wordCount};
}

void MappedTransfer::release(Area& area) {
    if (!area.words.empty() && m_queue.enqueueUnmapMemObject(area.memory, area.words.data()) == CL_SUCCESS)
        m_queue.finish();
    area = {};
}

MappedTransfer::Area& MappedTransfer::takeArea(std::size_t wordCount) {
    Area& area = m_areas.at(m_turn++ % m_areas.size());
    if (area.sent())
        check(area.sent.wait(), "upload", m_device.info.name);
    if (area.words.size() < wordCount) {
        release(area);
        const std::size_t room = std::bit_ceil(wordCount);
        cl_int status = CL_SUCCESS;
        area.memory = cl::Buffer(m_device.context, CL_MEM_ALLOC_HOST_PTR, room * wordBytes, nullptr, &status);
        check(status, "allocate pinned memory", m_device.info.name);
        area.words = map(area.memory, room, CL_MAP_READ | CL_MAP_WRITE);
    }
    return area;
}

void MappedTransfer::write(const cl::Buffer& target, std::size_t wordCount, const Stream::WordSource& source) {
    if (m_device.info.kind == DeviceKind::Cpu)
        writeInPlace(target, wordCount, source);
    else
        writeThroughAreas(target, wordCount, source);
}

void MappedTransfer::writeInPlace(const cl::Buffer& target, std::size_t wordCount, const Stream::WordSource& source) {
    const TraceScope scope(m_device.options.trace.get(), "transfer", "upload");
    const std::span<std::uint32_t> words = map(target, wordCount, CL_MAP_WRITE_INVALIDATE_REGION);
    try {
        fillOnCores(words, 0, source);
    } catch (...) {
        m_queue.enqueueUnmapMemObject(target, words.data()); // it will be reused, and no kernel may use a mapped buffer
        throw;
    }
    check(m_queue.enqueueUnmapMemObject(target, words.data()), "upload", m_device.info.name);
}

void MappedTransfer::writeThroughAreas(const cl::Buffer& target, std::size_t wordCount,
                                       const Stream::WordSource& source) {
    for (std::size_t first = 0; first < wordCount; first += mostAreaWords) {
        const std::size_t count = std::min(mostAreaWords, wordCount - first);
        Area& area = takeArea(count);
        fillOnCores(area.words.first(count), first, source);
        check(m_queue.enqueueWriteBuffer(target, CL_FALSE, first * wordBytes, count * wordBytes, area.words.data(),
                                         nullptr, &area.sent),
              "upload", m_device.info.name);
        if (cl::Event* watched = m_profiler.watch("transfer", "upload"))
            *watched = area.sent;
        check(m_queue.flush(), "upload", m_device.info.name);
    }
}

void MappedTransfer::read(const cl::Buffer& source, std::size_t recordCount, std::size_t recordBytes,
                          const Stream::RecordSink& sink) {
    const std::size_t recordsInArea = mostAreaWords * wordBytes / recordBytes;
    for (std::size_t first = 0; first < recordCount; first += recordsInArea) {
        const std::size_t count = std::min(recordsInArea, recordCount - first);
        const auto bytes = std::as_writable_bytes(takeArea(divideUp(count * recordBytes, wordBytes)).words);
        check(m_queue.enqueueReadBuffer(source, CL_TRUE, first * recordBytes, count * recordBytes, bytes.data(),
                                        nullptr, m_profiler.watch("transfer", "download")),
              "download", m_device.info.name);
        parallelForRuns(count, recordsPerCore, [&](std::size_t start, std::size_t end) {
            sink(first + start, first + end, &bytes[start * recordBytes]);
        });
    }
}

} // namespace seedbed
