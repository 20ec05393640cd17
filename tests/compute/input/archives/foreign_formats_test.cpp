#include "compute/input/archives/extras.h"
#include "tests/compute/input/archives/packed.h"
#include "tests/compute/input/loading/loading.h"

#include <QScopeGuard>

using namespace seedbed;
using namespace seedbed::test;

class ForeignFormatsTest : public QObject {
    Q_OBJECT

    static std::string errorNaming(const std::string& name, const std::string& bytes) {
        const Folder folder;
        folder.write(name, bytes);
        return errorOf([&] { loadPath(folder.path() / name); });
    }

private slots:
    void namesTheFormatAndTheRemedy() {
        using namespace std::string_literals;
        const auto zipOf = [](const char* member) { return packedAs(".zip", {{member, "1"}}); };
        const std::vector<std::array<std::string, 4>> files{
            {"hits.npz", zipOf("x.npy"), "a NumPy archive", "to_parquet"},
            {"hits.npy", "\x93NUMPY\1\0"s, "a NumPy array", "to_parquet"},
            {"hits.xlsx", zipOf("xl/workbook.xml"), "an Excel spreadsheet", "Save the sheet as CSV"},
            {"hits.pt", zipOf("hits/data.pkl"), "a PyTorch file", "CSV or Parquet"},
            {"hits.dat", zipOf("hits.csv"), "a zip archive under another name", "End the name in .zip"},
            {"hits.h5", "\x89HDF\r\n\x1a\n\0"s, "an HDF5 file", "CSV or Parquet"},
            {"hits.pkl", "\x80\2]q\1.", "a Python pickle", "pandas"},
            {"hits.pkl.gz", packedAs(".gz", {{"hits.pkl", "\x80\5\x95"}}), "a Python pickle", "pandas"},
            {"hits.feather", "ARROW1\0\0"s, "an Arrow IPC (Feather) file", "pandas"},
            {"hits.db", "SQLite format 3\0"s, "an SQLite database", "sqlite3 -header -csv"},
            {"hits.slcio", "\0\0\0\x24\xab\xad\xca\xfe"s, "an LCIO or SIO file", "EDM4hep"},
            {"hits.parquet", "version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer", "git lfs pull"},
            {"hits.csv.lz4", "\x04\x22\x4d\x18"s, "an LZ4 file", "Unpack it"},
            {"hits.txt", R"([ {"x": 1}])", "is JSON", "CSV or Parquet"},
            {"hits.json", R"({"hits": [{"x": 1}]})", "reads no other hits from JSON", "CSV or Parquet"},
            {"hits.json", R"([{"x": 1}])", "reads no other hits from JSON", "CSV or Parquet"},
            {"hits.json", "{\"x\": 1}\n{\"x\": 2}\n", "JSON Lines", "pandas"},
            {"odd.json", R"({"data": {"volumes": []}})", "a detray geometry", "input.detector"}};
        for (const auto& [name, bytes, format, remedy] : files) {
            VERIFY_CONTAINS(errorNaming(name, bytes), format);
            VERIFY_CONTAINS(errorNaming(name, bytes), remedy);
        }
    }

    void namesTheFormatOfAFileThatWasPassedOver() {
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.npz", packedAs(".zip", {{"x.npy", "1"}})}}), "a NumPy archive");
        const std::string error = errorNaming("TRACKS.json", R"({"hits": [{"x": 30, "y": 1, "z": 2}]})");
        VERIFY_CONTAINS(error, "JSON");
        VERIFY_CONTAINS(error, "CSV or Parquet");
    }

    void takesNoTableForAnotherFormat() {
        for (const std::string first : {"ORC", "CDF", "ARROW1", "MATLAB", "[mm]"})
            QCOMPARE(loadText(first + ",x,y,z\n0,1,2,3\n").events.size(), 1U);
    }

    void ignoresARelativeDataFolder() {
        const QByteArray before = qgetenv("XDG_DATA_HOME");
        const auto restorer = qScopeGuard([&] { qputenv("XDG_DATA_HOME", before); });
        qunsetenv("XDG_DATA_HOME");
        const std::filesystem::path usual = extrasFolder();
        qputenv("XDG_DATA_HOME", "data");
        QCOMPARE(extrasFolder(), usual);
        qputenv("XDG_DATA_HOME", "/data");
        QCOMPARE(extrasFolder(), "/data/seedbed/extras");
    }
};

SEEDBED_TEST(ForeignFormatsTest)
#include "foreign_formats_test.moc"
