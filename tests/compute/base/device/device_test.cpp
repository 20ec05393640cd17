#include "compute/base/device/buffer_pool.h"
#include "compute/base/device/opencl.h"
#include "compute/base/device/program_cache.h"
#include "compute/base/table/device_table.h"
#include "tests/support/test.h"

#include <QProcessEnvironment>

#include <numeric>

using namespace seedbed;

class DeviceTest : public QObject {
    Q_OBJECT

    template <class Action>
    static std::optional<DeviceFault> faultOf(const Action& action) {
        try {
            action();
        } catch (const DeviceError& error) {
            return error.fault();
        }
        return std::nullopt;
    }

    static const DeviceInfo& info() { return test::device()->info(); }

    static bool reversesCorrectly(const Device& device) {
        std::vector<std::uint32_t> rows(1000);
        std::iota(rows.rbegin(), rows.rend(), 0);
        const Table table{{"row", rows}};
        Stream stream(device);
        return !firstDifference(download(stream, gather(stream, upload(stream, table), stream.upload(rows))),
                                table.gather(rows));
    }

    static std::size_t spansNamed(const Trace& trace, std::string_view name) {
        return std::ranges::count(trace.spans(), name, &Trace::Span::name);
    }

    /// Runs a kernel on a freshly opened device, and returns how many programs it had to compile; −1 if it went wrong.
    static int compilesWith(const std::filesystem::path& cache) {
        const auto trace = std::make_shared<Trace>();
        const bool right = reversesCorrectly(Device(info(), {.cache = cache, .trace = trace}));
        return right ? static_cast<int>(spansNamed(*trace, "compile base/table/table.cl")) : -1;
    }

private slots:
    /// This loads the drivers. A variable that one added then could crash a thread that reads the environment.
    void initTestCase() {
        prepareDrivers();
        const QStringList prepared = QProcessEnvironment::systemEnvironment().keys();
        SKIP_WITHOUT_DEVICE();
        if (info().platform == poclPlatform)
            QCOMPARE(QProcessEnvironment::systemEnvironment().keys(), prepared);
    }

    void openingChecksTheDeviceAndTheOptions() {
        DeviceInfo broken = info();
        broken.whyUnusable = "it is on fire";
        QCOMPARE(faultOf([&] { Device{broken}; }), DeviceFault::Unusable);
        for (const DeviceOptions& bad :
             {DeviceOptions{.workGroup = 48}, {.workGroup = 1 << 20}, {.maxGroups = 0}, {.streams = 65}})
            QCOMPARE(faultOf([&] { Device(info(), bad); }), DeviceFault::BadOptions);
        QCOMPARE(findProblems({.workGroup = 48}, info()).at(0).key, "run.work_group");
    }

    void queuesStartIdle() {
        const auto trace = std::make_shared<Trace>();
        const Device device(info(), {.streams = 3, .trace = trace});
        QCOMPARE(device.queueCount(), 3U);
        QCOMPARE(device.peakBytes(), 0U);
        QCOMPARE(trace->spans().size(), 3U);
        QVERIFY(std::ranges::all_of(trace->spans(), [](const Trace::Span& span) { return span.category == "open"; }));
    }

    void launchesAreCutToTheAllowedShape() {
        const auto trace = std::make_shared<Trace>();
        QVERIFY(reversesCorrectly(Device(info(), {.workGroup = 64, .maxGroups = 5, .trace = trace})));
        QCOMPARE(spansNamed(*trace, "gatherRows"), 4U); // 16 groups of 64
        QCOMPARE(spansNamed(*trace, "upload"), 2U);
    }

    void badLaunchesAndTransfersAreRefused() {
        Stream stream(*test::device());
        const auto words = stream.zeros<std::uint32_t>(4);
        const Kernel kernel{"base/table/table.cl", "gatherRows"};
        const auto launch = [&](Shape shape, auto stride) {
            stream.launch(kernel, shape, words, 0U, words, stride, 0U, words, stride);
        };
        QCOMPARE(faultOf([&] { launch(Shape::items(1), std::uint64_t{0}); }), std::nullopt);
        QCOMPARE(faultOf([&] { launch(Shape::items(1), std::uint16_t{0}); }), DeviceFault::BadLaunch);
        QCOMPARE(faultOf([&] { launch(Shape::groups(1, 1 << 20), std::uint64_t{0}); }), DeviceFault::BadLaunch);
        QCOMPARE(faultOf([&] { stream.launch(kernel, Shape::items(1), words); }), DeviceFault::BadLaunch);
        QCOMPARE(faultOf([&] { stream.download(words, 2, 3); }), DeviceFault::BadLaunch);
    }

