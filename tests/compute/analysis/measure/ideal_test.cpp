// The ideal resolutions against closed forms and a brute-force fit, and then the Kalman fit against them.
#include "compute/analysis/compare/measure.h"
#include "compute/analysis/design/ideal_resolution.h"
#include "compute/analysis/design/spectrum.h"
#include "compute/engine/run/suited_study.h"
#include "compute/stages/modules/modules_stage.h"
#include "tests/compute/stages/fit/least_squares.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

ExampleLayer barrelAt(double r, double material, double sigma) {
    return {
        .position = r, .from = -5000, .to = 5000, .material = material, .resolution = Resolution{sigma, 10 * sigma}};
}

Description withBarrels(const std::vector<double>& radii, double material, double sigma, double field = 2) {
    Description description = descriptionOf(Study());
    description.layers.clear();
    for (const double r : radii)
        description.layers.push_back(barrelAt(r, material, sigma));
    description.field = field;
    return description;
}

/// So many intervals, from r = 100 to 1100 mm.
std::vector<double> evenRadii(int intervals) {
    std::vector<double> radii;
    for (int i = 0; i <= intervals; ++i)
        radii.push_back(100 + 1000.0 * i / intervals);
    return radii;
}

const std::vector<double> siliconRadii{32, 72, 116, 172, 260, 360, 500, 660};

/// The whole chain on the reference: simulated, seeded, followed, fitted and matched.
TrackCurves fittedCurves(Description description, std::uint32_t particles) {
    description.particles.count = 250;
    const Study study =
        withDescription(edited({}, {"input.paths=example:silicon", fmt::format("example.events={}", particles / 250),
                                    "truth.min_pt=0.9"}),
                        description);
    const std::shared_ptr<const Dataset> data = loadDataset(study);
    return trackCurvesOf(*pipelineOn(nullptr, {suitedTo(study, traitsOf(*data)), data}));
}

Description withCentralParticles(Description description, double pt) {
    ParticleGun& gun = description.particles;
    gun.ptLow = gun.ptHigh = pt;
    gun.etaLow = -(gun.etaHigh = 0.5);
    return description;
}

double fittedWidth(const TrackBin& bin, std::string_view column) {
    return bin
        .residuals[std::ranges::find(comparedParameters, column, &ComparedParameter::column) -
                   comparedParameters.begin()]
        .width();
}

constexpr TruthCuts centralCuts{.minPt = 0.9F, .maxEta = 2.5F, .minLayers = 3};

} // namespace

