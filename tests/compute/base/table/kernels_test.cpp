#include "compute/base/table/device_table.h"
#include "tests/support/test.h"

using namespace seedbed;

class TableTest : public QObject {
    Q_OBJECT

    static Table everyType() {
        return {{"i", std::vector<std::int32_t>{-1, 0, 7}},
                {"u", Column(std::vector<std::uint32_t>{4, 0, 6}).withMissing({0, 1, 0})},
                {"long", std::vector<std::int64_t>{-(1LL << 62), 1, 2}},
                {"id", std::vector<std::uint64_t>{~0ULL, 900719925490876417, 0}},
                {"real", std::vector<float>{0.1F, -0.0F, NAN}},
                {"sum", std::vector<double>{16777220, 1e300, 0.1}},
                {"flag", Column::flags({1, 0, 1})},
                {"text", Column::text(std::vector<std::string>{"b", "a", "b"})}};
    }

private slots:
    void valuesPrintExactly() {
        const Table table = everyType();
        QCOMPARE(table["id"].toText(0), "18446744073709551615");
        QCOMPARE(table["real"].toText(0), "0.1");
        QCOMPARE(table["real"].toText(2), "");
        QCOMPARE(table["u"].toText(1), "");
        QCOMPARE(table["text"].toText(1), "a");
    }

    void joiningWidensAndKeepsMarks() {
        const Table table = everyType();
        const Column joined = concatenate(std::vector{table["u"], table["id"]});
        QCOMPARE(joined.type(), ColumnType::UInt64);
        QVERIFY(joined.isMissing(1) && !joined.isMissing(5));
        QCOMPARE(joined.integer(4), 900719925490876417U);
        COMPARE_TABLES(concatenate(std::vector{table.slice(0, 1), table.slice(1, 2)}), table);
    }

    void differencesAreFoundToTheBit() {
        const auto differenceWith = [](const char* name, const Column& column) {
            Table changed = everyType();
            changed.set(name, column);
            return firstDifference(changed, everyType()).value_or("");
        };
        VERIFY_CONTAINS(differenceWith("real", std::vector<float>{0.1F, 0.0F, NAN}), "row 1 of column 'real'");
        VERIFY_CONTAINS(differenceWith("u", std::vector<std::uint32_t>{4, 0, 6}), "row 1 of column 'u'");
        VERIFY_CONTAINS(differenceWith("flag", std::vector<std::uint32_t>{1, 0, 1}), "another type");
        VERIFY_CONTAINS(differenceWith("more", Column::flags({0, 0, 0})), "9 columns");
        QCOMPARE(differenceWith("real", std::vector<float>{0.1F, -0.0F, -NAN}), "");
    }

    void theDeviceKeepsEveryType() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        const DeviceTable table = upload(stream, everyType());
        COMPARE_TABLES(download(stream, table), everyType());
        const std::vector<std::uint32_t> rows{2, 1, 1, 0};
        COMPARE_TABLES(download(stream, gather(stream, table, stream.upload(rows))), everyType().gather(rows));
    }
};

SEEDBED_TEST(TableTest)
#include "kernels_test.moc"