    void emptyRangesNeverReachTheDriver() {
        const auto trace = std::make_shared<Trace>();
        Stream stream(Device(info(), {.trace = trace}));
        const std::size_t opening = trace->spans().size();
        const auto none = stream.upload(std::vector<std::uint32_t>());
        stream.fill(none, 1);
        stream.copy(none, 0, none, 0, 0);
        stream.writeFrom(none, {});
        stream.readRecords(none, 4, {});
        stream.launch({"base/table/table.cl", "gatherRows"}, Shape::items(0));
        QVERIFY(stream.download(none).empty());
        stream.finish();
        QCOMPARE(trace->spans().size(), opening + spansNamed(*trace, "finish"));
    }

    void aFullDeviceIsToldFromABrokenOne() {
        for (const cl_int status : {CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_INVALID_BUFFER_SIZE})
            QCOMPARE(faultOf([&] { check(status, "upload", "a GPU"); }), DeviceFault::OutOfMemory);
        QCOMPARE(test::errorOf([] { check(CL_INVALID_VALUE, "upload", "a GPU"); }),
                 "Could not upload on a GPU: OpenCL error -30. Try another device, or --device reference.");
    }

    void recordsComeWholeAcrossPinnedAreas() {
        // Over two areas, which hold no whole number of records.
        std::vector<std::uint32_t> words(std::size_t{3} * 1'500'001);
        std::iota(words.begin(), words.end(), 1);
        Stream stream(*test::device());
        std::vector<std::uint32_t> read(words.size());
        stream.forEachRecord(stream.upload(words), 3, [&](std::size_t index, std::span<const std::uint32_t> record) {
            std::ranges::copy(record, &read.at(3 * index));
        });
        QVERIFY(read == words);
    }

    void aFailedUploadLeavesItsBufferUnmapped() {
        Stream stream(*test::deviceAsCpu());
        const auto words = stream.allocate<std::uint32_t>(4);
        QVERIFY_THROWS_EXCEPTION(Cancelled, stream.writeFrom(words, [](std::size_t, auto) { throw Cancelled(); }));
        stream.finish();
        QCOMPARE(words.allocation()->memory.getInfo<CL_MEM_MAP_COUNT>(), 0U);
    }

    void aCompileErrorCarriesTheLog() {
        Stream stream(*test::device());
        const std::string message =
            test::errorOf([&] { stream.maxWorkGroup({"base/table/table.cl", "gatherRows", "-DplaneCount=7"}); });
        VERIFY_CONTAINS(message, "Could not compile base/table/table.cl");
        VERIFY_CONTAINS(message, "expected ')'"); // NVIDIA's log names no file, so only this is common to all
    }

    void buffersAreReusedWithinTheBudget() {
        const Device device(info(), {.memoryBytes = 4 << 20});
        Stream stream(device);
        for (int i = 0; i < 100; ++i)
            stream.allocate<char>((1 << 20) - i);
        QCOMPARE(device.peakBytes(), 1U << 20);
        const auto held = stream.allocate<char>(4 << 20); // the idle buffer makes way
        QCOMPARE(stream.freeBytes(), 0U);
        QCOMPARE(faultOf([&] { stream.allocate<char>(1); }), DeviceFault::OutOfMemory);
    }

    void theCacheSparesACompileAndSurvivesDamage() {
        const test::Folder cache;
        QCOMPARE(compilesWith(cache.path()), 1);
        QCOMPARE(compilesWith(cache.path()), 0);
        const std::filesystem::path entry = *std::filesystem::directory_iterator(cache.path() / "kernels");
        for (const std::uintmax_t size : {file_size(entry) / 2, std::uintmax_t{0}}) {
            resize_file(entry, size);
            QCOMPARE(compilesWith(cache.path()), 1);
            QCOMPARE(compilesWith(cache.path()), 0);
        }
        QCOMPARE(compilesWith(cache.write("a file", "") / "cache"), 1);
    }

    void theCacheKeyCoversIncludedFiles() {
        const std::string source = assembleKernelSource("stages/grid/grid_serial.cl");
        VERIFY_CONTAINS(source, "float azimuthOf");
        QCOMPARE(source.find("float azimuthOf"), source.rfind("float azimuthOf"));
        QVERIFY(source.find("#include \"") == std::string::npos);
    }
};

SEEDBED_TEST(DeviceTest)
#include "device_test.moc"
