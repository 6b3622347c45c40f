# What every target of ours is compiled with.
function(truemap_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    # A fused multiply-add that the compiler picks by itself would break ties between distances.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
  endif()
endfunction()
