// What explaining needs to know of a seeding method.
#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/analysis/explain/searched_event.h"

#include <functional>

namespace seedbed {

/// A particle's hits, by rising id.
using OwnHits = std::span<const TrackHit>;

/// One cut, applied to one combination of hits.
struct Check {
    const SettingInfo* cut = nullptr; ///< null for one that is not in use
    bool passes = true;
    float value = 0; ///< the limit that would just pass, but for rounding
};

struct FailedAttempt {
    Check check;
    std::vector<TrackHit> hits;
};

/// Which of a particle's hits may pair in an attempt.
enum class Pairs { Any, AcrossLayers };

/// Follows particles through one method's rules, in one event. Threads may share it.
class LossDiagnosis {
public:
    virtual ~LossDiagnosis() = default;

    /// Whether `input.where` left too few of a particle's hits, where it had enough.
    virtual bool areStarved(OwnHits searched, OwnHits all) const = 0;
    /// Whether some cuts would let these hits make a seed. The functions below take searched hits of which this holds.
    virtual bool areEnough(OwnHits hits) const = 0;
    /// The combination that got furthest through this study's cuts; nothing if one passes them all, or there is none.
    virtual std::optional<FailedAttempt> furthestFailure(OwnHits hits, const Study& study, Pairs pairs) const = 0;
    /// What became of a lost particle that has combinations which pass every cut.
    virtual Loss explainDefeat(OwnHits hits) const = 0;
    virtual void measure(OwnHits hits, TrueValues& values) const = 0;
    virtual std::vector<SearchWindow> windowsOf(std::span<const TrackHit> attempt) const = 0;
};

/// The event and the study must outlive the result.
std::unique_ptr<LossDiagnosis> tripletDiagnosis(const SearchedEvent& event, const Study& study,
                                                const std::stop_token& stop);
std::unique_ptr<LossDiagnosis> linkDiagnosis(const SearchedEvent& event, const Study& study,
                                             const std::stop_token& stop);

/// That of the study's method.
std::unique_ptr<LossDiagnosis> diagnosisFor(const SearchedEvent& event, const Study& study,
                                            const std::stop_token& stop);

/// Those that have a row.
std::vector<TrackHit> searchedOf(std::vector<TrackHit> hits);

/// Why a particle with `all` these hits has no seed that counts for it. If they do make one, the reason is
/// `sharedHits`. `mayLackLabels` is asked before a cut is blamed.
Loss findSeedLoss(
    const LossDiagnosis& diagnosis, const std::vector<TrackHit>& all, const Study& study,
    const std::function<bool()>& mayLackLabels = [] { return false; });

/// How many checks pass before one fails.
std::size_t progressOf(std::span<const Check> checks);
/// Of those of a combination's checks that apply this cut, the one that is hardest to pass.
Check hardestCheck(std::span<const Check> checks, const SettingInfo& cut);
/// Adds a combination's value of each cut, where it passes all the others.
void addTrueValues(std::span<const Check> checks, TrueValues& values);

Loss lossToCut(const SettingInfo& cut, const Study& study, std::optional<double> value, std::vector<TrackHit> attempt);
/// Why a seed made of a particle's own hits does not count for it.
Loss lossOfSeed(std::vector<TrackHit> seed, const Study& study);

} // namespace seedbed
