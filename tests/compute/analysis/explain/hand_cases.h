#pragma once

#include "tests/compute/analysis/explain/explaining.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"

namespace seedbed::test {

/// For cases that are worked by hand. Particle 1 is the one that is lost.
class HandCases {
protected:
    using Edits = std::initializer_list<std::string_view>;
    using HitList = std::vector<PlacedHit>;

    /// Ids below 100 are particle 1's, and also particle 0's if it has a twin. Those from 1000 are unlabelled, and
    /// the others are noise.
    static std::shared_ptr<const Dataset> eventOf(const HitList& hits, bool twin = false) {
        Dataset data = barrelEvent(8, hits);
        Truth truth{.particles = {{"particle_id", std::vector<std::uint64_t>{0, 1}}}, .ownerStarts = {0}};
        for (const char* name : {"pt", "eta", "phi", "charge", "vz", "vr"})
            truth.particles.set(name, std::vector<float>(2, 1));
        for (const std::uint64_t id : integers(data.event(0)->hits["hit_id"])) {
            for (std::uint32_t owner = twin ? 0 : 1; id < 100 && owner < 2; ++owner)
                truth.owners.push_back(owner);
            truth.ownerStarts.push_back(truth.owners.size());
            truth.labelled.push_back(id < 1000);
        }
        editEvents(data, [&](Event& event) { event.truth = std::make_shared<const Truth>(truth); });
        return std::make_shared<const Dataset>(std::move(data));
    }

    static ParticleStory storyOf(const HitList& hits, const Study& study, bool twin = false) {
        return explainParticle(Searched(eventOf(hits, twin), study).batch(), {0, 1});
    }
    static Loss lossOf(const HitList& hits, Edits edits, const Study& study = {}) {
        return storyOf(hits, studyWith(edits, study)).loss.value_or(Loss{.reason = "found"});
    }

    static Integers idsOf(std::span<const TrackHit> hits) {
        Integers ids;
        std::ranges::transform(hits, std::back_inserter(ids), &TrackHit::id);
        return ids;
    }

    static void expect(const Loss& loss, std::string_view reason, double limit, double value) {
        QCOMPARE(std::string(loss.reason), std::string(reason));
        QCOMPARE(loss.limit.value_or(NAN), limit);
        QVERIFY2(std::abs(loss.value.value_or(NAN) - value) <= 1e-4 * std::abs(value), toText(loss).c_str());
    }

    /// Along x, with z = 10 + 2 r.
    const HitList m_line{{0, 1, 30, 0, 70}, {1, 2, 70, 0, 150}, {2, 3, 120, 0, 250}};
    /// Along x, in rows 1 to 5.
    const HitList m_chain{
        {1, 1, 100, 0, 0}, {2, 2, 110, 0, 0}, {3, 3, 120, 0, 0}, {4, 4, 130, 0, 0}, {5, 5, 140, 0, 0}};
    const Study m_links = studyWith({"booklet.method=links", "booklet.row_gap=1"});

    /// On a circle of this diameter through the beam.
    static HitList arc(double diameter) {
        HitList hits;
        for (const double r : {30, 70, 120}) {
            const double phi = std::asin(r / diameter);
            hits.push_back({static_cast<std::uint32_t>(hits.size()), hits.size() + 1,
                            static_cast<float>(r * std::cos(phi)), static_cast<float>(r * std::sin(phi)), 0});
        }
        return hits;
    }

    static HitList with(HitList hits, const HitList& more) {
        hits.insert(hits.end(), more.begin(), more.end());
        return hits;
    }
};

} // namespace seedbed::test
