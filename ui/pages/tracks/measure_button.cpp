#include "ui/pages/tracks/measure_button.h"

#include "compute/analysis/measure/measure.h"
#include "compute/base/core/text.h"
#include "compute/input/dataset/first_events.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/table_view.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace seedbed::ui {
namespace {

class MeasureButton : public QPushButton {
public:
    explicit MeasureButton(Workbench& bench) : m_bench(bench) {
        setObjectName("measure");
        setToolTip(
            plainTip("Estimate each layer's resolutions and material, the beam spot and the field from the first "
                     "events, and set them as one step to undo."));
        connect(this, &QPushButton::clicked, this, [this] { m_worker.isBusy() ? m_worker.cancel() : start(); });
        connect(&m_worker, &Worker::busyChanged, this, &MeasureButton::follow);
        connect(&m_worker, &Worker::failed, this,
                [this](const QString& why) { tell("Nothing was measured. " + why, {}); });
        connect(&bench, &Workbench::changed, this, [this] {
            if (m_worker.isBusy() && m_bench.source().data() != m_measured.lock())
                m_worker.cancel();
        });
        follow();
    }

private:
    void follow() { setText(m_worker.isBusy() ? "Cancel measuring" : "Measure the detector from data…"); }

    QString whyNot() const {
        for (const Problem& problem : m_bench.problems(jobs::tracks))
            if (problem.severity == Severity::Blocking)
                return "A setting needs mending first. " + toQt(toText(problem));
        return m_bench.whyNotReady();
    }

    void start() {
        if (const QString reason = whyNot(); !reason.isEmpty())
            return tell(reason, {});
        m_measured = m_bench.source().data();
        m_worker.submit(
            [this, input = m_bench.input(), device = m_bench.devices().state().device](const Progress& progress) {
                const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device.get());
                pipeline->select(input.data,
                                 firstEventsWith(hitsToMeasureWith, *input.data, {0, input.data->events.size()}),
                                 input.study, progress.stop);
                return Delivery([this, measured = measureDetector(*pipeline)] { adopt(measured); });
            });
    }

    void adopt(const MeasuredDetector& measured) {
        Study study = m_bench.study();
        std::vector<std::string> keys;
        for (const auto& [key, value] : measured.settings) {
            study.setValue(key, value);
            keys.push_back(key);
        }
        m_bench.document().replace(std::move(study));
        const std::string set = keys.empty() ? "" : "\n\nThis has set " + joined(keys) + ". Undo takes it all back.";
        tell(toQt(joined(measured.notes, "\n") + set), measured.layers);
    }

    void tell(const QString& words, const Table& layers) {
        auto* dialog = new QDialog(this);
        dialog->setWindowTitle("Measure from data");
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        auto* column = new QVBoxLayout(dialog);
        QLabel* notes = noteLabel("measureNotes");
        notes->setText(words);
        column->addWidget(notes);
        if (layers.rowCount() > 0) {
            auto* view = new TableView("Layers, in mm and X₀");
            view->setTable(layers);
            column->addWidget(view, 1);
        }
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
        column->addWidget(buttons);
        dialog->resize(QSize(56, layers.rowCount() > 0 ? 30 : 6) * fontMetrics().height());
        dialog->show();
    }

    Workbench& m_bench;
    std::weak_ptr<const Dataset> m_measured;
    Worker m_worker;
};

} // namespace

QPushButton* makeMeasureButton(Workbench& bench) {
    return new MeasureButton(bench);
}

} // namespace seedbed::ui
