// Archives that no writer here would make, so their bytes are set by hand.
#include "compute/input/archives/archive.h"
#include "compute/input/archives/input_tree.h"
#include "tests/compute/input/archives/packed.h"
#include "tests/compute/input/loading/loading.h"

#include <fmt/core.h>

#include <numeric>

using namespace seedbed;
using namespace seedbed::test;

class OddArchivesTest : public QObject {
    Q_OBJECT

    const std::string m_hits = "x,y,z\n1,2,3\n";
    const std::string m_endMark = std::string(1024, '\0');

    enum TarField { Name = 0, Size = 124, Checksum = 148, Type = 156, Target = 157, FirstPiece = 386, FullSize = 483 };

    static std::string octal(std::size_t number) { return fmt::format("{:011o} ", number); }

    /// That of an empty hits.csv, but for these fields.
    static std::string tarHeader(const std::map<TarField, std::string>& fields = {}) {
        std::string header = packedAs(".tar", {{"hits.csv", ""}}).substr(0, 512);
        for (const auto& [offset, text] : fields)
            header.replace(offset, text.size(), text);
        header.replace(Checksum, 8, 8, ' ');
        return header.replace(Checksum, 6, fmt::format("{:06o}", std::accumulate(header.begin(), header.end(), 0)));
    }

private slots:
    void refusesZipsThatItCannotRead() {
        const auto errorWith = [&](std::string_view record, std::size_t offset, char byte) {
            std::string packed = packedAs(".zip", {{"hits.csv", m_hits}});
            packed[packed.rfind(record) + offset] = byte;
            return errorLoadingFiles({{"a.zip", packed}});
        };
        constexpr std::string_view entry = "PK\1\2", end = "PK\5\6";
        VERIFY_CONTAINS(errorWith(entry, 8, 1), "a.zip/hits.csv: is encrypted");
        VERIFY_CONTAINS(errorWith(entry, 10, 6), "a.zip/hits.csv: is packed by zip's rare method 6");
        VERIFY_CONTAINS(errorWith(entry, 22, 1), "a.zip/hits.csv: is damaged or incomplete (it is larger than its");
        VERIFY_CONTAINS(errorWith(entry, 44, 1), "a.zip/hits.csv: is damaged or incomplete");
        QVERIFY(errorWith(entry, 44, 1).find("checksum") == std::string::npos);
        VERIFY_CONTAINS(errorWith(end, 4, 1), "a.zip: is one part of a split zip archive");
    }

    void refusesTarMembersThatItCannotRead() {
        const auto errorWith = [&](const std::string& headers) {
            return errorLoadingFiles({{"a.tar", headers + m_endMark}});
        };
        VERIFY_CONTAINS(errorWith(tarHeader({{Type, "2"}, {Target, "elsewhere.csv"}})),
                        "a.tar/hits.csv: is a link to a file outside its archive");
        VERIFY_CONTAINS(
            errorWith(tarHeader({{Type, "S"}, {FirstPiece, octal(4096) + octal(0)}, {FullSize, octal(4096)}})),
            "a.tar/hits.csv: is stored with holes");
        VERIFY_CONTAINS(errorWith(tarHeader() + tarHeader().replace(Name, 1, "b")), "a.tar: is damaged or incomplete");
    }

    void findsDamageAtEitherEndOfACompressedTar() {
        VERIFY_CONTAINS(errorLoadingFiles({{"a.tgz", "\x1f\x8b and no more of gzip"}}),
                        "a.tgz: is damaged or incomplete");
        std::string numbers;
        for (unsigned i = 0; i < 100000; ++i)
            numbers += std::to_string(i * i);
        const std::string packed = packedAs(".tar.xz", {{"hits.csv", numbers}}, "compression-level=0");
        const auto errorIn = [&](std::size_t size) {
            return errorOf([&] { openTar(OpenFile::holding(packed.substr(0, size), "a.tar.xz"), 5000); });
        };
        VERIFY_CONTAINS(errorIn(50), "a.tar.xz: is damaged or incomplete");
        QCOMPARE(errorIn(packed.size() * 2 / 3), errorIn(50)); // the cause is the decompressor's in both
    }

    void countsAllOfATarAgainstThePackingLimit() {
        constexpr std::size_t limit = 64 << 20;
        const std::string padded = tarHeader() + m_endMark + std::string(limit, '\0');
        const std::string endsInHeaders =
            tarHeader({{Size, octal(limit - 1024)}}) + std::string(limit - 1024, '\0') + tarHeader() + tarHeader();
        for (const std::string* tar : {&padded, &endsInHeaders})
            VERIFY_CONTAINS(errorLoadingFiles({{"a.tar.zst", packedAs(".zst", {{"", *tar}})}}),
                            "a.tar.zst: unpacks to more than the limit");
    }

    void noticesATarThatShrinksWhileItIsOpen() {
        const Folder folder;
        const auto path = folder.write("a.tar", packedAs(".tar", {{"hits.csv", m_hits}}));
        const std::unique_ptr<Archive> tar = openTar(OpenFile::forReading(path), 5000);
        std::filesystem::resize_file(path, 515);
        VERIFY_CONTAINS(errorOf([&] { tar->read(tar->members().at("hits.csv"), {"a.tar/hits.csv"}); }),
                        "a.tar/hits.csv: is damaged or incomplete (it has changed since it was opened)");
    }
};

SEEDBED_TEST(OddArchivesTest)
#include "odd_archives_test.moc"
