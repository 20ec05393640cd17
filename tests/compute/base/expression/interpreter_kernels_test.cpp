#include "tests/compute/base/expression/fixtures.h"

#include <bit>
#include <numeric>

using namespace seedbed;

class InterpreterKernelsTest : public QObject {
    Q_OBJECT

    static Table counting(std::size_t rowCount) {
        std::vector<std::uint32_t> numbers(rowCount);
        std::iota(numbers.begin(), numbers.end(), 0);
        return {{"i", numbers}};
    }

private slots:
    void givesHandWorkedValues() {
        const std::vector<std::pair<std::string, QString>> cases{
            {"1 + 2 * n - -3", "-10 18 4 2"},
            {"n / 2", "-3.5 3.5 0 -0.5"},
            {"n % 3", "2 1 0 2"},
            {"n % -3", "-1 -2 0 -1"},
            {"n // 2", "-4 3 0 -1"},
            {"big % -1", "0 0 0 0"},
            {"z % 2", "0 0 1.5 1.5"},
            {"z % -2", "-0 -0 -0.5 -0.5"},
            {"round(z)", "0 4 -2 2"},
            {"round(-z)", "0 -4 2 -2"},
            {"floor(x)", "3 -3 0 _"},
            {"abs(big)", "9223372036854775808 9223372036854775807 0 1"},
            {"u * u", "0 9 281475010265089 18446744065119617025"},
            {"max(n, id, 1)", "900719925490876416 900719925490876417 1 18446744073709551615"},
            {"min(x, y)", "3 -3 0 _"},
            {"max(y, x)", "4 0 0.1 _"},
            {"max(x, y)", "4 0 0.1 _"},
            {"r", "5 3 0.1 _"},
            {"phi == pi", "0 1 0 0"},
            {"abs(eta - log(3)) < 1e-6", "0 1 0 0"},
            {"hypot(x * 1e30, y) == abs(x * 1e30)", "1 1 1 0"},
            {"exp(z - z) + sin(z - z) + cos(z - z) + sqrt(4 + z - z)", "4 4 4 4"},
            {"exact", "0.1 1e+300 -1e-45 16777219"},
            {"exact - 16777218", "-16777217.9 1e+300 -16777218 1"},
            {"exact * y / 3", "0.13333333333333333 0 -0 5592406.333333333"},
            {"exact == 0.1 or exact > 16777218.5", "1 1 0 1"},
            {"exact < u", "0 0 1 1"},
            {"min(exact, x)", "0.1 -3 -1e-45 _"},
            {"sqrt(exact)", "0.31622776601683794 1e+150 _ 4096.000366210921"},
            {"id == 900719925490876417", "0 1 0 0"},
            {"id == big", "0 0 1 0"},
            {"n < id", "1 1 0 1"},
            {"x == 0.1", "0 0 1 0"},
            {"x <= 0.1", "0 1 1 0"},
            {"x != x", "0 0 0 1"},
            {"u == 16777217.0", "0 0 1 0"},
            {"u > 16777216.5", "0 0 1 1"},
            {"u > 1.0 * u", "0 0 1 0"},
            {"id < 1.0 * id", "0 0 0 1"},
            {"big > -9223372036854777856.0", "1 1 1 1"},
            {"-3 < x <= 3", "1 0 1 0"},
            {"n in (7, -1) && !(u == 3) || false", "0 0 0 1"},
            {"n not in [0, 7.0]", "1 0 0 1"},
            {"kind == 'pion'", "1 0 0 1"},
            {"kind in ('it''s', \"quark\")", "0 0 1 0"},
            {"kind == guess", "1 0 0 0"},
            {"guess != kind", "0 1 1 1"},
            {"kind", "pion muon it's pion"},
            {"`odd ``name``` + good", "2 2 _ _"},
            {"gap + 1", "6 _ 1 3"},
            {"gap / 2", "2.5 _ 0 1"},
            {"gap < 3", "0 0 1 1"},
            {"gap != 0", "1 1 0 1"},
            {"missing(gap) or missing(x)", "0 1 0 1"},
            {"not good", "0 1 _ _"},
            {"good and n < 0", "1 0 0 _"},
            {"good or n < 0", "1 0 _ 1"},
            {"n != 0 and 7 % n == 0", "1 1 0 1"},
            {"n == 0 or 8 % n == 1", "0 1 1 0"},
        };
        std::vector<std::string> texts(cases.size());
        std::ranges::transform(cases, texts.begin(), [](const auto& entry) { return entry.first; });
        for (const Device* device : test::everyInterpreter()) {
            const Table result = test::evaluateOn(device, test::awkwardRows(), texts);
            for (const auto& [text, values] : cases)
                QCOMPARE(text.c_str() + (": " + test::spelled(result[text])), text.c_str() + (": " + values));
        }
    }

