#include "ui/tools/sweep/sweep_form.h"

#include "compute/base/core/text.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/kit/basics/theme.h"

#include <QFormLayout>
#include <QPushButton>

namespace seedbed::ui {
namespace {

/// Each point is a mark in five plots, which the GUI thread paints.
constexpr int mostPlottedPoints = 5000;
constexpr std::size_t usualSweptEvents = 4;

QSpinBox* countBox(const char* name, int least, int most, int value, const QString& help) {
    QSpinBox* box = named(name, new QSpinBox);
    box->setRange(least, most);
    box->setValue(value);
    box->setToolTip(plainTip(help));
    return box;
}

/// The settings that matter most to the study's method, first to last.
std::vector<std::string_view> likelyKeys(const Study& study) {
    using namespace settings;
    if (study[bookletMethod] == Method::Links)
        return {linkPhi.key, linkKink.key, linkReach.key, rowGap.key};
    return {minPt.key, impactMax.key, sigmaScattering.key, deltaRMin.key, deltaRMax.key, seedsPerMiddle.key};
}

} // namespace

SweepForm::SweepForm(Workbench& bench)
    : m_bench(bench),
      m_draws(countBox("draws", 1, mostPlottedPoints, 100, "How many points to draw.")),
      m_seed(countBox("seed", 0, 1'000'000, 1, "The same seed draws the same points.")),
      m_events(countBox("events", 1, 1'000'000, 1, "Every point runs on so many events, from the first.")),
      m_heldOut(
          countBox("heldOut", 0, 1'000'000, 0,
                   "The best points are scored again on so many of the next events, which the sweep does not use.")) {
    m_of->addItems({"seeds", "tracks"});
    m_of->setToolTip(plainTip("Whose efficiency and fakes decide the best points."));
    m_random->setToolTip(plainTip("Draw points from anywhere in the ranges, instead of trying every combination."));
    m_draws->setAccessibleName("Random points");
    m_verdict->setWordWrap(true);
    QPushButton* add = named("add", new QPushButton("&Add a setting"));
    auto* form = new QFormLayout(this);
    form->addRow(headingLabel("Vary"));
    form->addRow(m_rowColumn);
    form->addRow(add);
    form->addRow("&Judge by", m_of);
    form->addRow(m_random, m_draws);
    form->addRow("Random see&d", m_seed);
    form->addRow("&Events to sweep", m_events);
    form->addRow("Events to &hold out", m_heldOut);
    form->addRow(m_verdict);

    connect(add, &QPushButton::clicked, this, &SweepForm::addUnusedSetting);
    connect(m_of, &QComboBox::currentIndexChanged, this, &SweepForm::check);
    connect(m_random, &QCheckBox::toggled, this, &SweepForm::check);
    for (const QSpinBox* box : {m_draws, m_seed, m_events, m_heldOut})
        connect(box, &QSpinBox::valueChanged, this, &SweepForm::check);
    connect(&bench, &Workbench::changed, this, &SweepForm::followData);
    addUnusedSetting();
    addUnusedSetting();
    followData();
}

void SweepForm::addUnusedSetting() {
    const std::vector<std::string_view> keys = likelyKeys(m_bench.study());
    const auto unused = std::ranges::find_if(keys, [this](std::string_view key) {
        return std::ranges::none_of(m_rows, [&](const AxisRow* row) { return row->key() == key; });
    });
    auto* row = new AxisRow(m_bench.document(), unused == keys.end() ? settings::gridPhiBins.key : *unused);
    m_rows.push_back(row);
    m_rowColumn->addWidget(row);
    if (isVisible())
        row->setFocus();
    connect(row, &AxisRow::edited, this, &SweepForm::check);
    connect(row, &AxisRow::removalWanted, this, [this, row] {
        std::erase(m_rows, row);
        row->hide();
        row->deleteLater();
        check();
    });
    check();
}

void SweepForm::followData() {
    const std::shared_ptr<const Dataset> input = m_bench.source().data();
    if (input && input->events.size() != m_eventCount) {
        m_eventCount = input->events.size();
        const std::size_t swept = std::min(usualSweptEvents, (m_eventCount + 1) / 2);
        m_events->setValue(static_cast<int>(swept));
        m_heldOut->setValue(hasTruth(*input) ? static_cast<int>(std::min(swept, m_eventCount - swept)) : 0);
    }
    check();
}

SweepRequest SweepForm::makeRequest(std::span<const SweepAxis> axes) const {
    const auto swept = static_cast<std::size_t>(m_events->value());
    const std::size_t used = swept + m_heldOut->value();
    SweepRequest made{m_bench.study(),
                      m_random->isChecked() ? planRandom(axes, m_draws->value(), m_seed->value())
                                            : planCombinations(axes),
                      m_bench.source().data(),
                      {0, swept},
                      {swept, used}};
    made.of = m_of->currentIndex() == 0 ? &products::seeds : &products::tracks;
    if (made.plan.points.size() > mostPlottedPoints)
        throw InputError("This is " + counted(made.plan.points.size(), "point") + ", and the window plots " +
                             withCommas(mostPlottedPoints),
                         "Draw random points, or use `seedbed sweep`");
    if (used > made.data->events.size())
        throw InputError("The input has only " + counted(made.data->events.size(), "event"), "Sweep or hold out fewer");
    requireSweepable(made);
    return made;
}

void SweepForm::check() {
    m_draws->setEnabled(m_random->isChecked());
    m_seed->setEnabled(m_random->isChecked());
    std::vector<SweepAxis> axes;
    for (AxisRow* row : m_rows)
        if (std::optional<SweepAxis> axis = row->read())
            axes.push_back(std::move(*axis));
    const auto needsTracks = [](const SweepAxis& axis) {
        return !products::seeds.job.stages().contains(findSetting(axis.key).stage);
    };
    if (m_of->currentIndex() == 0 && std::ranges::any_of(axes, needsTracks))
        return m_of->setCurrentIndex(1); // which checks again
    m_request.reset();
    QString verdict = axes.size() < m_rows.size() ? "Mend the setting above." : m_bench.whyNoFullRun();
    try {
        if (verdict.isEmpty()) {
            m_request = makeRequest(axes);
            verdict = toQt(counted(m_request->plan.points.size(), "point") + " on " +
                           counted(m_request->sweptCount(), "event") + ". " + joined(m_request->plan.warnings, " "));
        }
    } catch (const Error& error) {
        verdict = QString::fromUtf8(error.what());
    }
    say(*m_verdict, verdict.trimmed(), m_request ? Ink::Muted : Ink::Bad);
    emit changed();
}

} // namespace seedbed::ui
