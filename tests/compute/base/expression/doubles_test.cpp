#include "tests/compute/base/expression/fixtures.h"

#include <bit>
#include <cmath>
#include <functional>
#include <random>

using namespace seedbed;

class DoublesTest : public QObject {
    Q_OBJECT

    /// Every pair of the awkward doubles, then random ones: of any size, of like sizes, and nearly equal.
    static Table pairsOfDoubles() {
        std::vector<double> awkward{0,      5e-324,     2.2250738585072014e-308, 0.5,      1,  1.5, 2.5, 3,
                                    0x1p52, 0x1p53 - 1, 1.7976931348623157e308,  HUGE_VAL, NAN};
        for (const double value : std::vector(awkward))
            awkward.push_back(-value);
        std::vector<double> a;
        std::vector<double> b;
        for (std::size_t i = 0; i < awkward.size() * awkward.size(); ++i) {
            a.push_back(awkward[i / awkward.size()]);
            b.push_back(awkward[i % awkward.size()]);
        }
        std::mt19937_64 random(1);
        for (int i = 0; i < 30'000; ++i) {
            const std::uint64_t bits = random() >> (i % 7 == 0 ? random() % 20 : 0);
            const std::uint64_t changed = random() >> std::array{0, 6, 12, 50}[i % 4];
            a.push_back(std::bit_cast<double>(bits));
            b.push_back(std::bit_cast<double>(bits ^ changed ^ random() << 63));
        }
        return {{"a", a}, {"b", b}};
    }

    static double pythonModulo(double a, double b) {
        const double rest = std::fmod(a, b);
        return rest == 0 ? std::copysign(0.0, b) : (rest < 0) == (b < 0) ? rest : rest + b;
    }

    static void expectEverywhere(const Table& table, const std::map<std::string, QString>& cases) {
        for (const Device* device : test::everyInterpreter())
            for (const auto& [text, values] : cases)
                QCOMPARE(text.c_str() + (": " + test::spelled(test::evaluateOn(device, table, {text})[text])),
                         text.c_str() + (": " + values));
    }

private slots:
    void giveTheBitsOfTheProcessorsOwn() {
        const std::map<std::string, std::function<double(double, double)>> cases{
            {"a + b", std::plus()},
            {"a - b", std::minus()},
            {"a * b", std::multiplies()},
            {"a / b", std::divides()},
            {"a % b", pythonModulo},
            {"sqrt(a)", [](double a, double) { return std::sqrt(a); }},
            {"-abs(a)", [](double a, double) { return -std::abs(a); }},
            {"max(a, b)", [](double a, double b) { return a >= b || std::isnan(a) ? a : b; }},
            {"a < b", std::less()},
            {"a == b", std::equal_to()},
        };
        const Table pairs = pairsOfDoubles();
        for (const auto& [text, exact] : cases) {
            std::vector<double> expected(pairs.rowCount());
            std::ranges::transform(pairs["a"].values<double>(), pairs["b"].values<double>(), expected.begin(), exact);
            for (const Device* device : test::everyInterpreter())
                COMPARE_TABLES((Table{{text, test::evaluateOn(device, pairs, {text})[text].numbers()}}),
                               (Table{{text, expected}}));
        }
    }

    void roundToIntegers() {
        const Table table{{"t", std::vector<double>{1700000000.5, 1700000001.5, -0.25, -0x1p63, NAN}}};
        expectEverywhere(table, {{"floor(t)", "1700000000 1700000001 -1 -9223372036854775808 _"},
                                 {"round(t)", "1700000000 1700000002 0 -9223372036854775808 _"},
                                 {"floor(t) == floor(1700000001.5)", "0 1 0 0 0"}});
        for (const Device* device : test::everyInterpreter())
            VERIFY_CONTAINS(test::errorOf([&] { test::evaluateOn(device, table, {"floor(-t)"}); }), "in row 4");
    }

    void functionsSeeAllOfTheirArgument() {
        const std::vector<double> values{1 + 1e-10, 1 - 1e-12, 1e-300, 0.7, 1700000000.25};
        for (const Device* device : test::everyInterpreter()) {
            const Table result = test::evaluateOn(device, {{"v", values}}, {"log(v)", "sin(v)", "cos(v)"});
            for (std::size_t row = 0; row < values.size(); ++row) {
                QVERIFY(std::abs(result["log(v)"].number(row) / std::log(values[row]) - 1) < 3e-7);
                QVERIFY(std::abs(result["sin(v)"].number(row) - std::sin(values[row])) < 1e-6);
                QVERIFY(std::abs(result["cos(v)"].number(row) - std::cos(values[row])) < 1e-6);
            }
        }
    }

    void longNumbersKeepTheirDigitsBesideReals() {
        const Table table{{"seconds", Column(std::vector{1700000001U, 1700000002U}).withLong(true)},
                          {"id", std::vector<std::uint64_t>{(1ULL << 60) - 1, UINT64_MAX}},
                          {"near", std::vector<double>{0x1p60, 0x1p64}},
                          {"coarse", std::vector<float>{1700000000, 0}},
                          {"part", std::vector<float>{0.25, 0.5}}};
        expectEverywhere(table, {{"seconds + part", "1700000001.25 1700000002.5"},
                                 {"(seconds + 1) / 2", "850000001 850000001.5"},
                                 {"seconds - 1.7e9", "1 2"},
                                 {"seconds % 10 / 3", "0.33333334 0.6666667"},
                                 {"part + 1700000000", "1700000000.25 1700000000.5"},
                                 {"1700000000.25", "1700000000.25 1700000000.25"},
                                 {"coarse > 1699999999 and coarse < 1700000000.5", "1 0"},
                                 {"id < near", "1 1"},
                                 {"part / 3", "0.083333336 0.16666667"}});
    }
};

SEEDBED_TEST(DoublesTest)
#include "doubles_test.moc"
