#include "io/unread_formats.hpp"

#include <array>

#include "io/words.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view what;
  std::size_t offset = 0;
};

constexpr std::string_view kMatlab = "a MATLAB file; save the matrix as CSV with writematrix";
constexpr std::string_view kRData = "an R data file; save it with write.csv";
constexpr std::string_view kPickle = "a Python pickle; save it with numpy.save or to_csv";
constexpr std::string_view kFeather = "a Feather or Arrow file; save it as Parquet or CSV";
constexpr std::string_view kSpss = "an SPSS file; export it as CSV";
constexpr std::string_view kSas = "a SAS file; export it as CSV";
constexpr std::string_view kNetCdf = "a NetCDF file; save the variable as CSV or .npy";
constexpr std::string_view kFlow = "an FCS file; export its events as CSV";
constexpr std::string_view kTar = "a tar archive; unpack it first";
constexpr std::string_view kPicture = "a picture, not a table";
constexpr std::size_t kTarOffset = 257;

constexpr std::array kSignatures{
    Signature{"MATLAB 5.0 MAT-file"sv, kMatlab},
    Signature{"MATLAB 7.3 MAT-file"sv, kMatlab},
    Signature{"Octave-1-L"sv, "an Octave file; save the matrix with csvwrite"},
    Signature{"X\n\0\0\0"sv, kRData},
    Signature{"RDX2\nX\n"sv, kRData},
    Signature{"RDX3\nX\n"sv, kRData},
    Signature{"\x80\x02"sv, kPickle},
    Signature{"\x80\x03"sv, kPickle},
    Signature{"\x80\x04"sv, kPickle},
    Signature{"\x80\x05"sv, kPickle},
    Signature{"ARROW1\0\0"sv, kFeather},
    Signature{"FEA1\0"sv, kFeather},
    Signature{"\xD0\xCF\x11\xE0"sv, "an old Excel file; save it as xlsx or CSV"},
    Signature{"$FL2@(#)"sv, kSpss},
    Signature{"$FL3@(#)"sv, kSpss},
    Signature{"<stata_dta>"sv, "a Stata file; save it with export delimited"},
    Signature{"\xC2\xEA\x81\x60"sv, kSas, 12},
    Signature{"HEADER RECORD*******LIB"sv, kSas},
    Signature{"SQLite format 3\0"sv, "an SQLite database; export the table as CSV"},
    Signature{"CDF\x01"sv, kNetCdf},
    Signature{"CDF\x02"sv, kNetCdf},
    Signature{"FCS2.0    "sv, kFlow},
    Signature{"FCS3.0    "sv, kFlow},
    Signature{"FCS3.1    "sv, kFlow},
    Signature{"FCS3.2    "sv, kFlow},
    Signature{"SIMPLE  =    "sv, "a FITS file; save its table as CSV or .npy"},
    Signature{"\x28\xB5\x2F\xFD"sv, "packed with zstd; unpack it first"},
    Signature{"\xFD\x37zXZ"sv, "packed with xz; unpack it first"},
    Signature{"1AY&SY"sv, "packed with bzip2; unpack it first", 4},
    Signature{"\x04\x22\x4D\x18"sv, "packed with LZ4; unpack it first"},
    Signature{"7z\xBC\xAF\x27\x1C"sv, "a 7-Zip archive; unpack it first"},
    Signature{"Rar!\x1A\x07"sv, "a RAR archive; unpack it first"},
    Signature{"ustar\00000"sv, kTar, kTarOffset},
    Signature{"ustar  \0"sv, kTar, kTarOffset},
    Signature{"%PDF-"sv, "a PDF document, not a table"},
    Signature{"\x89PNG"sv, kPicture},
    Signature{"\xFF\xD8\xFF"sv, kPicture},
    Signature{"II*\0"sv, kPicture},
    Signature{"MM\0*"sv, kPicture}};

}  // namespace

void refuse_unread_formats(ByteStream& bytes) {
  for (const auto& [signature, what, offset] : kSignatures) {
    const std::string_view start = bytes.peek(offset + signature.size());
    if (start.size() > offset && start.substr(offset) == signature) fail("this is {}", what);
  }
}

}  // namespace truemap::io
