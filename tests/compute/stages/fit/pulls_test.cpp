// The fit's errors must be right for the example, under the settings that it gets by itself.
#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/example.h"
#include "tests/compute/stages/fit/fitting.h"

#include <boost/math/special_functions/gamma.hpp>

#include <numbers>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// The simulator's vertices are so near the beam that the way there is straight.
std::map<std::string, double> simulatedPerigee(const Table& particles, std::size_t row) {
    const auto of = [&](std::string_view name) { return particles[name].number(row); };
    const double pt = std::hypot(of("px"), of("py"));
    return {{"phi", std::atan2(of("py"), of("px"))},
            {"theta", std::atan2(pt, of("pz"))},
            {"qop", of("q") / std::hypot(pt, of("pz"))},
            {"d0", (of("vy") * of("px") - of("vx") * of("py")) / pt},
            {"z0", of("vz") - (of("vx") * of("px") + of("vy") * of("py")) * of("pz") / (pt * pt)}};
}

struct Spread {
    double centre = 0;
    double width = 0;
};

Spread meanAndRms(const std::vector<double>& pulls) {
    const auto count = static_cast<double>(pulls.size());
    const double mean = std::reduce(pulls.begin(), pulls.end()) / count;
    return {mean, std::sqrt(std::inner_product(pulls.begin(), pulls.end(), pulls.begin(), 0.0) / count - mean * mean)};
}

/// The median, and half the width of the central 68%.
Spread coreOf(std::vector<double> pulls) {
    std::ranges::sort(pulls);
    const auto at = [&](std::size_t percent) { return pulls[pulls.size() * percent / 100]; };
    return {at(50), (at(84) - at(16)) / 2};
}

/// Empty for a centre within 0.1 of 0 and a width within 10% of 1.
std::string faultOfPulls(const std::string& name, Spread pulls) {
    const bool isRight = std::abs(pulls.centre) < 0.1 && std::abs(pulls.width - 1) < 0.1;
    return isRight ? "" : fmt::format("{}: centre {:.3f}, width {:.3f}", name, pulls.centre, pulls.width);
}

} // namespace

class PullsTest : public QObject {
    Q_OBJECT

    static constexpr std::uint32_t particleCount = 3000;
    SimulatedEvent m_event;
    Table m_tracks;
    Table m_hits;

private slots:
    void initTestCase() {
        const Study study = edited({}, {"input.paths=example:silicon", "example.events=1",
                                        fmt::format("example.particles={}", particleCount)});
        const std::shared_ptr<const Dataset> data = loadDataset(study);
        const auto pipeline = pipelineOn(nullptr, {suitedTo(study, traitsOf(*data)), data});
        m_tracks = pipeline->table(tables::fittedTracks);
        m_hits = pipeline->table(tables::trackHits);
        m_event = Example(study).simulate(0);
        QCOMPARE(pipeline->metrics(jobs::tracks)["unfitted_tracks"].count(), 0U);
    }

    /// A wrong hit makes a tail, so only the tracks without one are judged with no cut on the tails.
    void parametersHaveUnitPulls() {
        std::vector<std::map<std::uint64_t, int>> votes(m_tracks.rowCount());
        for (std::size_t i = 0; i < m_hits.rowCount(); ++i)
            ++votes[m_hits["track"].integer(i)][m_event.truth["particle_id"].integer(m_hits["hit_id"].integer(i) - 1)];
        std::map<std::string, std::vector<double>> pulls, pullsOfPure;
        for (std::size_t track = 0; track < votes.size(); ++track) {
            for (const auto& [particle, hits] : votes[track]) {
                if (particle == 0 || 2 * hits <= m_tracks["hits"].number(track))
                    continue;
                for (const auto& [name, value] : simulatedPerigee(m_event.particles, particle - 1)) {
                    const double miss = m_tracks[name].number(track) - value;
                    pulls[name].push_back((name == "phi" ? std::remainder(miss, 2 * std::numbers::pi) : miss) /
                                          m_tracks["sigma_" + name].number(track));
                    if (hits == m_tracks["hits"].number(track))
                        pullsOfPure[name].push_back(pulls[name].back());
                }
            }
        }
        QVERIFY(pullsOfPure["d0"].size() > 0.95 * particleCount);
        for (const auto& [name, values] : pulls) {
            QCOMPARE(faultOfPulls(name, coreOf(values)), "");
            QCOMPARE(faultOfPulls(name, meanAndRms(pullsOfPure[name])), "");
        }
    }

    void residualsHaveUnitPullsInEveryLayer() {
        for (const std::string axis : {"u", "v"}) {
            const auto misses = m_hits["residual_" + axis].numbers(), sigmas = m_hits["sigma_" + axis].numbers();
            std::map<std::uint64_t, std::pair<double, double>> squaresAndCounts;
            for (std::size_t i = 0; i < misses.size(); ++i) {
                auto& [squares, count] = squaresAndCounts[m_hits["layer"].integer(i)];
                squares += std::isnan(misses[i]) ? 0 : std::pow(misses[i] / sigmas[i], 2);
                count += std::isnan(misses[i]) ? 0 : 1;
            }
            QCOMPARE(squaresAndCounts.size(), 48U);
            for (const auto& [layer, sums] : squaresAndCounts) {
                const double width = std::sqrt(sums.first / sums.second);
                QVERIFY2(std::abs(width - 1) < 0.03 + 4 / std::sqrt(2 * sums.second),
                         fmt::format("{} in layer {}: {}", axis, layer, width).c_str());
            }
        }
    }

    /// By Kolmogorov's test, which a flat distribution fails once in a hundred times.
    void chi2ProbabilityIsFlat() {
        std::vector<double> chances;
        chances.reserve(m_tracks.rowCount());
        for (std::size_t i = 0; i < m_tracks.rowCount(); ++i)
            chances.push_back(boost::math::gamma_q(m_tracks["ndf"].number(i) / 2, m_tracks["chi2"].number(i) / 2));
        std::ranges::sort(chances);
        const auto count = static_cast<double>(chances.size());
        double distance = 0;
        for (double rank = 0.5; const double chance : chances)
            distance = std::max(distance, std::abs(chance - rank++ / count));
        QVERIFY2(distance * std::sqrt(count) < 1.63, qPrintable(QString::number(distance)));
    }
};

SEEDBED_TEST(PullsTest)
#include "pulls_test.moc"