    void storesOneKindOfNotANumber() {
        const std::vector<std::string> texts{"-x", "x * 2", "sqrt(-y)", "log(-y)", "(y - y) / 0"};
        for (const Device* device : test::everyInterpreter()) {
            const Table result = test::evaluateOn(device, test::awkwardRows(), texts);
            for (const std::string& text : texts)
                QCOMPARE(std::bit_cast<std::uint32_t>(result[text].values<float>()[3]), 0x7fc00000U);
        }
    }

    void namesTheFirstRowThatFails() {
        Table rows = test::awkwardRows();
        for (const Device* device : test::everyInterpreter()) {
            const auto failure = [&](const Table& table, const std::string& text, const std::string& where = "") {
                return test::errorOf([&] { test::evaluateOn(device, table, {text}, where); });
            };
            VERIFY_CONTAINS(
                failure(rows, "1 + u % n"),
                "test: u % n divides by zero at character 5. It does so in row 3, where n = 0, u = 16777217.");
            VERIFY_CONTAINS(failure(rows, "id + 1"), "overflows 64 bits at character 1. It does so in row 4");
            VERIFY_CONTAINS(failure(rows, "-big"), "in row 1");
            VERIFY_CONTAINS(failure(rows, "big // -1"), "in row 1");
            VERIFY_CONTAINS(failure(rows, "floor(1 / y)"), "in row 2");
            VERIFY_CONTAINS(failure(rows, "7 % gap"), "in row 3");
            VERIFY_CONTAINS(failure(rows, "x", "u % n == 0"), "where: u % n");
            QCOMPARE(failure(rows, "u % n", "n != 0"), "");
            VERIFY_CONTAINS(failure(counting(700), "9 % (i - 650) + 9 % (i - 600)"),
                            "character 17. It does so in row 601");
            const Table hits{{"event", std::vector<std::uint64_t>{1000, 1001}}, {"n", std::vector<std::int32_t>{1, 0}}};
            VERIFY_CONTAINS(failure(hits, "1 // n"), "It does so where event = 1001, n = 0.");
        }
    }

    void coversEverySizeOfTable() {
        for (const std::size_t rowCount : {0, 1, 511, 512, 513}) {
            std::vector<std::uint64_t> squares;
            std::vector<std::uint32_t> kept;
            for (std::uint64_t i = 0; i < rowCount; ++i) {
                squares.push_back(i * i);
                kept.push_back(i > 2);
            }
            for (const Device* device : test::everyInterpreter())
                COMPARE_TABLES(test::evaluateOn(device, counting(rowCount), {"i * i"}, "i > 2"),
                               test::withKept({{"i * i", squares}}, kept));
        }
    }

    void shrinksItsTilesForManyRegisters() {
        // Both columns use the same 150 sums, which therefore all stay in registers.
        std::string rising = "0";
        std::string falling = "0";
        for (int k = 1; k <= 150; ++k) {
            rising += "+(i+" + std::to_string(k) + ")";
            falling += "+(i+" + std::to_string(151 - k) + ")";
        }
        for (const Device* device : test::everyInterpreter())
            QCOMPARE(test::spelled(test::evaluateOn(device, counting(3), {rising, falling})[falling]),
                     "11325 11475 11625");
    }

    void readsABatchNarrowerThanItsSchema() {
        const Expression next(Scope{{{"i", ColumnType::UInt64, true}}}, {"test", "i + 1"});
        const Column values = evaluate(counting(2), next);
        QCOMPARE(values.type(), ColumnType::UInt64);
        QCOMPARE(test::spelled(values), "1 2");
    }
};

SEEDBED_TEST(InterpreterKernelsTest)
#include "interpreter_kernels_test.moc"
