#include "compute/input/tables/csv_reader.h"
#include "tests/compute/input/loading/loading.h"
#include "tests/support/csv_text.h"

#include <random>

using namespace seedbed;
using namespace seedbed::test;
using namespace std::string_literals;

namespace {

/// Qt's deflate stream, in gzip's wrapping.
std::string gzipped(const std::string& text) {
    std::uint32_t crc = ~0U;
    for (const unsigned char byte : text) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
    }
    const std::string zlib = qCompress(QByteArray::fromStdString(text), 9).toStdString();
    std::string packed = "\x1f\x8b\x08\0\0\0\0\0\0\x03"s + zlib.substr(6, zlib.size() - 10);
    for (const std::uint32_t word : {~crc, static_cast<std::uint32_t>(text.size())})
        for (int shift = 0; shift < 32; shift += 8)
            packed += static_cast<char>(word >> shift);
    return packed;
}

Table parseAnyCsv(const std::string& text) {
    return CsvFile(TextFile{{"table.csv"}, text}).read([](const std::string&) { return ReadAs::Any; }).table;
}

} // namespace

class CsvTest : public QObject {
    Q_OBJECT
private slots:
    void readsFilesAsPeopleSaveThem() {
        const std::string clean = "hit_id,x,y,z,layer_id\n1,1.5,-2,3,4\n2,5,6.25,-7,4\n";
        const Table expected{{"hit_id", std::vector{1U, 2U}},
                             {"x", std::vector{1.5F, 5.0F}},
                             {"y", std::vector{-2.0F, 6.25F}},
                             {"z", std::vector{3.0F, -7.0F}},
                             {"layer_id", std::vector{4U, 4U}}};
        std::string utf16 = "\xff\xfe";
        for (const char letter : clean)
            utf16 += {letter, '\0'};
        for (const std::string& text : std::initializer_list<std::string>{
                 clean, "\xef\xbb\xbf" + clean, utf16, gzipped(clean),
                 gzipped(clean.substr(0, 30)) + gzipped(clean.substr(30)),
                 "title\n# x;y;z;hit_id;layer_id\n1,5;-2,0;3,0;1;4\n5,0;6,25;-7,0;2;4\n",
                 "hit_id;x;y;z;layer_id\r\n1;1,5;-2;3;4\r\n2;5;6,25;-7;4",
                 "hit_id\tx\ty\tz\tlayer_id\r1\t1.5\t-2\t3\t4\r2\t5\t6.25\t-7\t4\r",
                 "  hit_id  x   y \t z layer_id\n  1  1.5 -2  3 4 \n  2  5 6.25 -7 4\n",
                 "hit_id,x,y,z,layer_id\n1,\"1,5\",-2,3,4\n2,5,\"6,25\",-7,4\n",
                 "\"Hit ID\", X , \"y\" ,Z,Layer_ID\n\"1\", +1.5 ,-2e0,3,4.0\n2,5,6.25,\u22127,4\n",
                 "Hits of run 7, by Anna\n\n# made, 2024\n" + clean,
                 "hit_id,x,y,z,layer_id,\n,,,,,\n1,1.5,-2,3,4,\n\n#3,0,0,0,0\n2,5,6.25,-7,4,\n",
                 ",hit_id,x,y,z,layer_id\n0,1,1.5,-2,3,4\n1,2,5,6.25,-7,4\n",
                 "# hit_id x y z layer_id\n1.000000000000000000e+00 1.5 -2 3 4\n2 5 6.25 -7 4\n",
                 "z,layer_id,y,x,hit_id\n3,4,-2,1.5,1\nz,layer_id,y,x,hit_id\n-7,4,6.25,5,2\n"}) {
            const auto difference = firstDifference(loadText(text).event(0)->hits, expected);
            QVERIFY2(!difference, (difference.value_or("") + " in " + text).c_str());
        }
    }

    void namesTheLineAndTheCause() {
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2,3\n\n1,oops,3\n"), "hits.csv:4: 'oops' in column y is not a number");
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2\n"), "hits.csv:2: the row has 2 fields, but the header has 3");
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2,3\n1,5,2,3\n"), "hits.csv:3: the row has 4 fields");
        VERIFY_CONTAINS(errorLoading("x,y,z,note\n1,2,3,\"two\nlines\"\n1,2,3,\"open\n"),
                        "hits.csv:4: a quote is never closed");
        VERIFY_CONTAINS(errorLoading("x,y,z\nmm,mm,mm\n1,2,3\n"), "hits.csv:2: 'mm' in column x");
        VERIFY_CONTAINS(errorLoading("x\ty\tz\n1,502\t2\t3\n"), "thousands separators");
        VERIFY_CONTAINS(errorLoading("x,y,z,particle_id\n1,2,3,4.50367E+15\n"), "not an exact whole number");
        VERIFY_CONTAINS(errorLoading("x,y,z,hit_id\n1,2,3,18446744073709551616\n"), "not an exact whole number");
        VERIFY_CONTAINS(errorLoading("x,y,z,note\n1,2,3,caf\xe9\n"), "not UTF-8");
        VERIFY_CONTAINS(errorLoading("x,y,X\n1,2,3\n"), "two columns are named 'x'");
        VERIFY_CONTAINS(errorLoading("x,y,depth\n1,2,3\n"), "hits.csv:1: there is no column z among 'x', 'y', 'depth'");
        VERIFY_CONTAINS(errorLoading("1,2,3\n4,5,6\n"), "no line names the columns");
        VERIFY_CONTAINS(errorLoading(""), "is empty");
        VERIFY_CONTAINS(errorLoading("PAR1\0\0"s), "is a Parquet file");
        VERIFY_CONTAINS(errorLoading("x,y,z\n\0"s), "hits.csv: is not text in UTF-8");
        VERIFY_CONTAINS(errorLoading("\xff\xfex"), "hits.csv: is damaged UTF-16 text");
        VERIFY_CONTAINS(errorLoading("x,y,z,caf\xe9\n1,2,3,4\n"), "hits.csv:1: the name 'caf?' is not UTF-8");
        VERIFY_CONTAINS(errorLoading(gzipped("x,y,z\n1,2,3\n").substr(0, 16)), "damaged");
    }

