// Names and encodings on Windows, whose own text is UTF-16.

#ifdef _WIN32

#include <algorithm>
#include <charconv>
#include <functional>
#include <utility>

#include "os/os.hpp"
#include "os/windows.hpp"

// After <windows.h>.
#include <shellapi.h>

namespace truemap::os {
namespace {

/// Gives nothing unless the bytes are whole and valid characters.
using Widen = std::function<std::optional<std::wstring>(std::string_view)>;

/// Only surrogates are left to check, which `narrowed` does.
Widen from_units(std::size_t width, bool is_big_endian) {
  return [=](std::string_view bytes) -> std::optional<std::wstring> {
    if (bytes.size() % width != 0) return std::nullopt;
    std::wstring text;
    for (std::size_t at = 0; at < bytes.size(); at += width) {
      std::uint32_t code = 0;
      for (std::size_t i = 0; i < width; ++i) {
        code =
            code << 8U | static_cast<std::uint8_t>(bytes[at + (is_big_endian ? i : width - 1 - i)]);
      }
      if (width == 4 && (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)))
        return std::nullopt;
      if (code > 0xFFFF) text += static_cast<wchar_t>(0xD800 + ((code - 0x10000) >> 10U));
      text += static_cast<wchar_t>(code > 0xFFFF ? 0xDC00 + (code & 0x3FFU) : code);
    }
    return text;
  };
}

/// In lower case and without punctuation, so that "ISO_8859-1" is "iso88591".
std::string plain_name(std::string_view encoding) {
  std::string name;
  for (const char letter : encoding) {
    if (letter == '-' || letter == '_') continue;
    name += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return name;
}

/// Gives 0 for a name that is not known.
UINT code_page_of(std::string_view name) {
  constexpr std::pair<std::string_view, UINT> kNamed[] = {
      {"utf8", CP_UTF8},   {"ascii", 20127},    {"usascii", 20127}, {"latin1", 28591},
      {"latin2", 28592},   {"latin9", 28605},   {"shiftjis", 932},  {"sjis", 932},
      {"eucjp", 20932},    {"gbk", 936},        {"gb2312", 936},    {"gb18030", 54936},
      {"big5", 950},       {"euckr", 949},      {"koi8r", 20866},   {"koi8u", 21866},
      {"macroman", 10000}, {"macintosh", 10000}};
  constexpr std::pair<std::string_view, UINT> kNumbered[] = {
      {"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}};
  for (const auto& [known, page] : kNamed) {
    if (name == known) return page;
  }
  for (const auto& [prefix, first] : kNumbered) {
    if (!name.starts_with(prefix)) continue;
    const char* const end = name.data() + name.size();
    UINT number = 0;
    const bool is_number = std::from_chars(name.data() + prefix.size(), end, number).ptr == end;
    return is_number && number > 0 ? first + number : 0;
  }
  return 0;
}

/// Windows converts all or nothing, so the end of what is valid is found by trial.
class WindowsDecoder : public Decoder {
 public:
  explicit WindowsDecoder(Widen widen) : widen_(std::move(widen)) {}

  bool decode(std::string& bytes, bool is_complete, std::string& text) override {
    std::optional<Piece> piece = whole_characters(bytes);
    const bool is_decoded = piece && (!is_complete || piece->bytes == bytes.size());
    if (!piece) piece = valid_start(bytes);
    text += piece->text;
    bytes.erase(0, piece->bytes);
    return is_decoded;
  }

 private:
  struct Piece {
    std::size_t bytes = 0;
    std::string text;
  };

  /// All, or all but a last character that is cut or not valid.
  std::optional<Piece> whole_characters(std::string_view bytes) const {
    constexpr std::size_t kMostCut = 3;
    for (std::size_t cut = 0; cut <= std::min(kMostCut, bytes.size()); ++cut) {
      const std::optional<std::wstring> wide = widen_(bytes.substr(0, bytes.size() - cut));
      std::optional<std::string> text = wide ? narrowed(*wide, WC_ERR_INVALID_CHARS) : std::nullopt;
      if (text) return Piece{bytes.size() - cut, std::move(*text)};
    }
    return std::nullopt;
  }

  Piece valid_start(std::string_view bytes) const {
    std::size_t valid = 0;
    for (std::size_t invalid = bytes.size(); invalid - valid > 1;) {
      const std::size_t middle = (valid + invalid) / 2;
      (whole_characters(bytes.substr(0, middle)) ? valid : invalid) = middle;
    }
    return *whole_characters(bytes.substr(0, valid));
  }

  Widen widen_;
};

}  // namespace

std::optional<std::wstring> widened(std::string_view bytes, UINT code_page, DWORD flags) {
  std::wstring text(bytes.size(), L'\0');
  const int size = static_cast<int>(bytes.size());
  if (size == 0) return text;
  text.resize(MultiByteToWideChar(code_page, flags, bytes.data(), size, text.data(), size));
  if (text.empty()) return std::nullopt;
  return text;
}

std::optional<std::string> narrowed(std::wstring_view text, DWORD flags) {
  constexpr int kMostGrowth = 3;
  std::string bytes(kMostGrowth * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  if (size == 0) return bytes;
  bytes.resize(WideCharToMultiByte(CP_UTF8, flags, text.data(), size, bytes.data(),
                                   kMostGrowth * size, nullptr, nullptr));
  if (bytes.empty()) return std::nullopt;
  return bytes;
}

Path path_of(std::string_view name) { return widened(name).value(); }

std::string name_of(const Path& path) { return narrowed(path.native()).value(); }

// Those that `main` gets have lost the letters that the user's code page lacks.
std::vector<std::string> arguments_of(int, char**) {
  int count = 0;
  const std::unique_ptr<LPWSTR[], decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), &LocalFree);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrowed(wide[i]).value());
  return arguments;
}

std::unique_ptr<Decoder> Decoder::of(const std::string& encoding) {
  const std::string name = plain_name(encoding);
  if (name == "utf16le" || name == "utf16be" || name == "utf32le" || name == "utf32be") {
    return std::make_unique<WindowsDecoder>(
        from_units(name.starts_with("utf16") ? 2 : 4, name.ends_with("be")));
  }
  const UINT page = code_page_of(name);
  // The trial fails for a code page that has shift states.
  if (IsValidCodePage(page) == 0 || !widened("a", page, MB_ERR_INVALID_CHARS)) return nullptr;
  return std::make_unique<WindowsDecoder>(
      [page](std::string_view bytes) { return widened(bytes, page, MB_ERR_INVALID_CHARS); });
}

}  // namespace truemap::os

#endif
