#include "compute/base/core/files.h"
#include "compute/input/archives/extras.h"
#include "compute/input/discovery/file_pieces.h"
#include "compute/input/discovery/input_files.h"
#include "compute/input/experiments/open_table.h"
#include "compute/input/tables/column_stream.h"
#include "compute/input/tables/stream_decoder.h"
#include "tests/compute/input/experiments/owners.h"

#include <QProcess>
#include <QScopeGuard>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// What write_tables.py writes in many forms.
constexpr const char* writtenHits = "event_id,x,y,z,layer_id\n3,1.5,0,-4,2\n3,2.5,1,5,4\n5,3.5,2,6,2\n";

std::string streamFrame(column_stream::FrameKind kind, const std::string& bytes) {
    const column_stream::FrameHeader header{kind, 0, bytes.size()};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header) + bytes;
}

std::optional<EntryTable> decodedStream(std::string bytes) {
    std::FILE* stream = fmemopen(bytes.data(), bytes.size(), "rb");
    const auto closer = qScopeGuard([&] { std::fclose(stream); });
    return decodeColumnStream(stream, {"file"});
}

/// The error of loading a Parquet file when its reader is this shell script, or is absent.
std::string errorWithReader(const std::string& script, const std::string& shell = "/bin/sh") {
    const Folder data;
    const QByteArray before = qgetenv("XDG_DATA_HOME");
    const auto restorer = qScopeGuard([&] { qputenv("XDG_DATA_HOME", before); });
    qputenv("XDG_DATA_HOME", data.path().c_str());
    if (const std::filesystem::path program = extrasFolder() / "libexec/seedbed/seedbed-read-parquet";
        !script.empty()) {
        std::filesystem::create_directories(program.parent_path());
        writeFile(program, "#!" + shell + "\n" + script);
        std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    }
    return errorLoadingFiles({{"hits.parquet", "PAR1\x15"}});
}

} // namespace

#define SKIP_WITHOUT_EXTRAS()                                                                                          \
    if (!m_written)                                                                                                    \
    QSKIP("the readers are not installed; run ./dev extras")

class ReadersTest : public QObject {
    Q_OBJECT

    std::filesystem::path file(const char* name) const { return m_folder.path() / name; }

    static void compareWithCsv(const Dataset& data,
                               std::initializer_list<const char*> columns = {"hit_id", "x", "y", "z", "layer_id"}) {
        const Dataset expected = loadText(writtenHits);
        QCOMPARE(data.events.size(), expected.events.size());
        for (std::size_t i = 0; i < data.events.size(); ++i) {
            QCOMPARE(data.events[i].number, expected.events[i].number);
            for (const char* name : columns)
                COMPARE_TABLES((Table{{name, data.event(i)->hits[name]}}),
                               (Table{{name, expected.event(i)->hits[name]}}));
        }
    }

