#pragma once

// Everything that the suites share, in the namespace `thud::test`.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thud/thud.hpp>

#include "support/every_backend.hpp"
#include "support/matchers.hpp"
#include "support/scenes.hpp"
#include "support/tolerances.hpp"
