// What the Windows files share. No other folder includes this.

#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

namespace truemap::os {

/// Each puts U+FFFD in place of what is not valid, or gives nothing if `flags` forbids that.
std::optional<std::wstring> widened(std::string_view bytes, UINT code_page = CP_UTF8,
                                    DWORD flags = 0);
std::optional<std::string> narrowed(std::wstring_view text, DWORD flags = 0);

}  // namespace truemap::os
