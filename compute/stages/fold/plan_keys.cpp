#include "compute/base/core/text.h"
#include "compute/stages/fold/entry.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

constexpr double mostKeyBins = 1 << 20;

std::uint32_t binCountIn(const FoldEntry& entry, const Syntax& part, int fewest) {
    const double count = entry.constant(part);
    if (count != std::floor(count) || count < fewest || count > mostKeyBins)
        entry.refuse(part, "this is no number of bins",
                     fmt::format("Give a whole number from {} to {}", fewest, withCommas(mostKeyBins)));
    return static_cast<std::uint32_t>(count);
}

KeyBins binsOverRange(const FoldEntry& entry, const Syntax& call, const Field& key, BinSpacing spacing) {
    entry.requireOperands(call, 4,
                          fmt::format("{0}(EXPR, COUNT, LOW, HIGH), as in {0}(pt, 40, 1, 9), or {0}(EXPR)", call.word));
    const std::uint32_t count = binCountIn(entry, call.operands[1], 1);
    const double low = entry.constant(call.operands[2]);
    const double high = entry.constant(call.operands[3]);
    if (high <= low)
        entry.refuse(call.operands[3], "the bins must end above where they start", "Raise HIGH, or lower LOW");
    if (spacing == BinSpacing::Even)
        return evenBins(key, count, low, high);
    if (static_cast<float>(low) <= 0)
        entry.refuse(call.operands[2], "logarithmic bins must start above 0", "Raise LOW, or use bin");
    return logarithmicBins(key, count, low, high);
}

KeyBins listedBins(const FoldEntry& entry, const Syntax& call, const Field& key, BinSpacing spacing) {
    entry.requireOperands(call, 2, fmt::format("{}(EXPR, [EDGES])", call.word));
    std::vector<double> edges;
    for (const Syntax& part : call.operands[1].operands) {
        const double edge = entry.constant(part);
        if (!edges.empty() && edge <= edges.back())
            entry.refuse(part, "the edges must rise", "Put them in order, each once");
        if (spacing == BinSpacing::Logarithmic && static_cast<float>(edge) <= 0)
            entry.refuse(part, "logarithmic bins must start above 0", "Raise this edge, or use bin");
        edges.push_back(edge);
    }
    if (edges.size() < 2)
        entry.refuse(call.operands[1], "a bin needs two edges", "List them as in bin(pt, [0.5, 1, 2, 5])");
    return binsWithEdges(key, std::move(edges), spacing == BinSpacing::Even ? BinSpacing::Listed : spacing);
}

void requireUsableBins(const FoldEntry& entry, const Syntax& count, const KeyBins& binning,
                       std::span<const FoldKey> earlier) {
    std::uint64_t groups = binning.count();
    for (const FoldKey& key : earlier)
        groups *= key.binning ? key.binning->count() : 1;
    if (groups > mostGroups)
        entry.refuse(count,
                     fmt::format("the bins make too many groups: {}, where the most is {}", withCommas(groups),
                                 withCommas(mostGroups)),
                     "Use fewer bins");
    if (std::ranges::adjacent_find(binning.edges) != binning.edges.end())
        entry.refuse(count,
                     fmt::format("the bins are narrower than {}-bit reals can tell apart", binning.ofFloats ? 32 : 64),
                     "Use fewer bins, or a wider range");
}

FoldKey planBinnedKey(const FoldEntry& entry, const Syntax& call, std::span<const FoldKey> earlier) {
    const std::vector<Syntax>& operands = call.operands;
    if (operands.empty())
        entry.requireOperands(call, 1, call.word + "(EXPR)");
    const BinSpacing spacing = call.word == "bin" ? BinSpacing::Even : BinSpacing::Logarithmic;
    FoldKey key{std::string(trimmed(entry.source.text)), entry.numeric(operands[0], call.word)};
    const bool isListed = operands.size() > 1 && operands[1].kind == Syntax::Kind::Operator && operands[1].word == "[";
    if (isListed || operands.size() > 2) {
        key.binning = (isListed ? listedBins : binsOverRange)(entry, call, key.expression.field(), spacing);
        requireUsableBins(entry, operands[1], *key.binning, earlier);
    } else {
        key.automatic = {spacing};
        if (operands.size() == 2)
            key.automatic->most = binCountIn(entry, operands[1], 2);
    }
    return key;
}

} // namespace

FoldKey planKey(const FoldEntry& entry, const Syntax& tree, std::span<const FoldKey> earlier) {
    if (entry.source.item >= mostFoldKeys)
        entry.refuse(tree, fmt::format("a fold has at most {} keys", mostFoldKeys), "Remove one");
    if (tree.kind == Syntax::Kind::Call && (tree.word == "bin" || tree.word == "log_bin"))
        return planBinnedKey(entry, tree, earlier);
    FoldKey key{std::string(trimmed(entry.source.text)), Expression(entry.scope, entry.source, tree)};
    if (isReal(key.expression.field().type))
        entry.refuse(tree, "a real cannot be a key",
                     fmt::format("Write bin({0}), or bin({0}, COUNT, LOW, HIGH)", key.name));
    return key;
}

} // namespace seedbed
