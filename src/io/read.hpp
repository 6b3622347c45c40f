#pragma once

#include <string>

#include "base/run.hpp"
#include "io/byte_stream.hpp"
#include "io/source.hpp"
#include "io/table.hpp"
#include "truemap/error.hpp"

namespace truemap::io {

/// What reading any of a run's files needs.
struct Reading {
  const InputOptions& options;
  const Readers& readers;
  Run& run;
};

bool wants_distances(Purpose purpose, const InputOptions& options);

/// Reads delimited text, .npy or Matrix Market, told apart by their first bytes.
Table read_bytes(ByteStream& bytes, Purpose purpose, const InputOptions& options);

/// Reads a file of any format. With `--distances`, the data comes back square.
Table read_source(const Source& source, Purpose purpose, const Reading& reading);

/// Runs `work`, and opens the message of its `InputError` with the file's name.
template <class Work>
auto about(const Source& source, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(source.name + ": " + error.what());
  }
}

}  // namespace truemap::io
