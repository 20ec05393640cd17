#include "ui/pages/fold/fold_form.h"

#include "compute/base/expression/settings.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/fold/plan.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/forms/controls.h"
#include "ui/forms/expression_editor.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace seedbed::ui {
namespace {

constexpr std::size_t anyNumberOfEntries = std::numeric_limits<std::size_t>::max();

std::vector<TableId> tablesAtHand(Workbench& bench) {
    return bench.source().data() ? foldableTables(*bench.source().data()) : std::vector<TableId>();
}

/// Seeds have `is_true` whatever the input, but it is empty without truth.
Schema filledColumnsOf(TableId table, Workbench& bench) {
    Schema columns = reachableColumns(table, bench.study(), *bench.source().data());
    if (!hasTruth(*bench.source().data()))
        std::erase_if(columns, [](const Field& column) { return column.name == "is_true"; });
    return columns;
}

/// The chosen table's names, then the field's own functions, then those of any expression.
Vocabulary vocabularyOf(Workbench& bench, const std::vector<std::string>& ownFunctions = {}) {
    return [&bench, ownFunctions] {
        QStringList words;
        for (const TableId table : tablesAtHand(bench))
            if (table.name == bench.study()[settings::foldTable])
                for (const std::string& name :
                     namesIn(scopeOf(reachableColumns(table, bench.study(), *bench.source().data()), bench.study())))
                    words.push_back(toQt(quotedName(name)));
        for (const std::vector<std::string>& functions : {ownFunctions, functionNames()})
            for (const std::string& name : functions)
                words.push_back(toQt(name) + (name == "count" ? "()" : "("));
        words << "and" << "or" << "not" << "in" << "pi";
        words.removeDuplicates();
        return words;
    };
}

class TableChooser : public Editor {
public:
    explicit TableChooser(Workbench& bench)
        : Editor(bench.document(), settings::foldTable), m_bench(bench), m_list(new QComboBox) {
        rowIn(this, {m_list})->setContentsMargins({});
        setFocusProxy(m_list);
        m_list->setAccessibleName(toQt(info().label));
        ignoreStrayWheel(*m_list);
        connect(m_list, &QComboBox::textActivated, this, [this](const QString& name) { commit(name.toStdString()); });
        connect(&bench.source(), &DataSource::changed, this, &TableChooser::showValue);
    }

    void showValue() override {
        const QString chosen = toQt(study()[settings::foldTable]);
        m_list->clear();
        for (const TableId table : tablesAtHand(m_bench))
            m_list->addItem(toQt(table.name));
        if (m_list->findText(chosen) < 0)
            m_list->addItem(chosen);
        m_list->setCurrentText(chosen);
    }

private:
    Workbench& m_bench;
    QComboBox* m_list;
};

class DefinesField : public QWidget {
public:
    explicit DefinesField(Workbench& bench)
        : m_bench(bench),
          m_editor(new ExpressionEditor(bench.document(), settings::defines, vocabularyOf(bench), {"name = expression"},
                                        anyNumberOfEntries)),
          m_problem(noteLabel("problem:" + toQt(settings::defines.key))) {
        setToolTip(plainTip(toQt(settings::defines.help)));
        m_editor->setObjectName(toQt(settings::defines.key));
        tightColumnIn(this, {headingLabel(toQt(settings::defines.label)), m_editor, m_problem}, 4)
            ->setContentsMargins(0, 8, 0, 0);
        connect(&bench, &Workbench::changed, this, &DefinesField::follow);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }

private:
    void follow() {
        m_editor->follow();
        if (!isVisible())
            return;
        std::vector<Problem> problems;
        if (!m_bench.document().isDefault(settings::defines))
            problems = m_bench.problems(jobs::fold);
        std::erase_if(problems, [](const Problem& problem) { return &findSetting(problem.key) != &settings::defines; });
        m_editor->markProblems(problems);
        sayProblems(*m_problem, settings::defines, problems);
    }

    Workbench& m_bench;
    ExpressionEditor* m_editor;
    QLabel* m_problem;
};

} // namespace

EditorFactory foldEditors(Workbench& bench) {
    return [&bench](Document& document, const SettingInfo& info) -> Editor* {
        if (&info == &settings::foldTable)
            return new TableChooser(bench);
        if (&info == &settings::foldWhere)
            return new ExpressionEditor(document, info, vocabularyOf(bench), {"all rows; Ctrl+Space lists names"}, 1);
        if (&info == &settings::foldWeight)
            return new ExpressionEditor(document, info, vocabularyOf(bench), {"each row counts once"}, 1);
        if (&info == &settings::foldBy)
            return new ExpressionEditor(
                document, info, vocabularyOf(bench, {"bin", "log_bin"}),
                {"layer, bin(z), bin(z, 50, -500, 500)", "a second key, for curves or a map", "a third key"},
                mostFoldKeys);
        if (&info == &settings::foldValues)
            return new ExpressionEditor(document, info, vocabularyOf(bench, statisticNames()),
                                        {"sum, mean, std, median, core_width…"}, anyNumberOfEntries);
        return nullptr;
    };
}

QWidget* makeDefinesField(Workbench& bench) {
    return new DefinesField(bench);
}

QWidget* makeQuestionMenu(Workbench& bench, std::function<void(const Question&)> chosen) {
    QPushButton* button = named("questions", new QPushButton("Ready &questions"));
    button->setToolTip("Fills the form with an example, which you can then edit.");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&bench, menu, chosen = std::move(chosen)] {
        menu->clear();
        for (const TableId table : tablesAtHand(bench)) {
            menu->addSeparator();
            for (const Question& question : questionsAbout(table.name, filledColumnsOf(table, bench)))
                menu->addAction(toQt(question.title), menu, [chosen, question] { chosen(question); });
        }
        if (menu->isEmpty())
            menu->addAction("Open some data first")->setEnabled(false);
    });
    return button;
}

} // namespace seedbed::ui
