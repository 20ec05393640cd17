#include "compute/input/tables/decoded_file.h"
#include "tests/compute/input/loading/loading.h"

#include <random>

using namespace seedbed;
using namespace seedbed::test;

class CarriedColumnsTest : public QObject {
    Q_OBJECT

    using Cells = std::vector<std::string>;

    static std::string fileWith(const Cells& cells) {
        std::string text = "x,y,z,t\n";
        for (const std::string& cell : cells)
            text += "30,1,5," + cell + "\n";
        return text;
    }

    static Column columnWith(const Cells& cells) { return loadText(fileWith(cells)).event(0)->hits["t"]; }

    static Dataset twoFiles(const Cells& one, const Cells& other) {
        return loadFiles({{"event1-hits.csv", fileWith(one)}, {"event2-hits.csv", fileWith(other)}});
    }

    static Column decoded(const Column& column) {
        return DecodedFile({"hits.parquet"}, {{"t", column}}, "Parquet")
            .read([](const std::string&) { return ReadAs::Any; })
            .table["t"];
    }

    static std::string firstColumnOf(const std::string& rows) {
        return spelled(loadText("first,x,y,z\n" + rows).event(0)->hits["first"]);
    }

private slots:
    void keepTheDigitsThatTheyNeed() {
        for (const Cells& cells : std::vector<Cells>{{"1700000000.25", "1700000010.5", "1700000050.75"},
                                                     {"16777217", "0.5"},
                                                     {"0.5", "-16777217"},
                                                     {"1000.123456", "1000.223456", "1000.523456"},
                                                     {"100000.1", "100000.2", "100000.3"},
                                                     {"-1", "60000.000011", "60000.000023", "60000.000047"},
                                                     {"60000.0000115"},
                                                     {"1e-60", "0.5"},
                                                     {"1e+300", "0.5"}}) {
            const Column column = columnWith(cells);
            QCOMPARE(column.type(), ColumnType::Double);
            for (std::size_t row = 0; row < cells.size(); ++row)
                QCOMPARE(column.toText(row), cells[row]);
            QCOMPARE(decoded(column).type(), ColumnType::Double);
        }
    }

    void stayNarrowWhereThatLosesNothingThatMatters() {
        for (const Cells& cells : std::vector<Cells>{{"0.1", "2", "1e30"},
                                                     {"1000.1", "1000.2"},
                                                     {"0.1"},
                                                     {"16777216", "0.5"},
                                                     {"0.100000001", "0.100000001"}})
            QCOMPARE(columnWith(cells).type(), ColumnType::Real);
    }

    void areJudgedByTheSpreadAmongNearbyRows() {
        std::mt19937_64 random(1);
        std::vector<double> scattered;
        std::vector<double> byEvent;
        for (int row = 0; row < 20'000; ++row) {
            const int event = row / 100;
            scattered.push_back(std::uniform_real_distribution(0.0, 25.0)(random));
            byEvent.push_back(1000.0 * event + scattered.back() / 1000);
        }
        QCOMPARE(decoded(scattered).type(), ColumnType::Real);
        QCOMPARE(decoded(byEvent).type(), ColumnType::Double);
    }

    void haveOneTypeInAllFiles() {
        const Dataset mixed = twoFiles({"0.1", "NA", "7"}, {"1700000000.25"});
        QCOMPARE(mixed.event(0)->hits["t"].type(), ColumnType::Double);
        QCOMPARE(spelled(mixed.event(0)->hits["t"]), "0.1 _ 7");
        QCOMPARE(spelled(twoFiles({"16777217"}, {"1.5"}).event(0)->hits["t"]), "16777217");
        QVERIFY(twoFiles({"1"}, {"1700000001"}).event(0)->hits["t"].isLong());
        QCOMPARE(twoFiles({"NA"}, {"True"}).event(0)->hits["t"].type(), ColumnType::Flag);
        QCOMPARE(twoFiles({"True"}, {"2"}).event(0)->hits["t"].type(), ColumnType::UInt32);
        QCOMPARE(spelled(twoFiles({"no"}, {"maybe"}).event(0)->hits["t"]), "no");
    }

    void refuseIntegersThatNoRealHolds() {
        VERIFY_CONTAINS(errorLoading(fileWith({"1.5", "1700000000250000001"})),
                        "hits.csv:3: column t also holds reals");
        VERIFY_CONTAINS(errorOf([] { twoFiles({"1.5"}, {"1700000000250000001"}); }), "has reals in other files");
    }

    void readFlagsAsProgramsSpellThem() {
        for (const Cells& cells :
             std::vector<Cells>{{"", "True", "False"}, {"NA", "TRUE", "FALSE"}, {"", "yes", "No"}}) {
            QCOMPARE(columnWith(cells).type(), ColumnType::Flag);
            QCOMPARE(spelled(columnWith(cells)), "_ 1 0");
        }
        QCOMPARE(spelled(columnWith({"yes", "no", "maybe"})), "yes no maybe");
        QCOMPARE(decoded(Column::flags({1, 0})).type(), ColumnType::Flag);
    }

    void thousandsAreNeverTakenForDecimals() {
        for (const std::string count : {"1.200", "1,200"}) {
            const Dataset data = loadText("x;y;z;adc\n30;1;5;" + count + "\n30;2;5;7\n");
            QCOMPARE(spelled(data.event(0)->hits["adc"]), count + " 7");
            VERIFY_CONTAINS(warningsOf(data), "hits.csv:2: column adc is read as text");
            VERIFY_CONTAINS(errorLoading("x;y;z\n30;1;" + count + "\n30;2;7\n"), "without thousands separators");
            QCOMPARE(spelled(loadText("x;y;z\n30;1;" + count + "\n30;2;0\n").event(0)->hits["z"]), "1.2 0");
        }
    }

    void aRowThatFitsTheColumnsIsData() {
        QCOMPARE(firstColumnOf("1.5,30,1,5\n#N/A,30,2,5\n#DIV/0!,30,3,5\n2.5,30,4,5\n"), "1.5 _ _ 2.5");
        QCOMPARE(firstColumnOf("#N/A,30,1,5\n"), "_");
        QCOMPARE(firstColumnOf("#ff0000,30,1,5\n#000000,30,2,5\n//host,30,3,5\n"), "#ff0000 #000000 //host");
        QCOMPARE(firstColumnOf("#1,30,1,5\n#2,30,2,5\n"), "#1 #2");
        QCOMPARE(firstColumnOf("1,30,1,5\n###,30,2,5\n"), "1 ###");
        VERIFY_CONTAINS(errorLoading("first,x,y,z\n1,30,1,5\n#N/A,30\n"), "hits.csv:3: the row has 2 fields");
    }

    void commentsStayComments() {
        QCOMPARE(firstColumnOf("1,30,1,5\n#2,30,2,5\n# 3,30,3,5\n##N/A,30,4,5\n# run 7, 2024\n#first,x,y,z\n"), "1");
        QCOMPARE(firstColumnOf("pion,30,1,5\n#muon,oops,2,5\n"), "pion");
        QCOMPARE(loadText("x,y,z\n30,1,5\n#oops,2,5\n").event(0)->hits.rowCount(), 1U);
    }
};

SEEDBED_TEST(CarriedColumnsTest)
#include "carried_columns_test.moc"
