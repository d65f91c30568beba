// Thud's headers after <windows.h>, whose macros take several ordinary words. It is compiled by
// itself, with no other test.

#include "standard_headers.hpp"

// NOLINTBEGIN: these are Windows' names
#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define interface @
#define IN @
#define OUT @
#define ERROR @
#define DELETE @
// NOLINTEND

#include <thud/compare.hpp>
#include <thud/geometry/collide.hpp>
#include <thud/thud.hpp>
