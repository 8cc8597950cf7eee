# Gives one of our targets C11, plain IEEE arithmetic and, in our own builds, strict warnings.
function(segcast_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  if(SEGCAST_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
      $<$<COMPILE_LANGUAGE:C>:-Wvla -Wstrict-prototypes -Wmissing-prototypes>)
  endif()
endfunction()
