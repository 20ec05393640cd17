#include "tests/compute/base/expression/fixtures.h"

#include <bit>
#include <numbers>
#include <random>

using namespace seedbed;

class ElementaryTest : public QObject {
    Q_OBJECT

    /// Every pair of special values, then floats of any bits, then everyday ones.
    static Table arguments() {
        const std::vector<float> special{
            0.0F,     -0.0F,     1,        -1,      0.75F,        1.57079637F,     3.14159274F,
            INFINITY, -INFINITY, 1.0e-45F, 3.4e38F, 7.729179e28F, test::notANumber};
        std::vector<float> a;
        std::vector<float> b;
        for (const float first : special) {
            a.insert(a.end(), special.size(), first);
            b.insert(b.end(), special.begin(), special.end());
        }
        std::mt19937 random(7);
        for (int i = 0; i < 300'000; ++i) {
            std::uniform_real_distribution<float> everyday(i % 3 == 1 ? -4 : -110, i % 3 == 1 ? 4 : 110);
            for (std::vector<float>* values : {&a, &b})
                values->push_back(i % 3 == 0 ? std::bit_cast<float>(static_cast<std::uint32_t>(random()))
                                             : everyday(random));
        }
        return {
            {"a", a}, {"b", b}, {"x", std::vector<float>(a.size(), 1)}, {"y", std::vector<float>(a.size())}, {"z", a}};
    }

    static double errorInUlp(float actual, double exact) {
        const auto nearest = static_cast<float>(exact);
        if (actual == nearest || (std::isnan(actual) && std::isnan(exact)))
            return 0;
        const double error = std::abs(actual - exact) / std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
        return std::isnan(error) ? HUGE_VAL : error;
    }

    static double flooredModulo(double a, double b) {
        const double rest = std::fmod(a, b);
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }

    /// Unlike std::pow, a missing operand always shows, and −∞ has no roots.
    static double powerOrMissing(double a, double b) {
        return std::isnan(a) || std::isnan(b) || (a < 0 && b != std::floor(b)) ? NAN : std::pow(a, b);
    }

    struct Case {
        std::string text;
        double (*exact)(double, double);
        double ulp;
    };

private slots:
    void staysCloseToDoubleOnEveryDevice() {
        const std::vector<Case> cases{
            {"log(a)", [](double a, double) { return std::log(a); }, 1.5},
            {"exp(a)", [](double a, double) { return std::exp(a); }, 1.5},
            {"sin(a)", [](double a, double) { return std::sin(a); }, 2},
            {"cos(a)", [](double a, double) { return std::cos(a); }, 2},
            {"atan2(a, b)", [](double a, double b) { return std::atan2(a, b); }, 2},
            {"hypot(a, b)", [](double a, double b) { return std::sqrt(a * a + b * b); }, 1.5},
            {"eta", [](double a, double) { return std::asinh(a); }, 2.5},
            {"a % b", flooredModulo, 0.5},
            {"tan(a)", [](double a, double) { return std::tan(a); }, 4},
            {"asinh(a)", [](double a, double) { return std::asinh(a); }, 2.5},
        };
        check(cases, arguments());
    }

    void roundsItsSeriesOnce() {
        check({{"log10(a)", [](double a, double) { return std::log10(a); }, 0.51},
               {"sinh(a)", [](double a, double) { return std::sinh(a); }, 0.55},
               {"a ** b", powerOrMissing, 0.51},
               {"a ** floor(min(max(b, -9), 9))",
                [](double a, double b) { return powerOrMissing(a, std::floor(std::clamp(b, -9.0, 9.0))); }, 0.51},
               {"a ** 2", [](double a, double) { return a * a; }, 0.5},
               {"a ** -3", [](double a, double) { return std::pow(a, -3); }, 0.51},
               {"delta_phi(a % 7, b % 7)",
                [](double a, double b) {
                    const auto angle = [](double x) -> double { return static_cast<float>(flooredModulo(x, 7)); };
                    return std::remainder(angle(a) - angle(b), 2 * std::numbers::pi);
                },
                0.51}},
              arguments().slice(0, 20'000));
    }

    void powersBindAndKeepTypesAsInPython() {
        const Table table{{"n", std::vector<std::int32_t>{-3}}, {"v", std::vector<float>{1000}}};
        for (const auto& [text, value] : std::map<std::string, std::string>{{"-2 ** 2", "-4"},
                                                                            {"2 ** 3 ** 2", "512"},
                                                                            {"2 ** -1 * 4", "2"},
                                                                            {"n ** 39", "-4052555153018976267"},
                                                                            {"log10(v)", "3"},
                                                                            {"10 ** log10(v)", "1000"},
                                                                            {"double(v) + 1e-9", "1000.000000001"}})
            QCOMPARE(test::evaluateOn(nullptr, table, {text})[text].toText(0), value);
        VERIFY_CONTAINS(test::errorOf([&] { test::evaluateOn(nullptr, table, {"n ** 43"}); }), "overflows 64 bits");
    }

private:
    static void check(const std::vector<Case>& cases, const Table& table) {
        for (const auto& [text, exact, ulp] : cases) {
            const Table result = test::evaluateOn(nullptr, table, {text});
            const auto a = table["a"].values<float>();
            const auto b = table["b"].values<float>();
            const auto values = result[text].values<float>();
            for (std::size_t i = 0; i < values.size(); ++i)
                if (const double error = errorInUlp(values[i], exact(a[i], b[i])); error > ulp)
                    QFAIL(qPrintable(QString::asprintf("%s is %g ulp off at %a, %a", text.c_str(), error, a[i], b[i])));
            for (const Device* device : test::everyInterpreter())
                if (device)
                    COMPARE_TABLES(test::evaluateOn(device, table, {text}), result);
        }
    }
};

SEEDBED_TEST(ElementaryTest)
#include "elementary_test.moc"
