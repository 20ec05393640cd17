#include "compute/base/settings/study_comments.h"

#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/toml_value.h"

#include <algorithm>
#include <map>
#include <vector>

namespace seedbed {
namespace {

/// A line of TOML. The library's parser drops comments, so they are found here.
struct TomlLine {
    std::string code;
    std::string comment;
    bool goesOn = false; ///< a bracket or a string is still open at its end
};

/// A table's heading, or a key with its value.
struct TomlStatement {
    std::string name;  ///< in full and without quotes, as "booklet.min_pt"; empty for the end of the file
    std::string above; ///< the comments and blank lines before it
    std::vector<TomlLine> lines;

    bool isHeading() const { return !lines.empty() && trimmed(lines.front().code).starts_with('['); }
    std::string text() const {
        std::string whole;
        for (const TomlLine& line : lines)
            whole += line.code + line.comment + '\n';
        return whole;
    }
};

class TomlLineReader {
public:
    TomlLine read(std::string_view line) {
        std::size_t at = 0;
        while (at < line.size() && (!m_quote.empty() || line[at] != '#'))
            at += m_quote.empty() ? readCode(line.substr(at)) : readString(line.substr(at));
        at = std::min(at, line.size());
        if (m_quote.size() == 1) // never closed
            m_quote = {};
        return {std::string(line.substr(0, at)), std::string(line.substr(at)), m_depth > 0 || !m_quote.empty()};
    }

private:
    // These two return how many letters they took.

    std::size_t readCode(std::string_view rest) {
        for (const std::string_view quote : {R"(""")", "'''", "\"", "'"})
            if (rest.starts_with(quote))
                return (m_quote = quote).size();
        m_depth += (rest[0] == '[' || rest[0] == '{') - (rest[0] == ']' || rest[0] == '}');
        return 1;
    }

    std::size_t readString(std::string_view rest) {
        if (rest[0] == '\\' && m_quote[0] == '"')
            return 2;
        if (!rest.starts_with(m_quote))
            return 1;
        // A long string may end in quotes of its own.
        const std::size_t taken = m_quote.size() == 1 ? 1 : std::min(rest.find_first_not_of(rest[0]), rest.size());
        m_quote = {};
        return taken;
    }

    std::string_view m_quote;
    int m_depth = 0;
};

std::string bareName(std::string_view code) {
    std::string name(code.substr(0, code.find('=')));
    std::erase_if(name, [](char letter) { return std::string_view(" \t\"'[]").find(letter) != std::string::npos; });
    return name;
}

/// The last has no lines, and holds what follows all the others.
std::vector<TomlStatement> statementsOf(std::string_view text) {
    if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());
    std::vector<TomlStatement> statements(1);
    TomlLineReader reader;
    std::string table;
    while (!text.empty()) {
        std::string_view raw = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(raw.size() + 1, text.size()));
        raw.remove_suffix(raw.ends_with('\r') ? 1 : 0);
        const TomlLine line = reader.read(raw);
        TomlStatement& open = statements.back();
        if (open.lines.empty() && trimmed(line.code).empty()) {
            open.above += line.comment + '\n';
            continue;
        }
        open.lines.push_back(line);
        if (line.goesOn)
            continue;
        const std::string name = bareName(open.lines.front().code);
        open.name = open.isHeading() ? name : table + name;
        if (open.isHeading())
            table = name + '.';
        statements.emplace_back();
    }
    return statements;
}

/// Without blank lines before them; empty if there are only such.
std::string commentsAbove(const TomlStatement& statement) {
    return statement.above.substr(std::min(statement.above.find('#'), statement.above.size()));
}

/// Each line that has a comment, as a comment.
std::string commentedLines(const TomlStatement& statement) {
    std::string text;
    for (const auto& [code, comment, goesOn] : statement.lines)
        if (!comment.empty())
            text += (trimmed(code).empty() ? "" : "# " + std::string(trimmed(code)) + "  ") + comment + '\n';
    return text;
}

/// From its equals sign on.
std::string valueTextOf(const TomlStatement& statement) {
    const std::string text = statement.text();
    return text.substr(std::min(text.find('='), text.size()));
}

bool haveSameValue(const TomlStatement& one, const TomlStatement& other) try {
    return !lineOfDeepKey(one.text()) && toml::parse("v" + valueTextOf(one)) == toml::parse("v" + valueTextOf(other));
} catch (const toml::parse_error&) {
    return false;
}

void takeComments(TomlStatement& statement, const TomlStatement& earlier) {
    statement.above += commentsAbove(earlier);
    TomlLine& last = statement.lines.back();
    if (commentedLines(earlier).empty())
        return;
    if (earlier.lines.size() == 1 && last.comment.empty()) {
        last.comment = "  " + earlier.lines.front().comment;
    } else if (last.comment.empty() && haveSameValue(earlier, statement)) { // its rows keep their comments
        const std::string key = statement.lines.front().code.substr(0, statement.lines.front().code.find('='));
        statement.lines = earlier.lines;
        std::string& first = statement.lines.front().code;
        first.replace(0, first.find('='), key);
    } else {
        statement.above += commentedLines(earlier);
    }
}

/// The comments that open a file are about all of it, unless they stand right above a key.
std::string takeOpeningComments(TomlStatement& first) {
    const std::string comments = commentsAbove(first);
    const std::size_t gap = comments.rfind("\n\n");
    const std::size_t size = gap != std::string::npos                   ? gap + 2
                             : first.lines.empty() || first.isHeading() ? comments.size()
                                                                        : 0;
    first.above = comments.substr(size);
    return comments.substr(0, size);
}

} // namespace

std::string withCommentsOf(std::string_view earlier, std::string_view text) {
    std::vector<TomlStatement> before = statementsOf(earlier), after = statementsOf(text);
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i + 1 < after.size(); ++i)
        places.emplace(after[i].name, i);
    std::string whole = takeOpeningComments(before.front());
    for (const TomlStatement& statement : before) {
        if (const auto same = places.find(statement.name); same != places.end()) {
            takeComments(after[same->second], statement);
            continue;
        }
        std::string table = statement.name;
        while (!places.contains(table) && table.find('.') != std::string::npos)
            table.resize(table.rfind('.'));
        TomlStatement& next = places.contains(table) ? after[places[table] + 1] : after.back();
        next.above += commentsAbove(statement) + commentedLines(statement);
    }
    for (const TomlStatement& statement : after)
        whole += statement.above + statement.text();
    return whole;
}

std::string withCommentsOfFile(const std::filesystem::path& earlier, std::string_view text) {
    std::error_code absent;
    return is_regular_file(earlier, absent) ? withCommentsOf(readFile(earlier), text) : std::string(text);
}

} // namespace seedbed
