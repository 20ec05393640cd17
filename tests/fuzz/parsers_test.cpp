#include "compute/base/core/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/test.h"

#include <random>

using namespace seedbed;
using namespace seedbed::test;

namespace {

std::vector<std::string> seedsOf(const fuzz::Target& target) {
    std::vector<std::string> seeds;
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("tests/fuzz/seeds") / target.name))
        seeds.push_back(readFile(entry.path()));
    std::ranges::sort(seeds);
    return seeds;
}

/// Replaces a few short stretches with awkward words, or with pieces of another seed.
std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
    using namespace std::string_view_literals;
    constexpr std::array awkward{
        ""sv,    "0"sv,   "7"sv,  "-"sv, "."sv, ","sv, "\""sv, "\n"sv,   " "sv,          "e99"sv,
        "nan"sv, "inf"sv, "\0"sv, "("sv, "]"sv, "#"sv, ";"sv,  "\xff"sv, "4294967296"sv, "18446744073709551615"sv};
    std::string text = seeds[random() % seeds.size()];
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
        const std::string_view other = seeds[random() % seeds.size()];
        const std::size_t at = random() % (text.size() + 1), length = random() % 3, from = random() % other.size();
        const bool splice = random() % 4 == 0;
        text.replace(at, length, splice ? other.substr(from, random() % 12) : awkward[random() % awkward.size()]);
    }
    return text;
}

} // namespace

class ParsersTest : public QObject {
    Q_OBJECT
private slots:
    void damagedInputIsReadOrRefused_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < fuzz::targets().size(); ++i)
            QTest::newRow(std::string(fuzz::targets()[i].name).c_str()) << i;
    }

    void damagedInputIsReadOrRefused() {
        QFETCH(const std::size_t, index);
        const fuzz::Target& target = fuzz::targets()[index];
        const std::vector<std::string> seeds = seedsOf(target);
        std::mt19937 random(1);
        int read = 0, refused = 0;
        for (std::size_t round = 0; round < 1500; ++round) {
            const std::string text = round < seeds.size() ? seeds[round] : mutated(seeds, random);
            try {
                ++(errorOf([&] { target.read(text); }).empty() ? read : refused);
            } catch (const std::exception& fault) {
                QFAIL((fault.what() + (" for:\n" + text)).c_str());
            }
        }
        QVERIFY2(read > 40 && refused > 40, qPrintable(QString("%1 read, %2 refused").arg(read).arg(refused)));
    }
};

SEEDBED_TEST(ParsersTest)
#include "parsers_test.moc"
