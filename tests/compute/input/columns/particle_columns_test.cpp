#include "compute/input/columns/pdg_codes.h"
#include "tests/compute/input/experiments/owners.h"
#include "tests/support/csv_text.h"

#include <cmath>

using namespace seedbed;
using namespace seedbed::test;

namespace {

Dataset loadParticle(const std::string& names, const std::string& values, Edits edits = {}) {
    return loadFiles({{"hits.csv", "x,y,z,particle_id\n1,2,3,7\n"},
                      {"particles.csv", "particle_id," + names + "\n7," + values + "\n"}},
                     edits);
}

bool firstParticleHas(const Dataset& data, std::string_view column, double expected) {
    return std::abs(data.event(0)->truth->particles[column].number(0) - expected) < 1e-4;
}

} // namespace

class ParticleColumnsTest : public QObject {
    Q_OBJECT
private slots:
    /// Each is (3, 4, 12) GeV, so pT is 5, p is 13, and η is ln 5.
    void readsMomentaInAnyForm_data() {
        QTest::addColumn<QByteArray>("names");
        QTest::addColumn<QByteArray>("values");
        const auto add = [](const char* names, const char* values) {
            QTest::newRow(names) << QByteArray(names) << QByteArray(values);
        };
        add("px [GeV],py [GeV],pz [GeV]", "3,4,12");
        add("px_mev,py_mev,pz_mev", "3000,4000,12000");
        add("Px (MeV/c),Py (MeV/c),Pz (MeV/c)", "3000,4000,12000");
        add("p_x,p_y,p_z", "3,4,12");
        add("mcPx,mcPy,mcPz", "3,4,12");
        add("px_true,py_true,pz_true", "3,4,12");
        add("momentum.x,momentum.y,momentum.z", "3,4,12");
        add("tpx,tpy,tpz,px,py,pz", "1,1,1,3,4,12");
        add("pT [MeV],eta", "5000,1.6094379");
        add("pt,pz", "5,12");
        add("px,py,eta", "3,4,1.6094379");
        add("p,pz", "13,12");
        add("p,theta", "13,0.39479112");
        add("p,theta [deg]", "13,22.619865");
    }

    void readsMomentaInAnyForm() {
        QFETCH(QByteArray, names);
        QFETCH(QByteArray, values);
        const Dataset data = loadParticle(names.data(), values.data());
        QVERIFY(firstParticleHas(data, "pt", 5));
        QVERIFY(firstParticleHas(data, "eta", std::log(5)));
    }

    void aUnitInANameOutranksTheSetting() {
        const Edits units{{"input.momentum_unit", "MeV"}, {"input.unit", "cm"}};
        const Dataset plain = loadParticle("px,py,pz,vz,phi", "3000,4000,0,2,1", units),
                      named = loadParticle("pt_gev,vtx_z_m,phi", "5,2,1", units);
        QCOMPARE(particlesOf(plain, "pt") + " " + particlesOf(plain, "vz"), "5 20");
        QCOMPARE(particlesOf(named, "pt") + " " + particlesOf(named, "vz") + " " + particlesOf(named, "phi"),
                 "5 2000 1");
    }

    void saysWhenMomentaAreNotUnderstood() {
        VERIFY_CONTAINS(warningsOf(loadParticle("k1,k2,k3", "3,4,0")),
                        "particles.csv has no columns that are known to be momenta");
        VERIFY_CONTAINS(errorOf([] { loadParticle("px,pz", "3,4"); }), "particles.csv:1: there is no column py");
    }

    void refusesRealsThatMayBeMomenta() {
        VERIFY_CONTAINS(errorOf([] { loadParticle("vz,p1,p2,p3", "0.5,3.5,4.5,0.5"); }),
                        "particles.csv:1: no columns are known to be momenta, but these may be: p1, p2, p3");
        QCOMPARE(particlesOf(loadParticle("vz,vt,mass,q,nhits", "0.5,1.5,0.14,-1,9.0"), "vz"), "0.5");
    }

    void refusesAnglesInDegrees() {
        VERIFY_CONTAINS(errorOf([] { loadParticle("pt,theta", "5,22.6"); }), "rename the column theta_deg");
        VERIFY_CONTAINS(errorOf([] { loadParticle("pt,eta,phi", "5,1,-128"); }), "rename the column phi_deg");
        QVERIFY(firstParticleHas(loadParticle("pt,eta,phi_deg", "5,1,90"), "phi", 1.5708));
        QVERIFY(firstParticleHas(loadParticle("px,py,pz,theta,phi", "0,5,0,90,90"), "phi", 1.5708));
    }

