#pragma once

#include <vector>

#include <QLabel>

#include <thud/qt.hpp>

namespace bindings_page {
extern QWidget *desk, *shelf;
extern std::vector<QLabel*> boxes;
}  // namespace bindings_page
