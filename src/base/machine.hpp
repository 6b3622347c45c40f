#pragma once

#include <cstddef>
#include <string_view>

namespace truemap {

/// The processors that this process may run on, or as many as its cgroups give it time for.
std::size_t available_processors();

/// The bytes that this process may use: the least of the machine's memory, its cgroups' limits
/// and its own limit.
double memory_limit();

/// Throws `InputError`, before anything is taken, if `bytes` is more than `memory_limit()`.
/// `job` opens the message, as in "a map of 900 points in 80 dimensions".
void require_memory(double bytes, std::string_view job);

/// Throws the `InputError` "`method` takes at most `most` `things`, not `count`; `advice`".
void require_at_most(std::string_view method, std::size_t most, std::string_view things,
                     std::size_t count, std::string_view advice);

}  // namespace truemap