#define VERIFY_WITHIN(actual, expected, share)                                                                         \
    QVERIFY2(std::abs((actual) / (expected) - 1) <= (share),                                                           \
             fmt::format("{} is {}, and not {} within {}", #actual, actual, expected, share).c_str())

class IdealTest : public QObject {
    Q_OBJECT
private slots:
    void countsLayersAndMaterialAlongThePath() {
        Description description = withBarrels({50, 100}, 0.01, 0.01);
        description.layers[1].from = -(description.layers[1].to = 200);
        description.layers.push_back({.position = 20, .from = -900, .to = 900, .material = 0.002});
        description.layers.push_back({Axis::R, 400, 60, 300, 0.03, Resolution{1, 1}});
        QCOMPARE(traverse(description, 0).layers, 2);
        QCOMPARE(traverse(description, 0).material, 0.022);
        QCOMPARE(traverse(description, 2).layers, 2);
        QCOMPARE(traverse(description, 2).material, 0.012 * std::cosh(2) + 0.03 / std::tanh(2));
        QCOMPARE(traverse(description, -2).layers, 1);
        QCOMPARE(traverse(description, 0, 0.025).layers, 1); // its circle is 83 mm across
        QVERIFY(std::isnan(idealResolution(description, 1, 0).d0));
    }

    /// Gluckstern, Nucl. Instrum. Methods 24 (1963) 381, for N + 1 even layers without material.
    void agreesWithGluckstern() {
        constexpr double sigma = 0.02, length = 1000, pt = 1000, bend = 0.000299792458 * 2;
        for (const int intervals : {2, 3, 9, 158}) {
            const double n = intervals;
            const double ofCurvature = 720 * n * n * n / ((n - 1) * (n + 1) * (n + 2) * (n + 3));
            const IdealResolution ideal = idealResolution(withBarrels(evenRadii(intervals), 0, sigma), pt, 0);
            VERIFY_WITHIN(ideal.pt, sigma * std::sqrt(ofCurvature) / (length * length) * pt / bend, 1e-5);
            // Without a field it is the line of any textbook, taken 600 mm from the middle of its points.
            const IdealResolution line = idealResolution(withBarrels(evenRadii(intervals), 0, sigma, 0), pt, 0);
            const double ofSlope = 12 * n / ((n + 1) * (n + 2) * length * length);
            VERIFY_WITHIN(line.d0, sigma * std::sqrt(1 / (n + 1) + 600 * 600 * ofSlope), 1e-6);
            VERIFY_WITHIN(line.z0, 10 * line.d0, 1e-6);
            QVERIFY(std::isnan(line.pt));
        }
    }

    /// With perfect hits, each of the N − 1 inner kinks gives the curvature anew. Only the first blurs z0.
    void agreesWithTheLimitOfScatteringAlone() {
        constexpr double x = 0.02, pt = 3, bend = 0.000299792458 * 0.2;
        const double angle = 0.0136 * std::hypot(pt, 0.13957) / (pt * pt) * std::sqrt(x) * (1 + 0.038 * std::log(x));
        for (const int n : {2, 5, 10}) {
            const IdealResolution ideal = idealResolution(withBarrels(evenRadii(n), x, 1e-5, 0.2), pt, 0);
            VERIFY_WITHIN(ideal.pt, angle * n / (1000 * std::sqrt(n - 1)) * pt / bend, 1e-3);
            VERIFY_WITHIN(ideal.z0, angle * 100, 1e-3);
        }
    }

    void agreesWithAFitOfEveryKink_data() {
        QTest::addColumn<double>("pt");
        QTest::addColumn<double>("eta");
        QTest::newRow("slow") << 0.22 << 0.9;
        QTest::newRow("slow, through discs") << 0.3 << 1.7;
        QTest::newRow("stiff, through discs") << 40.0 << 1.7;
    }
    void agreesWithAFitOfEveryKink() {
        QFETCH(const double, pt);
        QFETCH(const double, eta);
        Description description =
            withBarrels(eta < 1 ? siliconRadii : std::vector<double>{20, 32, 72, 116}, 0.02, 0.02);
        description.layers.front().resolution.reset();
        for (const double z : eta < 1 ? std::vector<double>() : std::vector<double>{600, 900, 1400, 2000})
            description.layers.push_back({Axis::R, z, 0, 5000, 0.03, Resolution{0.03, 0.3}});
        GivenTrack track{.model = {.field = {.grid = {.central = 2}}}};
        for (const ExampleLayer& layer : description.layers)
            track.addLayer(layer.isDisc(), layer.position, layer.material,
                           layer.resolution.value_or(Resolution()).around);
        const double p = pt * std::cosh(eta);
        TrackUnknowns truth{0.4, 2 * std::atan(std::exp(-eta)), 1 / p};
        truth.resize(perigeeUnknowns + 2 * description.layers.size());
        const std::vector<ExactHelix> crossings = test::crossingsOf(truth, track.model, p);
        for (std::uint32_t layer = 1; layer < crossings.size(); ++layer)
            track.addHit(layer, crossings[layer].x, crossings[layer].y, crossings[layer].z);
        const auto sigmas = LeastSquares{track, p}.solve(truth).sigmas;
        const IdealResolution ideal = idealResolution(description, pt, eta);
        // That fit has β in Highland's logarithm, which makes up to 0.7% here.
        for (std::size_t i = 0; const double sigma : {ideal.phi, ideal.theta, ideal.qop, ideal.d0, ideal.z0}) {
            VERIFY_WITHIN(sigma, sigmas[i], pt < 1 ? 0.01 : 0.001);
            ++i;
        }
    }

    void typicalFlightsFollowTheSpectrum() {
        const ParticleGun soft{.ptLow = 0.15, .ptHigh = 100, .slope = 0.2, .etaLow = -1, .etaHigh = 3};
        double pt = 0, eta = 0;
        for (const Flight& flight : typicalFlights(soft, {}, 5000)) {
            pt += flight.pt / 5000;
            eta += flight.eta / 5000;
        }
        VERIFY_WITHIN(pt, 0.15 + 2 * 0.2 * (0.97 + 0.03 * 7.5), 0.003);
        VERIFY_WITHIN(eta, 1.0, 0.003);
        QVERIFY(typicalFlights(soft, {.etaLow = 4}, 10).empty());
    }

    void theFitIsIdealInABarrel_data() {
        QTest::addColumn<double>("pt");
        for (const int pt : {1, 10, 100})
            QTest::addRow("%d GeV", pt) << static_cast<double>(pt);
    }
    /// A width of 2,000 values is good to 2%.
    void theFitIsIdealInABarrel() {
        QFETCH(const double, pt);
        const Description description = withCentralParticles(withBarrels(siliconRadii, 0.02, 0.015), pt);
        const TrackBin fitted = fittedCurves(description, 2000).overall;
        const IdealResolution ideal = idealResolutionInBin(description, centralCuts, CurveAxis::Pt, pt, pt);
        QVERIFY(fitted.residuals[ptParameter].count() > 1960);
        for (const ComparedParameter& parameter : comparedParameters)
            VERIFY_WITHIN(fittedWidth(fitted, parameter.column), ideal.of(parameter.column), 0.1);
    }

    void theFitScalesWithMaterialFieldAndLeverArm() {
        const auto widthOf = [](const Description& description, double pt, std::string_view column = "pt") {
            return fittedWidth(fittedCurves(withCentralParticles(description, pt), 500).overall, column);
        };
        const auto highland = [](double x) { return std::sqrt(x) * (1 + 0.038 * std::log(x)); };
        const std::vector<double> near{40, 80, 120, 160, 200}, far{40, 120, 200, 280, 360};
        const Description thin = withBarrels(near, 0.02, 0.001), thick = withBarrels(near, 0.08, 0.001);
        const double scattered = widthOf(thin, 1);
        VERIFY_WITHIN(widthOf(thick, 1) / scattered, highland(0.08) / highland(0.02), 0.05);
        VERIFY_WITHIN(widthOf(thick, 1, "d0") / widthOf(thin, 1, "d0"), highland(0.08) / highland(0.02), 0.05);
        VERIFY_WITHIN(widthOf(withBarrels(near, 0.02, 0.001, 4), 1) / scattered, 0.5, 0.05);
        VERIFY_WITHIN(widthOf(withBarrels(far, 0.02, 0.001), 1) / scattered, 0.5, 0.05);
        VERIFY_WITHIN(widthOf(withBarrels(far, 0, 0.01), 20) / widthOf(withBarrels(near, 0, 0.01), 20), 0.25, 0.05);
    }

    /// Its discs and its spectrum make each bin a mixture.
    void theExamplesBinsAreIdeal() {
        Description description = descriptionOf(Study());
        description.particles.ptLow = 0.9;
        const TrackCurves curves = fittedCurves(description, 3000);
        int judged = 0;
        for (const CurveAxis axis : {CurveAxis::Eta, CurveAxis::Pt}) {
            for (const TrackBin& bin : curves.along.at(static_cast<std::size_t>(axis))) {
                const auto count = static_cast<double>(bin.residuals[ptParameter].count());
                if (count < 150)
                    continue;
                const IdealResolution ideal = idealResolutionInBin(description, centralCuts, axis, bin.low, bin.high);
                for (const std::string_view column : {"pt", "d0", "z0"})
                    VERIFY_WITHIN(fittedWidth(bin, column), ideal.of(column), 0.03 + 4 / std::sqrt(count));
                ++judged;
            }
        }
        QVERIFY(judged >= 16);
    }

    void theDetectorJobHasTheCurves() {
        TrackInput input = exampleInput("silicon", 1).with({"example.layers.1.r=25"});
        const auto tableNamed = [&](const std::string& name) {
            return pipelineOn(nullptr, input)->table(jobs::detector.tablesNamed({&name, 1}).front());
        };
        const Table material = tableNamed("material"), resolutions = tableNamed("resolutions");
        const std::size_t middle = material.rowCount() / 2, row = resolutions.rowCount() / 2;
        QCOMPARE(material["eta"].number(middle), 0.0);
        QCOMPARE(material["layers"].integer(middle), 10U);
        VERIFY_WITHIN(material["material"].number(middle), 4 * 0.015 + 6 * 0.02, 1e-6);
        VERIFY_WITHIN(resolutions["sigma_d0"].number(row), idealResolution(descriptionOf(input.study), 10, 0).d0, 1e-6);
        HandMadeHits hits;
        hits.add(0, 1, 2, 3);
        input = hits.load();
        QCOMPARE(tableNamed("resolutions").rowCount(), 0U);
    }
};

SEEDBED_TEST(IdealTest)
#include "ideal_test.moc"
