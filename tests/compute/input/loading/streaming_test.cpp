#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"
#include "compute/engine/run/run.h"
#include "compute/input/dataset/event_store.h"
#include "compute/input/loading/load.h"
#include "compute/stages/grid/grid_stage.h"
#include "tests/compute/input/loading/loading.h"
#include "tests/support/csv_text.h"

#include <fmt/core.h>

namespace seedbed {

using namespace test;

class StreamingTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_home;
    std::optional<Folder> m_input;

    /// Files that were just written are not cached.
    void writeOld(const std::string& name, std::string_view text) {
        last_write_time(m_input->write(name, text),
                        std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    }

    /// Files that differ in their layers, their columns' types and their texts.
    void writeEvents(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            writeOld(fmt::format("event{:03}-hits.csv", i),
                     fmt::format("x,y,z,layer,particle_id,q,tag\n{0},1,2,{1},7,{2},{3}\n3,4,-{0},1,0,,{0}\n", i, i % 3,
                                 i == 2 ? "-4" : "5", i == 3 ? "word" : "007"));
    }

    Dataset open(Edits edits = {}) const { return loadPath(m_input->path(), edits); }

    static std::string described(const Dataset& data) {
        std::string text = fmt::format("{} {} {}\n", data.format, data.files.size(), data.layout.size());
        for (const Event& event : allEvents(data)) {
            text += fmt::format("{}\n{}", event.number, toCsv(event.hits));
            text += event.truth ? toCsv(event.truth->particles) + spelled(event.truth->owners) : "";
            text += " " + spelled(event.layerStarts) + "\n";
        }
        return text;
    }

    std::vector<std::filesystem::path> cachedFiles() const {
        std::error_code absent;
        return {std::filesystem::directory_iterator(cacheFolder() / "columns", absent), {}};
    }

private slots:
    void init() {
        qputenv("XDG_CACHE_HOME", m_home.emplace().path().c_str());
        m_input.emplace();
    }

    void theEventsAreTheSameHeldCachedOrParsedAgain() {
        writeEvents(6);
        writeOld("many-hits.csv", "event,x,y,z,layer,tag\n10,1,2,3,4,b\n11,1,2,3,4,a\n12,5,6,7,4,\n10,8,9,0,0,c\n");
        const std::string held = described(open({{"run.cache", "0 B"}}));
        VERIFY_CONTAINS(held, ",-4,007,");
        VERIFY_CONTAINS(held, "\n12\n");
        QCOMPARE(described(open({{"run.cache", "0 B"}, {"run.memory", "1 KiB"}})), held);
        QVERIFY(cachedFiles().empty());
        QCOMPARE(described(open({{"run.memory", "1 KiB"}})), held);
        QVERIFY(!cachedFiles().empty());
        QCOMPARE(described(open()), held);
        for (const std::filesystem::path& file : cachedFiles()) {
            writeFile(file, "damaged");
            QCOMPARE(described(open({{"run.memory", "1 KiB"}})), held);
        }
    }

    void aCachedInputIsNotParsedAgain() {
        writeEvents(4);
        const std::string expected = described(open());
        const Dataset data = open({{"run.memory", "1 KiB"}});
        m_input.reset();
        QCOMPARE(described(data), expected);
    }

    void aChangedFileOrSettingIsSeen() {
        writeOld("hits.csv", "x,y,z\n1,2,3\n");
        QCOMPARE(spelled(open().event(0)->hits["x"]), "1");
        QCOMPARE(spelled(open({{"input.unit", "cm"}}).event(0)->hits["x"]), "10");
        writeOld("hits.csv", "x,y,z\n4,2,3\n");
        QCOMPARE(spelled(open().event(0)->hits["x"]), "4");
        writeOld("truth.csv", "hit_id,particle_id\n0,9\n");
        QVERIFY(open().events[0].hasTruth);
    }

    void aFileThatChangesDuringARunIsRefused() {
        writeEvents(6);
        const Dataset data = open({{"run.cache", "0 B"}, {"run.memory", "1 KiB"}});
        writeOld("event004-hits.csv", "x,y,z,layer\n1,2,3,99\n");
        VERIFY_CONTAINS(errorOf([&] { data.event(4); }), "event004-hits.csv: this file");
    }

    void soIsAFileOfSeveralEvents() {
        writeOld("hits.csv", "event,x,y,z\n1,1,2,3\n1,1,2,3\n2,1,2,3\n");
        writeOld("more_hits.csv", "event,x,y,z\n3,1,2,3\n4,1,2,3\n");
        const Dataset data = open({{"run.cache", "0 B"}, {"run.memory", "1 B"}});
        writeOld("more_hits.csv", "event,x,y,z\n3,1,2,3\n4,5,6,7\n");
        VERIFY_CONTAINS(errorOf([&] { data.event(3); }), "more_hits.csv: this file");
    }

    void onlyHeldEventsAndTheLatestStayInMemory() {
        writeEvents(6);
        const Dataset data = open({{"run.memory", "1 KiB"}});
        const std::shared_ptr<const Event> held = data.event(1);
        data.event(2);
        data.event(3);
        QCOMPARE(data.store->find(1), held);
        QVERIFY(!data.store->find(2));
        QVERIFY(data.store->find(3));
    }

    void actsIdsAreReadAlikeInAllFiles() {
        constexpr std::uint64_t volume = std::uint64_t{8} << 56;
        writeOld("event0-hits.csv", fmt::format("geometry_id,tx,ty,tz\n{},1,2,3\n", volume + 256));
        QCOMPARE(spelled(open().event(0)->hits["module_id"]), "1");
        writeOld("event1-hits.csv", fmt::format("geometry_id,tx,ty,tz\n{},1,2,3\n", volume + 7));
        QCOMPARE(spelled(open().event(0)->hits["module_id"]), "256");
    }

    void digitsSurviveAcrossFiles() {
        writeOld("a1.csv", "x,y,z,layer,key\n1,2,3,0,16777217\n");
        writeOld("a2.csv", "x,y,z,layer,key\n1,2,3,0,0.1\n");
        QCOMPARE(open().event(0)->hits["key"].number(0), 16777217.0);
        QCOMPARE(open().event(1)->hits["key"].number(0), 0.1);
    }

    void aLargeInputHasAFirstLook() {
        const Study study = studyWith({}).set(settings::inputPaths, {m_input->path().string()});
        writeEvents(2);
        QVERIFY(!loadFirstLook(study, {}));
        writeEvents(4 * coreCount() + 1);
        const std::shared_ptr<const Dataset> look = loadFirstLook(study, {});
        QVERIFY(look->firstLook);
        QCOMPARE(look->events.size(), 1U);
        QCOMPARE(look->events[0].number, 0U);
        QVERIFY(!open().firstLook);
        VERIFY_CONTAINS(errorOf([&] { run({jobs::grid, study, look, {0, 1}}, nullptr); }), "only a first look");
    }
};

SEEDBED_TEST(StreamingTest)

} // namespace seedbed

#include "streaming_test.moc"
