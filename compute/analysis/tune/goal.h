#pragma once

#include "compute/analysis/sweep/score.h"
#include "compute/base/expression/expression.h"

#include <cmath>

namespace seedbed {

/// What a tune is after, in expressions over the summary's fields. `start_` before a field gives the start's.
struct Goal {
    std::string objective;
    bool maximizes = true;
    std::vector<std::string> requirements;
};

/// "minimize seeds, with efficiency >= 0.977".
std::string toText(const Goal& goal);

struct ReadyGoal {
    std::string_view name;
    std::string_view help;
    Goal goal;
};

std::vector<ReadyGoal> readyGoals(const Product& of);

/// From exactly one of a ready goal's name, what to maximize, and what to minimize. Throws InputError.
Goal goalFrom(const Product& of, std::string_view ready, std::string_view maximized, std::string_view minimized,
              std::span<const std::string> requirements);

/// The numbers that a goal can name.
using Fields = std::map<std::string, double, std::less<>>;
Fields fieldsOf(const Score& score, std::size_t events);

/// How one comparison of the requirements came out.
struct Condition {
    double value = NAN;     ///< of the side that is no constant
    double shortfall = NAN; ///< below 0 where there is room to spare
    bool met = false;
};

/// How a trial does by a goal. It has no cost if it did not run, or if a field that the goal needs has no value.
struct Standing {
    double objective = NAN;
    double cost = NAN; ///< the objective, signed so that less is better
    std::vector<Condition> conditions;

    bool isJudged() const { return std::isfinite(cost); }
    bool meets() const { return isJudged() && std::ranges::all_of(conditions, &Condition::met); }
};

/// A goal whose expressions have been checked.
class Judge {
public:
    /// Throws Error for an unknown field, or an expression of the wrong kind.
    Judge(const Goal& goal, const Product& of);

    Standing judge(const Fields& fields, const Fields& start) const;
    /// One that meets the requirements beats one that does not. Then the lower cost wins, or else the nearer miss.
    bool prefers(const Standing& one, const Standing& other) const;

    bool reads(std::string_view field) const;
    std::size_t conditionCount() const { return m_comparisons.size(); }
    /// "efficiency >= 0.977", and its "efficiency".
    const std::string& conditionText(std::size_t condition) const { return m_comparisons[condition].text; }
    const std::string& subjectText(std::size_t condition) const { return m_comparisons[condition].subjectText; }
    /// The values of its subject that meet it, in this trial.
    Interval allowedAt(std::size_t condition, const Standing& standing) const;

private:
    struct Comparison {
        std::string text;
        std::string subjectText;
        Expression subject;
        std::optional<Expression> limit; ///< without it, the subject is a yes or no
        std::string relation;
    };

    void addRequirement(const ExpressionText& source, const Syntax& node);
    double distance(const Standing& standing) const;

    Scope m_scope;
    Expression m_objective;
    double m_sign;
    std::vector<Comparison> m_comparisons;
    std::vector<std::string> m_read;
};

} // namespace seedbed