    void knowsTheChargesOfPdgCodes() {
        const std::map<int, std::vector<std::int64_t>> byCharge{
            {-1, {11, 13, 15, -24, -211, -321, -2212, 3112, 3312, 3334, 1114, -521, 1000015}},
            {0, {12, 22, 23, 25, 111, 130, 310, 311, 421, 443, 511, 531, 2112, 3122, 3322, 9010221, 1000022}},
            {1, {-11, -13, 24, 211, 213, 321, 411, 431, 521, 541, 2212, 3222, 4122, 1000010020, 1010010030}},
            {2, {2224, 1000020040}},
            {82, {1000822080}}};
        for (const auto& [charge, codes] : byCharge)
            for (const std::int64_t code : codes)
                QVERIFY2(chargeOfPdgCode(code) == static_cast<float>(charge), std::to_string(code).c_str());
        QVERIFY(!chargeOfPdgCode(0) && !chargeOfPdgCode(91) && !chargeOfPdgCode(2'000'000'000));
    }

    void takesTheChargeFromAPdgCode() {
        const auto chargeOf = [](const std::string& names, const std::string& values) {
            return particlesOf(loadParticle("pt," + names, "5," + values), "charge");
        };
        for (const char* name : {"pdg", "PDG ID", "mc_pdg_code", "particle_type", "pid"})
            QCOMPARE(chargeOf(name, "-211") + " " + chargeOf(name, "22") + " " + chargeOf(name, "1000020040"),
                     "-1 0 2");
        QCOMPARE(chargeOf("pdg,q", "211,-1"), "-1");
        QCOMPARE(chargeOf("pid", "3") + chargeOf("particle_type", "pion"), "__");
        QCOMPARE(particlesOf(loadText("x,y,z,particle_id,pt,pdg\n1,2,3,7,5,13\n"), "charge"), "-1");
    }

    void takesTheSizeAndSlopeOfAMomentumFromHits() {
        const auto hasPt5 = [](const Dataset& data) { return firstParticleHas(data, "pt", 5); };
        QVERIFY(hasPt5(loadText("x,y,z,particle_id,true_p,true_eta\n1,2,3,7,12,1.7\n1,2,3,7,13,1.6094379\n")));
        QVERIFY(hasPt5(loadText("x,y,z,particle_id,p,pz\n1,2,3,7,13,12\n")));
        QVERIFY(hasPt5(loadFiles(
            {{"hits.csv", "x,y,z\n1,2,3\n"}, {"truth.csv", "hit_id,particle_id,p,theta\n0,7,13,0.39479112\n"}})));
    }

    void takesMomentaFromHitsWithoutAParticlesFile() {
        // The particle turns and slows, and the noise has a meaningless momentum.
        const Dataset turning =
            loadFiles({{"hits.csv", "x,y,z\n1,2,3\n1,2,3\n1,2,3\n"},
                       {"truth.csv", "hit_id,particle_id,tpx,tpy,tpz\n0,7,0,4,0\n1,7,3,4,0\n2,0,1e6,0,0\n"}});
        QCOMPARE(toCsv(turning.event(0)->truth->particles), "particle_id,pt,eta,phi,charge,vz,vr,vx,vy\n7,5,0,,,,,,\n");
        const Dataset repeated =
            loadText("x,y,z,particle_id,pt,eta,phi,vz,charge\n1,2,3,7,5,1,0.1,9,31\n1,2,3,7,5,1,0.2,9,47\n");
        QCOMPARE(toCsv(repeated.event(0)->truth->particles),
                 "particle_id,pt,eta,phi,charge,vz,vr,vx,vy\n7,5,1,,,9,,,\n");
        QCOMPARE(particlesOf(loadText("x,y,z,particle_id,px,py\n1,2,3,7,100,200\n"), "pt"), "_");
        QCOMPARE(particlesOf(loadText("x,y,z,particle_id,tpx,tpy,tpz\n1,2,3,7,0,0,0\n"), "pt"), "_");
    }
};

SEEDBED_TEST(ParticleColumnsTest)
#include "particle_columns_test.moc"