    void refusesInputPastItsLimits() {
        VERIFY_CONTAINS(errorLoading(std::string(longestCsvLine + 1, 'x')), "longer than the limit");
        VERIFY_CONTAINS(errorLoading("x,y,z,note\n1,2,3,a\n1,2,3," + std::string(longestCsvLine, 'a')),
                        "hits.csv:3: the line is longer than the limit");
        std::string wide = "x,y,z";
        for (std::size_t i = 0; i < mostFileColumns; ++i)
            wide += ",c" + std::to_string(i);
        VERIFY_CONTAINS(errorLoading(wide), "more columns than the limit");
        const std::string megabyte = gzipped(std::string(1 << 20, '\n'));
        std::string packed;
        for (int i = 0; i < 70; ++i)
            packed += megabyte;
        VERIFY_CONTAINS(errorLoading(packed), "unpacks to more than the limit");
    }

    void givesEachColumnTheNarrowestType() {
        const Table table = parseAnyCsv("small,signed,id,real,text,gaps\n1,-1,900719925490876416,1,007,NA\n"
                                        "2,2,18446744073709551615,2.5,\"a \"\"b\"\", c\",3\n");
        using enum ColumnType;
        const std::array types{UInt32, Int32, UInt64, Real, Text, UInt32};
        for (std::size_t i = 0; i < types.size(); ++i)
            QCOMPARE(table.columns()[i].column.type(), types[i]);
        QCOMPARE(spelled(table["id"]), "900719925490876416 18446744073709551615");
        QCOMPARE(spelled(table["text"]), "007 a \"b\", c");
        QCOMPARE(spelled(table["gaps"]), "_ 3");
        VERIFY_CONTAINS(warningsOf(loadText("x,y,z,q\n1,2,3,4\n1,2,3,four\n")), "hits.csv:3: column q is read as text");
    }

    void writesTextThatStaysText() {
        const std::vector<std::string> notes{"=1+1", "a,\"b\"", "plain"};
        const Table table{{"@note", Column::text(notes)},
                          {"n", Column(std::vector{-1, 0, 2}).withMissing({0, 1, 0})},
                          {"real", std::vector{0.1F, NAN, -0.0F}}};
        QCOMPARE(toCsv(table), "'@note,n,real\n'=1+1,-1,0.1\n\"a,\"\"b\"\"\",,\nplain,2,-0\n");
        QCOMPARE(toCsv({{"only", std::vector{NAN, 1.0F}}}), "only\n\"\"\n1\n");
    }

    void readsBackWhatItWrites() {
        std::mt19937_64 random(7);
        constexpr std::size_t rows = 150'001; // several pieces
        std::vector<std::uint64_t> ids(rows);
        std::vector<float> reals(rows);
        std::vector<std::string> texts(rows, "a");
        for (std::size_t row = 0; row < rows; ++row) {
            ids[row] = random();
            reals[row] = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
            for (int i = 0; i < 2; ++i)
                texts[row] += "b ,;\t\"\n\r#"[random() % 9];
        }
        const Table table{{"id", ids}, {"real", reals}, {"text", Column::text(texts)}};
        Table read = parseAnyCsv(toCsv(table));
        read.set("real", toReals(read["real"])); // the digits of a large float may be those of a double
        COMPARE_TABLES(read, table);
    }

    void damagedTextIsReadOrRefused() {
        std::mt19937 random(1);
        int read = 0, refused = 0;
        for (int round = 0; round < 5000; ++round) {
            std::string text = "# note\nid,x,name\n1,2.5,\"a\"\n2,-3e2,b\n";
            for (unsigned edits = 1 + random() % 4; edits > 0 && !text.empty(); --edits)
                text.replace(random() % text.size(), random() % 3, random() % 2,
                             ",;\t \"\r\n#-.e0\0\xff"[random() % 14]);
            ++(errorOf([&] { parseAnyCsv(text); }).empty() ? read : refused);
        }
        QVERIFY(read > 500 && refused > 500);
    }
};

SEEDBED_TEST(CsvTest)
#include "csv_test.moc"
