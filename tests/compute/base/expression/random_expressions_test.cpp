#include "tests/compute/base/expression/fixtures.h"

#include <random>

using namespace seedbed;

namespace {

__extension__ using Exact = __int128;

constexpr std::size_t randomRowCount = 24;

/// An expression over whole numbers with its value in a row, worked out here in 128 bits.
struct Sample {
    std::string text;
    std::optional<Exact> value; ///< nothing where a step leaves 64 bits or divides by 0
    bool nearsTheLimit = false; ///< a step reached 2^63, which a signed result cannot hold
};

std::optional<Exact> exactResult(std::string_view symbol, Exact a, Exact b) {
    if (symbol == "+" || symbol == "-")
        return symbol == "+" ? a + b : a - b;
    if (symbol == "<" || symbol == "==")
        return symbol == "<" ? a < b : a == b;
    if (symbol == "min" || symbol == "max")
        return symbol == "min" ? std::min(a, b) : std::max(a, b);
    if (Exact product = 0; symbol == "*")
        return __builtin_mul_overflow(a, b, &product) ? std::nullopt : std::optional(product);
    if (b == 0)
        return std::nullopt;
    const Exact rest = (a % b + b) % b;
    return symbol == "%" ? rest : (a - rest) / b;
}

Exact exactValue(const Column& column, std::size_t row) {
    return column.visit([&](const auto& values) { return static_cast<Exact>(values[row]); });
}

class Generator {
public:
    explicit Generator(unsigned seed) : m_random(seed) {}

    template <class T>
    std::vector<T> values(std::size_t count) {
        std::vector<T> numbers(count);
        for (T& number : numbers) {
            const std::uint64_t power = std::uint64_t{1} << pick<int>({0, 1, 3, 24, 31, 32, 62, 63});
            number = static_cast<T>(
                static_cast<std::int64_t>(pick<std::uint64_t>({power, power - 1, 0 - power, m_random() % power})));
        }
        return numbers;
    }

    Table integerColumns(std::size_t count) {
        return {{"a", values<std::int32_t>(count)},
                {"b", values<std::uint32_t>(count)},
                {"c", values<std::int64_t>(count)},
                {"d", values<std::uint64_t>(count)}};
    }

    Sample integer(const Table& row, int depth) {
        if (depth == 0)
            return leaf(row);
        const Sample a = integer(row, depth - 1);
        const Sample b = integer(row, static_cast<int>(m_random() % depth));
        const auto symbol = pick<std::string>({"+", "-", "*", "//", "%", "<", "==", "min", "max"});
        Sample sample{symbol.size() == 3 ? symbol + "(" + a.text + ", " + b.text + ")"
                                         : "(" + a.text + " " + symbol + " " + b.text + ")"};
        const auto value = a.value && b.value ? exactResult(symbol, *a.value, *b.value) : std::nullopt;
        sample.value = value >= INT64_MIN && value <= UINT64_MAX ? value : std::nullopt;
        sample.nearsTheLimit = a.nearsTheLimit || b.nearsTheLimit || value > INT64_MAX;
        return sample;
    }

    /// Text alone, over every operation. In a form, N stands for a number and F for a flag.
    std::string any(char kind, int depth) {
        if (depth == 0)
            return kind == 'F'
                       ? pick<std::string>({"good", "true", "kind == guess"})
                       : pick<std::string>({"a", "b", "c", "d", "x", "y", "r", "phi", "eta", "gap", "3", "0.1"});
        const auto form =
            kind == 'F' ? pick<std::string>({"N < N", "N >= N", "N != N", "N in (N, N)", "F and F", "F or F", "not F"})
                        : pick<std::string>({"N + N", "N - N", "N * N", "N / N", "N % N", "-N", "abs(N)", "min(N, N)",
                                             "max(N, N)", "sqrt(N)", "hypot(N, N)", "floor(N)", "round(N)", "log(N)",
                                             "exp(N)", "sin(N)", "cos(N)", "atan2(N, N)", "F"});
        std::string text;
        for (const char letter : form)
            text += letter == 'N' || letter == 'F' ? any(letter, depth - 1) : std::string(1, letter);
        return "(" + text + ")";
    }

private:
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[m_random() % choices.size()];
    }

    Sample leaf(const Table& table) {
        if (m_random() % 3 == 0) {
            const std::int64_t literal = values<std::int64_t>(1)[0];
            return {"(" + std::to_string(literal) + ")", literal};
        }
        const auto& [name, column] = table.columns()[m_random() % table.columns().size()];
        return {name, exactValue(column, 0)};
    }

    std::mt19937_64 m_random;
};

} // namespace

class RandomExpressionsTest : public QObject {
    Q_OBJECT

private slots:
    void integersAreExactOrRefused() {
        int refused = 0;
        for (unsigned seed = 0; seed < 20'000; ++seed) {
            Generator generator(seed);
            const Table row = generator.integerColumns(1);
            const Sample sample = generator.integer(row, static_cast<int>(1 + seed % 3));
            const std::string trial = "seed " + std::to_string(seed) + ": " + sample.text;
            std::optional<Exact> value;
            const std::string& text = sample.text;
            test::errorOf([&] { value = exactValue(evaluate(row, Expression({row.schema()}, {"test", text})), 0); });
            QVERIFY2(value == sample.value || (!value && sample.nearsTheLimit), trial.c_str());
            refused += value ? 0 : 1;
        }
        QVERIFY(refused > 1000 && refused < 10'000);
    }

    void devicesMatchTheReference() {
        SKIP_WITHOUT_DEVICE();
        int compared = 0;
        for (unsigned seed = 0; seed < 600; ++seed) {
            Generator generator(seed);
            Table table = generator.integerColumns(randomRowCount);
            for (const char* name : {"x", "y", "z"})
                table.set(name, generator.values<float>(randomRowCount));
            std::vector<std::uint32_t> repeated(randomRowCount);
            std::ranges::generate(repeated, [row = 0]() mutable { return row++ % 4; });
            for (const char* name : {"gap", "good", "kind", "guess"})
                table.set(name, test::awkwardRows()[name].gather(repeated));
            const std::vector<std::string> texts{generator.any('N', 3), "+" + generator.any('N', 2)};
            const std::string where = generator.any('F', 2);
            const auto outcome = [&](const Device* device, Table& result) {
                return test::errorOf([&] { result = test::evaluateOn(device, table, texts, where); });
            };
            Table expected;
            const std::string failure = outcome(nullptr, expected);
            compared += failure.empty() ? 1 : 0;
            for (const Device* device : {test::deviceAsCpu(), test::deviceAsGpu()}) {
                Table actual;
                QCOMPARE(outcome(device, actual), failure);
                if (const auto difference = firstDifference(actual, expected))
                    QFAIL(("seed " + std::to_string(seed) + ": " + *difference).c_str());
            }
        }
        QVERIFY(compared > 200 && compared < 600);
    }
};

SEEDBED_TEST(RandomExpressionsTest)
#include "random_expressions_test.moc"
