// Items of a QGraphicsScene that tumble and can be dragged. F1 shows their bodies.

#include <QApplication>
#include <QGraphicsItem>
#include <QGraphicsView>
#include <QShortcut>
#include <QTimer>

#include <thud/qt.hpp>

#include "harness.hpp"

namespace {

void play(bool report) {
    QGraphicsScene scene{0, 0, 800, 560};
    scene.setBackgroundBrush(QColor{0xb9cfdf});
    const auto picture = [&](const std::string& name, QPointF corner) {
        auto* item = scene.addPixmap(QPixmap{QString::fromStdString(sample::art(name))});
        item->setTransformationMode(Qt::SmoothTransformation);
        item->setPos(corner);
        return item;
    };
    QGraphicsItem* divider = scene.addRect(500, 300, 8, 260, Qt::NoPen, QColor{0x4a5568});
    QGraphicsItem* crate = picture("crate", {60, 400});
    QGraphicsItem* big = picture("steel_crate", {600, 300});
    big->setScale(2);
    QGraphicsItem* plank = picture("long_crate", {230, 40});
    plank->setRotation(15);
    QGraphicsItem* ball = scene.addEllipse(730, 100, 48, 48, Qt::NoPen, QColor{0xd9534f});

    thud::qt::SceneStage stage{scene, thud::make_world(thud::load_config(sample::config_file))};
    stage.add(*divider, {.motion = thud::Motion::fixed});
    for (QGraphicsItem* item : {crate, big, plank}) stage.add(*item);
    stage.add(*ball, thud::Fit::inscribed_circle, {.restitution = 0.4F, .angular_damping = 2});

    QGraphicsView view{&scene};
    view.setRenderHint(QPainter::Antialiasing);
    view.setFrameShape(QFrame::NoFrame);
    view.setFixedSize(800, 560);
    QShortcut quit{Qt::Key_Escape, &view, [&] { view.close(); }};
    QShortcut bodies{Qt::Key_F1, &view, [&] { stage.set_debug_drawing(!stage.debug_drawing()); }};

    QTimer title_timer;
    title_timer.callOnTimeout(
        [&] { view.setWindowTitle(QString::fromStdString(sample::title_of(stage.world()))); });
    title_timer.start(100);
    view.show();
    QApplication::exec();

    if (!report) return;
    for (const QGraphicsItem* item : {crate, big, plank, ball}) {
        const QRectF box = item->sceneBoundingRect();
        sample::report(box.x(), box.y(), box.width(), box.height(), item->rotation());
    }
}

}  // namespace

int main(int argc, char** argv) {
    QApplication application{argc, argv};
    return sample::run(play, argc, argv);
}
