#include "io/output.hpp"

#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "io/byte_stream.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& name, std::string_view cause) {
  throw Error(
      fmt::format("cannot write {}: {}", name == "-" ? "standard output" : printable(name), cause));
}

void refuse_on(std::error_code error, const std::string& name) {
  if (error == std::errc::interrupted) throw Cancelled();
  if (error == std::errc::broken_pipe) {
    refuse(name, "the pipe was closed by the program that reads it");
  }
  if (error == std::errc::text_file_busy) refuse(name, "another program has it open");
  if (error) refuse(name, error.message());
}

std::string packed(const std::string& name, std::string content) {
  constexpr int kMemoryLevel = 8;
  // zlib counts in 32 bits, and what it cannot pack grows a little.
  constexpr std::size_t kMostBytes = UINT_MAX / 100 * 99;
  if (content.size() > kMostBytes) refuse(name, "it is too large to pack; leave out .gz");
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, kMemoryLevel,
               Z_DEFAULT_STRATEGY);
  std::string result(deflateBound(&stream, static_cast<uLong>(content.size())), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(content.data());
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = reinterpret_cast<Bytef*>(result.data());
  stream.avail_out = static_cast<uInt>(result.size());
  const bool is_whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  result.resize(stream.total_out);
  deflateEnd(&stream);
  if (!is_whole) throw std::bad_alloc();
  return result;
}

}  // namespace

Outputs::Outputs(const std::vector<std::string>& sources) {
  for (const std::string& source : sources) {
    const fs::path file = locate(source).file;
    const SidecarFiles sidecars = sidecars_of(file);
    inputs_.insert(inputs_.end(), {file.empty() ? os::kStandardInput : file, sidecars.features,
                                   sidecars.barcodes});
  }
  // A terminal may well be both read and written.
  std::erase_if(inputs_, [](const fs::path& input) {
    std::error_code error;
    return os::kind_of(input, error) != os::Kind::File;
  });
}

Outputs::~Outputs() {
  for (const Target& target : targets_) {
    std::error_code error;
    if (!target.staged.empty()) fs::remove(target.staged, error);
  }
}

void Outputs::add(const std::string& path) {
  if (path.empty()) throw OptionError("the name of an output is empty");
  Target target{.name = path, .file = os::path_of(path == "-" ? os::kStandardOutput : path)};
  std::error_code error;
  const os::Kind kind = os::kind_of(target.file, error);
  if (kind == os::Kind::Folder || !target.file.has_filename()) refuse(path, "it is a folder");
  if (error == std::errc::filename_too_long) refuse_on(error, path);
  if (error == std::errc::invalid_argument) refuse(path, "a file cannot have this name");
  target.is_stream = path == "-" || kind == os::Kind::DeviceOrPipe ||
                     path.starts_with("/dev/fd/") ||
                     os::is_same_file(target.file, os::kStandardOutput) ||
                     os::is_same_file(target.file, os::kStandardError);
  if (!target.is_stream) {
    target.file = os::follow_links(target.file, error);
    if (error == std::errc::no_such_file_or_directory) refuse(path, "its folder does not exist");
    refuse_on(error, path);
  }

  for (const fs::path& input : inputs_) {
    if (os::is_same_file(input, target.file)) {
      refuse(path, fmt::format("it would overwrite the input {}", printable(os::name_of(input))));
    }
  }
  for (const Target& other : targets_) {
    if (os::is_same_file(other.file, target.file) &&
        !os::is_same_file(target.file, os::kNullDevice)) {
      refuse(path, "two outputs would go to the same place");
    }
  }
  if (path != "-" && kind != os::Kind::Absent) refuse_on(os::check_writable(target.file), path);
  if (!target.is_stream) refuse_on(os::check_writable(target.file.parent_path()), path);
  targets_.push_back(std::move(target));
}

void Outputs::write(const std::string& path, std::string content) {
  const auto target = std::ranges::find_if(
      targets_, [&](const Target& one) { return one.name == path && !one.is_written; });
  if (target == targets_.end()) refuse(path, "it was not planned as an output");
  target->is_written = true;
  if (path.ends_with(".gz")) content = packed(path, std::move(content));
  if (target->is_stream) {
    target->content = std::move(content);
    return;
  }
  const fs::path staged =
      target->file.parent_path() / fmt::format(".truemap-{:08x}.part", std::random_device()());
  refuse_on(os::create(staged, content, target->file), path);
  target->staged = staged;
}

void Outputs::commit() {
  // Streams go first: they can still fail, and a rename hardly can.
  for (const Target& target : targets_) {
    if (!target.is_stream || !target.is_written) continue;
    if (os::is_same_file(target.file, os::kStandardOutput)) {
      // Ids and labels must not drive a terminal.
      write_standard_output(os::is_terminal(os::Stream::Output) ? printable(target.content, "\n\t")
                                                                : target.content);
    } else {
      refuse_on(os::append(target.file, target.content), target.name);
    }
  }
  for (Target& target : targets_) {
    if (target.staged.empty()) continue;
    refuse_on(os::rename(target.staged, target.file), target.name);
    target.staged.clear();
  }
  targets_.clear();
}

void write_standard_output(std::string_view text) {
  // What the program has printed comes first. A library in R may not name the stream itself.
  std::fflush(nullptr);
  refuse_on(os::write(os::Stream::Output, text), "-");
}

}  // namespace truemap::io
