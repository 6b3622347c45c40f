// Files and standard streams on Windows.

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <share.h>

#include <algorithm>
#include <array>

#include "os/os.hpp"
#include "os/windows.hpp"

namespace truemap::os {
namespace {

/// As the errors of POSIX, whose words are English and which callers can tell apart.
std::error_code last_error() {
  const auto as = [](std::errc error) { return std::make_error_code(error); };
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      return as(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return as(std::errc::permission_denied);
    case ERROR_WRITE_PROTECT:
      return as(std::errc::read_only_file_system);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return as(std::errc::text_file_busy);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return as(std::errc::no_space_on_device);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return as(std::errc::broken_pipe);
    case ERROR_FILENAME_EXCED_RANGE:
      return as(std::errc::filename_too_long);
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
      return as(std::errc::invalid_argument);
    case ERROR_OPERATION_ABORTED:
      return as(std::errc::interrupted);
    default:
      return as(std::errc::io_error);
  }
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// Of the standard stream that `path` names, if any.
std::optional<HANDLE> standard_handle(const Path& path) {
  if (path == kStandardInput) return GetStdHandle(STD_INPUT_HANDLE);
  if (path == kStandardOutput) return handle_of(Stream::Output);
  if (path == kStandardError) return handle_of(Stream::Error);
  return std::nullopt;
}

/// The text that a call of Windows gives, once it has been asked for the length.
template <class Call>
std::wstring text_from(Call call) {
  std::wstring text(call(nullptr, 0), L'\0');
  text.resize(
      std::min<std::size_t>(call(text.data(), static_cast<DWORD>(text.size())), text.size()));
  return text;
}

std::wstring full_name(const Path& path) {
  const wchar_t* name = path == kNullDevice ? L"NUL" : path.c_str();
  return text_from(
      [&](wchar_t* to, DWORD room) { return GetFullPathNameW(name, room, to, nullptr); });
}

/// Such as NUL, CON or a named pipe, which even a look would use up.
bool names_device(const Path& path) {
  const std::wstring name = full_name(path);
  return name.starts_with(LR"(\\.\)") && name.find(L':') == std::wstring::npos;
}

/// Opens what exists, folders too.
Handle open_existing(const Path& path, DWORD rights = 0) {
  if (const std::optional<HANDLE> standard = standard_handle(path)) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), *standard, GetCurrentProcess(), &copy, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    return owned(copy);
  }
  return owned(CreateFileW(full_name(path).c_str(), rights,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

/// Only for what is on a disk, and one that numbers its files.
std::optional<std::array<DWORD, 3>> identity_of(const Path& path) {
  const Handle file = names_device(path) ? nullptr : open_existing(path);
  BY_HANDLE_FILE_INFORMATION facts;
  if (!file || GetFileType(file.get()) != FILE_TYPE_DISK ||
      GetFileInformationByHandle(file.get(), &facts) == 0 ||
      (facts.nFileIndexHigh == 0 && facts.nFileIndexLow == 0)) {
    return std::nullopt;
  }
  return std::array{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

/// Where links lead. Some drives cannot say, and then the name stands.
Path final_path(const Handle& file, const Path& name) {
  const std::wstring found = text_from(
      [&](wchar_t* to, DWORD room) { return GetFinalPathNameByHandleW(file.get(), to, room, 0); });
  return found.empty() ? name : Path(found);
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

std::error_code write_to_console(HANDLE console, std::string_view content) {
  constexpr std::size_t kMostBytes = 8192;
  DWORD mode = 0;
  GetConsoleMode(console, &mode);
  SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  std::error_code error;
  while (!error && !content.empty()) {
    std::size_t size = std::min(content.size(), kMostBytes);
    // Up to three more bytes end a character.
    while (size < std::min(content.size(), kMostBytes + 3) && (content[size] & 0xC0) == 0x80)
      ++size;
    const std::wstring text = widened(content.substr(0, size)).value();
    DWORD written = 0;
    if (!WriteConsoleW(console, text.data(), static_cast<DWORD>(text.size()), &written, nullptr)) {
      error = last_error();
    }
    content.remove_prefix(size);
  }
  SetConsoleMode(console, mode);
  return error;
}

std::error_code write_all(HANDLE file, std::string_view content) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20U;
  if (is_console(file)) return write_to_console(file, content);
  while (!content.empty()) {
    const auto size = static_cast<DWORD>(std::min(content.size(), kMostBytes));
    DWORD written = 0;
    if (!WriteFile(file, content.data(), size, &written, nullptr)) return last_error();
    content.remove_prefix(written);
  }
  return {};
}

/// Who may use the file. Empty if it is absent, or if its disk keeps no such list.
std::vector<char> security_of(const Path& path) {
  DWORD size = 0;
  GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> security(size);
  if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size)) {
    return {};
  }
  return security;
}

}  // namespace

Kind kind_of(const Path& path, std::error_code& error) {
  error.clear();
  if (names_device(path)) return Kind::DeviceOrPipe;
  const Handle file = open_existing(path);
  if (!file) {
    error = last_error();
    return Kind::Absent;
  }
  if (GetFileType(file.get()) != FILE_TYPE_DISK) return Kind::DeviceOrPipe;
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(file.get(), &facts);
  return (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::Folder : Kind::File;
}

bool is_same_file(const Path& first, const Path& second) {
  const auto a = identity_of(first);
  const auto b = identity_of(second);
  if (a && b) return a == b;
  return CompareStringOrdinal(full_name(first).c_str(), -1, full_name(second).c_str(), -1, TRUE) ==
         CSTR_EQUAL;
}

Path follow_links(const Path& path, std::error_code& error) {
  error.clear();
  const Path full = full_name(path);
  if (const Handle file = open_existing(full)) return final_path(file, full);
  const Handle folder = open_existing(full.parent_path());
  if (folder) return final_path(folder, full.parent_path()) / full.filename();
  error = last_error();
  return {};
}

std::error_code check_writable(const Path& path) {
  std::error_code ignored;
  const Kind kind = kind_of(path, ignored);
  if (kind == Kind::DeviceOrPipe) return {};
  // A file that a spreadsheet has open cannot be replaced.
  const DWORD rights = kind == Kind::Folder ? FILE_ADD_FILE : GENERIC_WRITE | DELETE;
  const Handle file = open_existing(path, rights);
  return file ? std::error_code() : last_error();
}

std::FILE* open_to_read(const Path& path) {
  if (!path.empty()) return _wfsopen(path.c_str(), L"rb", _SH_DENYNO);
  _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

std::error_code create(const Path& path, std::string_view content, const Path& earlier) {
  std::vector<char> security = security_of(earlier);
  SECURITY_ATTRIBUTES attributes{sizeof attributes, security.empty() ? nullptr : security.data(),
                                 FALSE};
  Handle file = owned(CreateFileW(path.c_str(), GENERIC_WRITE, 0, &attributes, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file) return last_error();
  std::error_code error = write_all(file.get(), content);
  // Some drives tell of a full disk only now, and some cannot flush at all.
  if (!error && !FlushFileBuffers(file.get()) && last_error() == std::errc::no_space_on_device) {
    error = last_error();
  }
  file.reset();
  if (error) DeleteFileW(path.c_str());
  return error;
}

std::error_code rename(const Path& from, const Path& to) {
  // Virus scanners and indexers hold a new file open for a moment.
  constexpr int kMostTries = 20;
  constexpr DWORD kPauseMilliseconds = 50;
  for (int tries = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); ++tries) {
    const std::error_code error = last_error();
    const bool may_pass =
        error == std::errc::permission_denied || error == std::errc::text_file_busy;
    if (!may_pass || tries == kMostTries) return error;
    Sleep(kPauseMilliseconds);
  }
  return {};
}

std::error_code append(const Path& path, std::string_view content) {
  const Handle file = open_existing(path, GENERIC_WRITE);
  if (!file) return last_error();
  if (GetFileType(file.get()) == FILE_TYPE_DISK)
    SetFilePointerEx(file.get(), {}, nullptr, FILE_END);
  return write_all(file.get(), content);
}

bool is_terminal(Stream stream) { return is_console(handle_of(stream)); }

std::error_code write(Stream stream, std::string_view content) {
  return write_all(handle_of(stream), content);
}

}  // namespace truemap::os

#endif