    Folder m_folder;
    bool m_written = false;

private slots:
    void initTestCase() {
        const std::filesystem::path programs = extrasFolder() / "bin";
        if (findExtraProgram("seedbed-read-root").empty() || !std::filesystem::exists(programs / "python"))
            return;
        QProcess python;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QString::fromStdString(programs.string() + ":/usr/bin:/bin"));
        python.setProcessEnvironment(environment);
        python.setWorkingDirectory(m_folder.path().c_str());
        python.start((programs / "python").c_str(),
                     {sourcePath("tests/compute/input/experiments/write_tables.py").c_str()});
        m_written = python.waitForFinished(-1) && python.exitCode() == 0;
        QVERIFY2(m_written, python.readAllStandardError());
    }

    void readsEachLayoutAsItsCsv_data() {
        QTest::addColumn<QByteArray>("name");
        for (const char* name :
             {"flat.parquet", "lists.parquet", "record.parquet", "records.parquet", "flat.root", "arrays.root"})
            QTest::newRow(name) << QByteArray(name);
    }

    void readsEachLayoutAsItsCsv() {
        SKIP_WITHOUT_EXTRAS();
        QFETCH(QByteArray, name);
        const Dataset data = loadPath(file(name));
        QCOMPARE(data.format, name.endsWith(".root") ? "ROOT" : "Parquet");
        compareWithCsv(data);
    }

    void leavesOutBranchesThatAreNotOfTheHits() {
        SKIP_WITHOUT_EXTRAS();
        const Dataset data = loadPath(file("vectors.root"));
        compareWithCsv(data);
        VERIFY_CONTAINS(warningsOf(data), "left out 2 columns of lists that do not match 'x', such as 'track_quality'");
        VERIFY_CONTAINS(warningsOf(data), "of neither numbers nor text, such as 'nested");
    }

    void keepsEveryTypeOfValue() {
        SKIP_WITHOUT_EXTRAS();
        const Dataset data = loadPath(file("types.parquet"));
        const Table parquet = data.event(0)->hits, root = loadPath(file("types.root")).event(0)->hits;
        QCOMPARE(spelled(parquet["particle_id"]), "18446744073709551613 1 2");
        QCOMPARE(spelled(parquet["small"]), "-7 _ 7");
        QCOMPARE(spelled(parquet["good"]), "1 0 1");
        QCOMPARE(spelled(parquet["side"]), "é,left _ right");
        QVERIFY(!parquet.find("__index_level_0__"));
        VERIFY_CONTAINS(warningsOf(data), "such as 'day'");
        for (const char* name : {"particle_id", "small", "good", "side"})
            QCOMPARE(root[name].toText(0), parquet[name].toText(0));
        QCOMPARE(spelled(root["z"]) + spelled(root["tag"]), "3pixel");
    }

    void appliesTheSettingsAndChecksOfCsv() {
        SKIP_WITHOUT_EXTRAS();
        compareWithCsv(loadPath(file("renamed.parquet"), {{"input.columns.x", "u / 10"},
                                                          {"input.columns.y", "v / 10"},
                                                          {"input.columns.z", "w / 10"},
                                                          {"input.columns.event", "Run"},
                                                          {"input.unit", "cm"}}),
                       {"hit_id", "z"});
        VERIFY_CONTAINS(errorOf([&] { loadPath(file("repeated.parquet")); }), "repeated.parquet:2: hit_id 1 is also");
        VERIFY_CONTAINS(errorOf([&] { loadPath(file("twice.parquet")); }), "twice.parquet: two columns are named 'x'");
        const Dataset unnumbered = loadPath(file("unnumbered.parquet"));
        QCOMPARE(unnumbered.events.size(), 2U);
        VERIFY_CONTAINS(warningsOf(unnumbered), "each of its entries is taken for one");
        QCOMPARE(openTable(file("empty.parquet"), {})->header().names.size(), 5U);
    }

    void picksATree() {
        SKIP_WITHOUT_EXTRAS();
        VERIFY_CONTAINS(errorOf([&] { loadPath(file("two.root")); }),
                        "two.root: holds the trees 'run', 'tracker/hits'. Choose one with input.tree.");
        VERIFY_CONTAINS(errorOf([&] { loadPath(file("two.root"), {{"input.tree", "hits"}}); }),
                        "has no tree 'hits', only");
        compareWithCsv(loadPath(file("two.root"), {{"input.tree", "tracker/hits"}}));
        compareWithCsv(loadPath(file("ntuple.root")));
        VERIFY_CONTAINS(errorOf([&] { loadPath(file("treeless.root")); }), "treeless.root: holds no tree");
    }

    void joinsTheTablesOfColliderMl() {
        SKIP_WITHOUT_EXTRAS();
        const Dataset data = loadPath(file("colliderml"));
        compareWithCsv(data);
        QCOMPARE(spelled(data.event(0)->truth->particles["particle_id"]), "8 9");
        QCOMPARE(spelled(data.event(0)->truth->particles["pt"]), "5 _");
        QCOMPARE(spelled(data.event(1)->truth->particles["pt"]), "10");
    }

    void joinsTheFoldersOfPublishedParquet() {
        SKIP_WITHOUT_EXTRAS();
        for (const auto& [name, format] : {std::pair("release", "ColliderML"),
                                           {"release/ttbar_pu0_tracker_hits", "ColliderML"},
                                           {"acts-parquet", "ACTS"},
                                           {"acts-parquet/simhits/simhits_000000-001000.parquet", "ACTS"}}) {
            const Dataset data = loadPath(file(name));
            QCOMPARE(data.format, format);
            QCOMPARE(eventsOf(data), "3:1.5 2.5;4:;5:3.5;");
            QCOMPARE(ownersOf(data.event(0)), "0;?;");
            QCOMPARE(particlesOf(data, "pt", 0) + particlesOf(data, "pt", 1) + particlesOf(data, "pt", 2), "123");
            QVERIFY(warningsOf(data).find("Did not read") == std::string::npos);
        }
    }

    void numbersTheEntriesOfJobsInSequence() {
        SKIP_WITHOUT_EXTRAS();
        QCOMPARE(eventsOf(loadPath(file("jobs"))), "0:1.5 2.5;1:;2:3.5;3:1.5 2.5;4:;5:3.5;");
    }

    void readsLargeFilesInPiecesAsItReadsThemWhole() {
        SKIP_WITHOUT_EXTRAS();
        const Edits small{{"run.memory", "4 MiB"}};
        for (const char* name : {"large/lists", "large/flat", "large/unnumbered"}) {
            const std::vector paths{file(name).string()};
            QVERIFY(cutIntoPieces(findInputFiles(paths).sources, {}, largestPieceBytes(studyWith(small))).size() > 4);
            const Dataset whole = loadPath(file(name)), cut = loadPath(file(name), small);
            QCOMPARE(cut.events.size(), 40U);
            QCOMPARE(cut.files.size(), 2U);
            QCOMPARE(cut.files[0].checksum, checksum(readFile(cut.files[0].path)));
            for (std::size_t i = 0; i < 40; ++i) {
                QCOMPARE(cut.events[i].number, i);
                QCOMPARE(particlesOf(cut, "pt", i), std::to_string(i) + " 1 2");
                COMPARE_TABLES(cut.event(i)->hits, whole.event(i)->hits);
            }
        }
    }

    void givesMeasurementsOfActsTreesTheirParticles() {
        SKIP_WITHOUT_EXTRAS();
        const Dataset byPosition = loadPath(file("acts-root")),
                      exact = loadPath(file("acts-root/hits.root"), {{"input.tree", "hits"}});
        QCOMPARE(spelled(byPosition.event(0)->hits["z"]), "9.25 0.75");
        QCOMPARE(ownersOf(byPosition.event(0)), "4503599660924928;4503599644147712;");
        QCOMPARE(ownersOf(loadPath(file("acts-root-owners")).event(0)), "4503599644147712 4503599660924928;noise;");
        QCOMPARE(ownersOf(exact.event(0)), "4503599644147712;4503599660924928;");
        for (const Dataset& data : {byPosition, exact}) {
            QCOMPARE(data.format, "ACTS");
            QCOMPARE(particlesOf(data, "pt"), "10 20");
        }
    }

    void readsThemInAnArchive() {
        SKIP_WITHOUT_EXTRAS();
        QCOMPARE(QProcess::execute("tar", {"-czf", file("both.tgz").c_str(), "-C", m_folder.path().c_str(),
                                           "flat.parquet", "flat.root"}),
                 0);
        const Dataset data = loadPath(file("both.tgz"));
        compareWithCsv(data);
        VERIFY_CONTAINS(warningsOf(data), "such as " + file("both.tgz/flat.root").string());
        compareWithCsv(loadPath(file("both.tgz/flat.root")));
    }

    void refusesFilesThatWereCutShort() {
        SKIP_WITHOUT_EXTRAS();
        const auto errorOfStart = [&](const char* name) {
            const std::string whole = readFile(file(name));
            return errorLoadingFiles({{name, whole.substr(0, whole.size() * 2 / 3)}});
        };
        VERIFY_CONTAINS(errorOfStart("flat.parquet"), "flat.parquet: is a damaged or incomplete Parquet file");
        VERIFY_CONTAINS(errorOfStart("vectors.root"),
                        "vectors.root: is a damaged or incomplete ROOT file (its list of contents is unreadable");
    }

    void refusesFilesWithOneBitWrong_data() {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("cause");
        const auto add = [](const QByteArray& name, const QByteArray& cause) { QTest::newRow(name) << name << cause; };
        add("damaged-number.parquet", "checksum");
        add("damaged-text.parquet", "UTF8");
        add("damaged-tree.root", "its tree cannot be read");
        for (const char* name :
             {"damaged-charge-0.root", "damaged-charge-1.root", "damaged-list-0.root", "damaged-list-1.root"})
            add(name, "fNbytes"); // ROOT's own report of a basket that does not unpack
    }

    void refusesFilesWithOneBitWrong() {
        SKIP_WITHOUT_EXTRAS();
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, cause);
        const std::string error = errorOf([&] { loadPath(file(name)); });
        VERIFY_CONTAINS(error, name.toStdString() + ": is a damaged or incomplete");
        VERIFY_CONTAINS(error, cause.toStdString());
    }

    void saysWhatToDoWhenAReaderIsAbsentOrFails() {
        VERIFY_CONTAINS(errorWithReader(""),
                        "is a Parquet file, whose optional reader is not installed. Run ./dev extras");
        VERIFY_CONTAINS(errorWithReader("echo 'seedbed columns 0'"), "built for another version");
        VERIFY_CONTAINS(errorWithReader("echo 'no libarrow' >&2"), "the Parquet reader stopped (no libarrow)");
        VERIFY_CONTAINS(errorWithReader("true", "/no/such/shell"),
                        "seedbed-read-parquet cannot be started (No such file");
    }

    void takesNoStreamThatIsUnfinishedOrUneven() {
        using enum column_stream::FrameKind;
        const std::string start = std::string(column_stream::greeting) + streamFrame(Column, std::string("\0\1x", 3)) +
                                  streamFrame(Values, std::string("\7\0\0\0", 4));
        const auto withLength = [&](char length) { return start + streamFrame(Lengths, {length, 0, 0, 0}); };
        QCOMPARE(spelled(decodedStream(withLength(1) + streamFrame(End, "")).value().columns.at(0).values), "7");
        QVERIFY(!decodedStream(withLength(1)));
        QVERIFY(!decodedStream(withLength(2) + streamFrame(End, "")));
    }

    void namesWhatIsWrongWithAStream() {
        using enum column_stream::FrameKind;
        const auto errorIn = [](const std::string& frames) {
            return errorOf(
                [&] { decodedStream(std::string(column_stream::greeting) + frames + streamFrame(End, "")); });
        };
        const std::string note = streamFrame(Column, std::string("\7\0note", 6));
        QCOMPARE(errorIn(streamFrame(Refusal, std::string("is odd\0Mend it", 14))), "file: is odd. Mend it.");
        VERIFY_CONTAINS(errorIn(note + streamFrame(Values, "caf\xe9")), "file: column 'note' is not UTF-8");
        std::string wide;
        for (std::size_t i = 0; i <= mostFileColumns; ++i)
            wide += note;
        VERIFY_CONTAINS(errorIn(wide), "file: there are more columns than the limit");
        const column_stream::FrameHeader huge{Values, 0, 1ULL << 62};
        VERIFY_CONTAINS(errorIn({reinterpret_cast<const char*>(&huge), sizeof huge}),
                        "file: holds more than the limit");
        std::vector<std::string> warnings;
        VERIFY_CONTAINS(errorOf([&] { flattenEntries({}, {}, {"file"}, warnings); }),
                        "file: has no column of numbers or text");
    }
};

SEEDBED_TEST(ReadersTest)
#include "readers_test.moc"
