#pragma once

#include <cstddef>
#include <string_view>

namespace truemap {

/// The processors that this process may run on.
std::size_t available_processors();

/// The bytes that this process may use: the least of the machine's memory, its container's limit
/// and its own limit.
double memory_limit();

/// Throws `InputError`, before anything is taken, if `bytes` is more than `memory_limit()`.
/// `job` opens the message, as in "a map of 900 points in 80 dimensions".
void require_memory(double bytes, std::string_view job);

}  // namespace truemap
