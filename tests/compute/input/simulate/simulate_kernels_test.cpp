#include "compute/input/simulate/simulator.h"
#include "tests/compute/input/simulate/simulating.h"

using namespace seedbed;
using namespace seedbed::test;

class SimulateKernelsTest : public QObject {
    Q_OBJECT

    static std::string differenceOn(const Device* on, const Study& study) {
        return firstDifference(Simulator(on).simulate(simulationPlanOf(study), 3), simulatedOnHost(study, 3))
            .value_or("");
    }

private slots:
    void givesTheReferencesBytes() {
        for (const char* particles : {"0", "1", "31", "32", "70"})
            QCOMPARE(differenceOn(device(), exampleWith({{"example.particles", particles}})), "");
        QCOMPARE(differenceOn(deviceAsGpu(), exampleWith({{"example.particles", "3"}}, "example:tpc")), "");
    }

    void takesEveryKindOfLayerAndSpectrum() {
        const char* layers =
            "{ r = 20, half_z = 900, material = 0.01 },"
            "{ z = -700, r_min = 25, r_max = 400, material = 0.1 },"
            "{ r = 50, half_z = 300, material = 1, resolution = [1, 9], overlap = 0.5, noise = 2.5 },"
            "{ z = -950, r_min = 0, r_max = 400, material = 0, resolution = [1, 1], efficiency = 0.8 }";
        for (const auto& [spectrum, field] : {std::pair{"soft", "-4"}, {"log", "0"}, {"flat", "2"}})
            QCOMPARE(differenceOn(device(), exampleWith({{"example.particles", "40"},
                                                         {"example.layers", layers},
                                                         {"example.pt", "0.02, 0.5"},
                                                         {"example.beam_spot", "15, 400"},
                                                         {"example.spectrum", spectrum},
                                                         {"example.field", field}})),
                     "");
    }
};

SEEDBED_TEST(SimulateKernelsTest)
#include "simulate_kernels_test.moc"
