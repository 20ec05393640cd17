#pragma once

#include "compute/input/discovery/input_files.h"
#include "compute/input/events/file_events.h"
#include "compute/input/geometry/geometry_file.h"

namespace seedbed {

class Example;
class Simulator;

/// The parts of a study's input that can be read one by one: files of hits with their side files, or simulated events.
class Sources {
public:
    /// Looks for the files, and reads none. Throws InputError.
    explicit Sources(Study study, const std::shared_ptr<Simulator>& simulator = {});

    const Study& study() const { return m_study; }
    std::size_t size() const { return m_size; }
    const std::vector<std::string>& warnings() const { return m_files.warnings; }

    std::string nameOf(std::size_t source) const;
    /// The number in its name, if it has one.
    std::optional<std::uint64_t> eventNumberOf(std::size_t source) const;
    /// About what a piece of a large file holds; 0 for any other source.
    std::uint64_t pieceBytesOf(std::size_t source) const;
    /// A pipe gives its bytes once.
    bool canBeReadAgain(std::size_t source) const;
    FileEvents read(std::size_t source, const std::set<std::string>& asText) const;

    /// Nothing if the input has no geometry.
    std::optional<GeometryFile> readGeometry() const;

    /// Tells this source as it is now from any other, and from what it was. Empty if it should not be cached.
    std::string stampOf(std::size_t source) const;
    /// The same for the geometry and the settings that bear on reading.
    std::string commonStamp() const;

private:
    Study m_study;
    std::shared_ptr<const Example> m_example;
    InputFiles m_files;
    std::size_t m_size;
};

} // namespace seedbed
