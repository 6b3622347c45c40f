#pragma once

#include "io/byte_stream.hpp"

namespace truemap::io {

/// Throws an `InputError` that names the format and a way out, if the first bytes are those of a
/// format that truemap does not read.
void refuse_unread_formats(ByteStream& bytes);

}  // namespace truemap::io
