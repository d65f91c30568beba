// An ordinary Qt window of image labels and menus. The lines marked "Thud" are all that it takes to
// make the labels solid, draggable and stackable.

#include <QApplication>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QTimer>

#include <thud/qt.hpp>  // Thud

#include "harness.hpp"

namespace {

QLabel* show_picture(QWidget* desk, const std::string& name, QPoint corner) {
    auto* label = new QLabel{desk};
    label->setPixmap(QPixmap{QString::fromStdString(sample::art(name))});
    label->move(corner);
    label->show();
    return label;
}

void play(bool report) {
    QMainWindow window;
    auto* desk = new QWidget;
    desk->setObjectName("desk");
    window.setStyleSheet("#desk { background: #b9cfdf } #divider { background: #4a5568 }");
    window.setCentralWidget(desk);
    window.resize(800, 560);

    auto* divider = new QWidget{desk};
    divider->setObjectName("divider");
    divider->setGeometry(500, 300, 8, 2000);
    QList<QLabel*> boxes{show_picture(desk, "crate", {60, 300}),
                         show_picture(desk, "crate", {620, 200}),
                         show_picture(desk, "long_crate", {596, 100})};

    thud::World world = thud::make_world(thud::load_config(sample::config_file));  // Thud
    thud::qt::WidgetStage stage{*desk, std::move(world)};                          // Thud
    stage.add(*divider, {.motion = thud::Motion::fixed});                          // Thud
    for (QLabel* box : boxes) stage.add(*box);                                     // Thud

    QMenu* menu = window.menuBar()->addMenu("&Boxes");
    menu->addAction("&New", Qt::Key_N, &window, [&] {
        boxes.push_back(show_picture(desk, "steel_crate", {240, 20}));
        stage.add(*boxes.back());  // Thud
    });
    menu->addAction("&Remove the oldest", Qt::Key_Delete, &window, [&] {
        if (!boxes.isEmpty()) delete boxes.takeFirst();
    });
    menu->addAction("&Quit", Qt::Key_Escape, &window, &QWidget::close);
    window.menuBar()->addMenu("&View")->addAction("&Bodies", Qt::Key_F1, &window, [&] {
        stage.set_debug_drawing(!stage.debug_drawing());  // Thud
    });

    QTimer title_timer;
    title_timer.callOnTimeout(
        [&] { window.setWindowTitle(QString::fromStdString(sample::title_of(stage.world()))); });
    title_timer.start(100);
    window.show();
    QApplication::exec();

    if (!report) return;
    sample::report(0, 0, desk->width(), desk->height());
    for (const QLabel* box : boxes) sample::report(box->x(), box->y(), box->width(), box->height());
}

}  // namespace

int main(int argc, char** argv) {
    QApplication application{argc, argv};
    return sample::run(play, argc, argv);
}
