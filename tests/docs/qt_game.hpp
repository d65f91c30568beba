#pragma once

#include <string>
#include <vector>

#include <QApplication>
#include <QLabel>

#include <thud/qt.hpp>

namespace bindings_page {
inline QWidget *desk, *shelf;
inline std::vector<QLabel*> boxes;

#define THUD_MANUAL_HAS_QT
inline void open_desk() {
    static int count = 1;
    static std::string name = "manual";
    static char* arguments = name.data();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    new QApplication(count, &arguments);
    desk = new QWidget;
    shelf = new QWidget(desk);
    boxes = {new QLabel(desk)};
}
}  // namespace bindings_page
