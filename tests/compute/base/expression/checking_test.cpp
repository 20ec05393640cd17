#include "tests/compute/base/expression/fixtures.h"

using namespace seedbed;

class CheckingTest : public QObject {
    Q_OBJECT

    static Scope scope() {
        return {test::awkwardRows().schema(),
                {{"near", "r < reach"},
                 {"reach", "2 * 100"},
                 {"typo", "zz + 1"},
                 {"broken", "(x"},
                 {"hen", "egg + 1"},
                 {"egg", "hen"}}};
    }
    static Expression checked(const std::string& text) { return {scope(), {"test", text}}; }
    static std::string refusal(const Scope& names, const std::string& text) {
        return test::errorOf([&] { return Expression(names, {"test", text}); });
    }

private slots:
    void pointsAtTheFault_data() {
        QTest::addColumn<QString>("marked");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* marked, const char* message) {
            QTest::newRow(text) << marked << message;
        };
        row("x + idd", "idd", "Unknown column \"idd\" at character 5. Did you mean id?");
        row("'φ' == knd", "knd", "at character 8. Did you mean kind?");
        row("sqr(x)", "sqr(x)", "Did you mean sqrt?");
        row("2 * (x + 1", "(", "Unclosed bracket at character 5. Close it with \")\".");
        row("abs(x))", ")", "Unmatched closing bracket at character 7");
        row("n in [1, 2)", "[", "Close it with \"]\"");
        row("x]", "]", "Unmatched closing bracket at character 2");
        row("abs(x y)", "y", "Unexpected \"y\" at character 7");
        row("abs((x, y))", ",", "Unexpected \",\" at character 7");
        row("x < 1.2.3", "1.2.3", "Malformed number");
        row("sqrt(x, y)", "sqrt(x, y)", "sqrt is given 2 arguments");
        row("n // 2.5", "n // 2.5", "Whole division of a real");
        row("1 + broken", "broken", "The faulty define \"broken\" is named at character 5");
        row("n in ()", ")", "Empty list");
        row("n in", "in", "Missing list");
        row("n not", "not", "Misplaced not");
        row("x <", "<", "Nothing follows \"<\"");
        row("x y", "y", "Put an operator before it");
        row("x * * y", "*", "Put a column or a number here");
        row(" ", "", "Empty expression");
        row("n = 3", "=", "Compare with ==");
        row("x ^ 2", "^", "x ** 2");
        row("x + [1, 2]", "[1, 2]", "Misplaced list");
        row("x + momentum", "momentum", "at character 5. Choose from ");
        row("erf(x)", "erf(x)", "at character 1. Choose from abs, ");
        row("3 ** 41", "3 ** 41", "overflows 64 bits");
        row("x < 2mm", "2mm", "without units");
        row("φ < 1", "φ", "Unexpected \"φ\"");
        row("kind == 'pi", "'pi", "Unclosed quote");
        row("18446744073709551616", "18446744073709551616", "past 64 bits");
        row("x < 1e39", "1e39", "write inf");
        row("x < 1e999", "1e999", "write inf");
        row("kind + 1", "kind", "kind is text, but a number is needed");
        row("kind == 3", "3", "kind is text, but is compared with a whole number");
        row("kind < 'p'", "kind", "Compare text with ==");
        row("good and (n + 1)", "(n + 1)", "a whole number, but yes/no is needed");
        row("atan2(x)", "atan2(x)", "Write atan2(y, x)");
        row("x // 2", "x // 2", "floor(a / b)");
        row("1 + n % 0", "n % 0", "divides by zero");
        row("4294967296 * 4294967296", "4294967296 * 4294967296", "overflows");
        row("1 + typo", "typo", "Unknown column \"zz\" in define.typo, used at character 5");
        row("broken", "broken", "define.broken: Unclosed bracket at character 1");
        row("2 * hen", "hen", "hen → egg → hen");
    }
    void pointsAtTheFault() {
        QFETCH(QString, marked);
        QFETCH(QString, message);
        const ExpressionText source{"fold.by", QTest::currentDataTag(), 2};
        try {
            const Expression accepted(scope(), source);
            QFAIL("it was accepted");
        } catch (const ExpressionError& error) {
            QCOMPARE(error.problem().key, source.key);
            QCOMPARE(error.problem().span->item, source.item);
            QCOMPARE(std::string(source.at(*error.problem().span)), marked.toStdString());
            VERIFY_CONTAINS(error.problem().message, message.toStdString());
        }
    }

    void givesTheNarrowestSureType() {
        using enum ColumnType;
        const std::vector<std::pair<std::string, ColumnType>> cases{
            {"id % 10", UInt32}, {"u + 1", UInt64}, {"u - 1", Int64},    {"abs(n)", UInt32},
            {"n % -3", Int32},   {"u / 2", Real},   {"exact", Double},   {"id // 4503599627370496", UInt32},
            {"near", Flag},      {"kind", Text},    {"floor(x)", Int64}, {"min(id, 9)", UInt32}};
        for (const auto& [text, type] : cases)
            QVERIFY2(checked(text).field().type == type, text.c_str());
        QVERIFY(checked("gap + 1").field().mayBeMissing);
        QVERIFY(!checked("gap > 1").field().mayBeMissing);
    }

    void knowsBareColumnsAndConstants() {
        QCOMPARE(checked("(x)").bareColumn().value(), "x");
        QCOMPARE(checked(quotedName("odd `name`")).bareColumn().value(), "odd `name`");
        QVERIFY(!checked("r").bareColumn() && !checked("x + 0").bareColumn() && checked("exact").bareColumn());
        QVERIFY(checked("-pi / 2").constant() == -1.5707963267948966);
        QVERIFY(checked("reach").constant() == 200);
        QVERIFY(!checked("x").constant());
        QVERIFY(checked("near").reads("y") && !checked("near").reads("z"));
    }

    void checksAPartOfATree() {
        const ExpressionText source{"fold.by", "bin(abs(z), 10, 0, 1.5)"};
        const Syntax tree = parseExpression(source);
        QCOMPARE(tree.word, "bin");
        QCOMPARE(tree.operands.size(), 4U);
        QCOMPARE(Expression(scope(), source, tree.operands[0]).field().name, "abs(z)");
    }

    void takesOnlyFlagsAsFilters() {
        QVERIFY(!checkFilter(scope(), {"test", "  "}));
        VERIFY_CONTAINS(test::errorOf([] { checkFilter(scope(), {"test", "n"}); }), "must be yes/no");
    }

    void refusesPastItsLimits() {
        const auto bracketed = [](std::size_t depth) {
            return std::string(depth, '(') + "x" + std::string(depth, ')');
        };
        QCOMPARE(refusal(scope(), bracketed(maxExpressionNesting)), "");
        VERIFY_CONTAINS(refusal(scope(), bracketed(maxExpressionNesting + 1)), "32 levels");
        VERIFY_CONTAINS(refusal(scope(), std::string(1000, '-') + "x"), "32 levels");
        std::string longest = "x ";
        while (longest.size() < maxExpressionBytes)
            longest += "+x";
        QCOMPARE(refusal(scope(), longest), "");
        VERIFY_CONTAINS(refusal(scope(), longest + " "), "2,000 bytes");

        Scope names = scope();
        names.defines = {{"d0", "x"}, {"deep", bracketed(maxExpressionNesting)}};
        for (int i = 1; i <= 30; ++i)
            names.defines["d" + std::to_string(i)] = QString("d%1 + d%1").arg(i - 1).toStdString();
        QCOMPARE(refusal(names, "d9"), "");
        VERIFY_CONTAINS(refusal(names, "d30"), "4,000 terms");
        VERIFY_CONTAINS(refusal(names, "deep"), "32 levels");
    }
};

SEEDBED_TEST(CheckingTest)
#include "checking_test.moc"
