#include "ui/pages/tracks/remedy_trials.h"

#include "compute/analysis/explain/mixtures.h"
#include "compute/analysis/explain/searched_event.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/device_keeper.h"

#include <fmt/core.h>

namespace seedbed::ui {
namespace {

std::string withSign(std::int64_t rise) {
    return (rise < 0 ? "−" : "+") + withCommas(std::abs(rise));
}

RemedyTrial tryRemedy(const TrackLoss& loss, const PreviewInput& input, const JudgedEvent& before, const Device* device,
                      const std::stop_token& stop) {
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    pipeline->select(input.data, {input.event, input.event + 1}, withRemedy(input.study, loss.remedy), stop);
    const Table particles = pipeline->table(tables::trackParticles);
    if (particles["found"].integer(rowInItsEvent(particles, loss.cause.particle)) == 0)
        return {loss};
    return {loss, RemedyCost(before, {particles, mixturesOfFakes(*pipeline).size()})};
}

} // namespace

RemedyCost::RemedyCost(const JudgedEvent& before, const JudgedEvent& after)
    : fakesBefore(static_cast<std::int64_t>(before.fakes)), fakesAfter(static_cast<std::int64_t>(after.fakes)) {
    const auto targets = before.particles["target"].values<std::uint32_t>(),
               was = before.particles["found"].values<std::uint32_t>(),
               is = after.particles["found"].values<std::uint32_t>();
    for (std::size_t row = 0; row < targets.size(); ++row) {
        gained += targets[row] && is[row] && !was[row];
        lost += targets[row] && was[row] && !is[row];
        othersLost += targets[row] ? 0 : (was[row] != 0) - (is[row] != 0);
    }
}

QString RemedyCost::words() const {
    const std::string fakes = fakesAfter == fakesBefore ? "stayed at" : "went from " + withCommas(fakesBefore) + " to";
    const std::string others =
        othersLost > 0 ? ". Outside the targets it found " + counted(othersLost, "particle") + " fewer" : "";
    return toQt(fmt::format("gained {} and lost {}, and the fakes {} {}{}", counted(gained, "target"), withCommas(lost),
                            fakes, withCommas(fakesAfter), others));
}

std::string RemedyCost::brief() const {
    return "targets " + withSign(gained - lost) + ", fakes " + withSign(fakesAfter - fakesBefore);
}

bool RemedyTrial::isWorthTaking() const {
    return cost && (cost->gained > cost->lost || cost->fakesAfter <= cost->fakesBefore);
}

RemedyTrials::RemedyTrials(const DeviceKeeper& devices) : m_devices(devices) {
    connect(&m_worker, &Worker::busyChanged, this, &RemedyTrials::startNext);
    connect(&m_worker, &Worker::failed, this,
            [this](const QString& why) { keep({.loss = m_running, .failure = why}); });
}

void RemedyTrials::restart(const PreviewInput& input, const JudgedEvent& before) {
    want({});
    m_trials.clear();
    m_input = input;
    m_before = before;
}

void RemedyTrials::want(std::vector<TrackLoss> losses) {
    m_waiting = std::move(losses);
    std::erase_if(m_waiting, [this](const TrackLoss& loss) { return of(loss.cause.particle) != nullptr; });
    if (m_waiting.empty())
        m_worker.cancel();
    startNext();
}

void RemedyTrials::startNext() {
    if (m_worker.isBusy() || m_waiting.empty())
        return;
    m_running = m_waiting.front();
    m_worker.submit([this, loss = m_running, input = m_input, before = m_before,
                     device = m_devices.state().device](const Progress& progress) -> Delivery {
        return std::bind_front(&RemedyTrials::keep, this, tryRemedy(loss, input, before, device.get(), progress.stop));
    });
}

void RemedyTrials::keep(const RemedyTrial& trial) {
    m_trials.emplace(trial.loss.cause.particle.id, trial);
    want(m_waiting);
    emit advanced();
}

std::size_t RemedyTrials::tried() const {
    return std::ranges::count_if(m_trials, [](const auto& entry) { return entry.second.failure.isEmpty(); });
}

const RemedyTrial* RemedyTrials::of(ParticleKey particle) const {
    const auto found = m_trials.find(particle.id);
    return found == m_trials.end() ? nullptr : &found->second;
}

const RemedyTrial* RemedyTrials::cheapest() const {
    const auto priceOf = [](const RemedyCost& cost) {
        const auto gain = static_cast<double>(cost.gained - cost.lost);
        const auto harm = static_cast<double>(cost.fakesAfter - cost.fakesBefore + cost.othersLost);
        return std::pair(std::max(harm, 0.0) / gain, -gain);
    };
    const RemedyTrial* best = nullptr;
    for (const auto& [particle, trial] : m_trials)
        if (trial.cost && trial.cost->gained > trial.cost->lost &&
            (!best || priceOf(*trial.cost) < priceOf(*best->cost)))
            best = &trial;
    return best;
}

} // namespace seedbed::ui
