#include "compute/input/archives/foreign_formats.h"

#include "compute/base/core/open_file.h"
#include "compute/input/archives/input_tree.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t bytesThatShowAFormat = 4096;

struct ForeignFormat {
    std::string_view mark;
    std::string_view name;
    std::string_view remedy;
    std::size_t offset = 0;
};

constexpr std::string_view viaPandas = "Read it with pandas, and write the table with to_csv or to_parquet";
constexpr std::string_view viaNumpy = "Put its arrays in a pandas DataFrame with columns such as x, y and z, and write "
                                      "that with to_csv or to_parquet";
constexpr std::string_view viaItsProgram = "Export the table as CSV or Parquet";
constexpr std::string_view viaSheet = "Save the sheet as CSV";
constexpr std::string_view viaSimulation = "Simulate a detector's response to it, and open those hits";

/// No table of text starts with one of these marks.
constexpr std::array foreignFormats{
    ForeignFormat{"\x93NUMPY", "a NumPy array (.npy)", viaNumpy},
    ForeignFormat{"MATLAB 5.0 MAT", "a MATLAB file", viaItsProgram},
    ForeignFormat{"MATLAB 7.3 MAT", "a MATLAB file", viaItsProgram},
    ForeignFormat{"\x89HDF", "an HDF5 file", "Write its hits as CSV or Parquet"},
    ForeignFormat{"\x89HDF\r\n", "an HDF5 file", "Write its hits as CSV or Parquet", 512},
    ForeignFormat{"CDF\1", "a NetCDF file", viaItsProgram},
    ForeignFormat{"CDF\2", "a NetCDF file", viaItsProgram},
    ForeignFormat{"\x80\2", "a Python pickle", viaPandas},
    ForeignFormat{"\x80\3", "a Python pickle", viaPandas},
    ForeignFormat{"\x80\4", "a Python pickle", viaPandas},
    ForeignFormat{"\x80\5", "a Python pickle", viaPandas},
    ForeignFormat{"ARROW1\0"sv, "an Arrow IPC (Feather) file", viaPandas},
    ForeignFormat{"FEA1\0"sv, "a Feather file", viaPandas},
    ForeignFormat{"\xff\xff\xff\xff", "an Arrow IPC stream", "Read it with pyarrow, and write the table as Parquet"},
    ForeignFormat{"ORC\n", "an ORC file", viaPandas},
    ForeignFormat{"Obj\1", "an Avro file", viaItsProgram},
    ForeignFormat{"SQLite format 3\0"sv, "an SQLite database", "Export the table as CSV, as sqlite3 -header -csv does"},
    ForeignFormat{"DUCK@\0"sv, "a DuckDB database", viaItsProgram, 8},
    ForeignFormat{"X\n\0\0\0"sv, "an R data file", "Write the table with write.csv"},
    ForeignFormat{"RDX3\nX\n", "an R data file", "Write the table with write.csv"},
    ForeignFormat{"SIMPLE  =  ", "a FITS file", viaItsProgram},
    ForeignFormat{"\xd0\xcf\x11\xe0", "an Excel spreadsheet (.xls) or another Office file", viaSheet},
    ForeignFormat{"\xab\xad\xca\xfe", "an LCIO or SIO file", "Convert it to EDM4hep in a ROOT file", 4},
    ForeignFormat{"HepMC::", "a HepMC file of generated particles", viaSimulation},
    ForeignFormat{"\nHepMC::", "a HepMC file of generated particles", viaSimulation},
    ForeignFormat{"<LesHouchesEvents", "a Les Houches file of generated particles", viaSimulation},
    ForeignFormat{"<?xml ", "an XML file", viaItsProgram},
    ForeignFormat{"<!DOCTYPE html", "a web page", "Download the file itself, and not the page that shows it"},
    ForeignFormat{"<!doctype html", "a web page", "Download the file itself, and not the page that shows it"},
    ForeignFormat{"version https://git-lfs", "a Git LFS pointer", "Fetch the file itself with git lfs pull"},
    ForeignFormat{"%PDF-", "a PDF document", "Open the file that has the hits"},
    ForeignFormat{"\x89PNG", "a PNG image", "Open the file that has the hits"},
    ForeignFormat{"\x04\x22\x4d\x18", "an LZ4 file", "Unpack it, or pack it with gzip or zstd"},
    ForeignFormat{"7z\xbc\xaf", "a 7-Zip archive", "Unpack it, or pack it as a zip or a tar"},
    ForeignFormat{"Rar!\x1a", "a RAR archive", "Unpack it, or pack it as a zip or a tar"}};

/// These are zip archives, which the names of their first members tell apart.
constexpr std::array zippedFormats{
    ForeignFormat{".npy", "a NumPy archive (.npz)", viaNumpy},
    ForeignFormat{"/data.pkl", "a PyTorch file", "Load it with torch, and write the hits as CSV or Parquet"},
    ForeignFormat{"xl/", "an Excel spreadsheet (.xlsx)", viaSheet},
    ForeignFormat{"[Content_Types].xml", "an Excel spreadsheet (.xlsx) or another Office file", viaSheet},
    ForeignFormat{"docProps/", "an Excel spreadsheet (.xlsx) or another Office file", viaSheet},
    ForeignFormat{"opendocument.spreadsheet", "an OpenDocument spreadsheet (.ods)", viaSheet}};

InputError refusalOf(const ForeignFormat& format, const Place& place) {
    return {place, fmt::format("is {}, which Seedbed does not read", format.name), format.remedy};
}

bool hasMarkAt(std::size_t offset, std::string_view mark, std::string_view bytes) {
    return bytes.size() > offset && bytes.substr(offset).starts_with(mark);
}

bool startsAsJson(std::string_view bytes) {
    std::string start(bytes);
    std::erase_if(start, [](char letter) { return " \t\r\n"sv.find(letter) != std::string_view::npos; });
    return start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("[[");
}

} // namespace

std::optional<InputError> refusalOfBytes(std::string_view bytes, const Place& place) {
    bytes = bytes.substr(0, bytesThatShowAFormat);
    for (const ForeignFormat& format : foreignFormats)
        if (hasMarkAt(format.offset, format.mark, bytes))
            return refusalOf(format, place);
    if (bytes.starts_with("PK\3\4")) {
        for (const ForeignFormat& format : zippedFormats)
            if (bytes.find(format.mark) != std::string_view::npos)
                return refusalOf(format, place);
        return InputError(place, "is a zip archive under another name", "End the name in .zip");
    }
    if (hasMarkAt(257, "ustar", bytes) && bytes.find('\0') != std::string_view::npos)
        return InputError(place, "is a tar archive under another name", "End the name in .tar");
    return std::nullopt;
}

std::optional<InputError> refusalOfFormat(const std::filesystem::path& path) {
    // A damaged archive has an error of its own.
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent) || isArchiveName(path))
        return std::nullopt;
    const std::string start = OpenFile::forReading(path).read(0, bytesThatShowAFormat);
    if (startsAsJson(start))
        return InputError({path.string()}, "is JSON, of which Seedbed reads only LHCb VELO events, named *.json",
                          "Write other hits as CSV or Parquet, as pandas can after read_json");
    return refusalOfBytes(start, {path.string()});
}

} // namespace seedbed
