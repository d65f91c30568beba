#include <array>
#include <memory>

#include <QApplication>
#include <QGraphicsItem>
#include <QGraphicsScene>
#include <QPainter>
#include <QWidget>

#include <thud/qt.hpp>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

class QtBinding : public BackendTest {
protected:
    static void run(qt::Stage& stage, int seconds) {
        for (int frame = 0; frame < 60 * seconds; ++frame) stage.advance(1.0 / 60);
    }

    static QWidget* box_in(QWidget& desk, QPoint corner) {
        auto* box = new QWidget{&desk};
        box->setGeometry({corner, QSize{40, 30}});
        box->show();
        return box;
    }

private:
    std::array<std::string, 3> words_{"test", "-platform", "offscreen"};
    std::array<char*, 4> argv_{words_[0].data(), words_[1].data(), words_[2].data()};
    int argc_ = 3;
    QApplication application_{argc_, argv_.data()};
};

INSTANTIATE_TEST_SUITE_P(On, QtBinding, testing::ValuesIn(backend_names()),
                         [](const auto& backend) { return backend.param; });

bool any_overlap(const std::vector<QWidget*>& widgets) {
    for (std::size_t i = 0; i < widgets.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            // A pixel for rounding.
            if (widgets[i]->geometry().adjusted(1, 1, -1, -1).intersects(widgets[j]->geometry()))
                return true;
        }
    }
    return false;
}

TEST_P(QtBinding, WidgetsAddedAtOneSpotGoToFreePlaces) {
    QWidget desk;
    desk.resize(400, 200);
    desk.show();
    qt::WidgetStage stage{desk, new_world()};
    std::vector<QWidget*> boxes;
    for (int i = 0; i < 16; ++i) {
        boxes.push_back(box_in(desk, {180, 10}));
        stage.add(*boxes.back());
        ASSERT_FALSE(any_overlap({boxes.back(), boxes[i / 2]}) && i > 0) << i;
        for (int frame = 0; frame < 24; ++frame) stage.advance(1.0 / 60);
    }
    run(stage, 2);
    EXPECT_FALSE(any_overlap(boxes));
}

TEST_P(QtBinding, EveryWidgetEndsInFreeSpaceWhenTheWindowShrinks) {
    for (const QSize size : {QSize{275, 280}, QSize{280, 170}, QSize{150, 140}}) {
        QWidget desk;
        desk.resize(400, 280);
        desk.show();
        qt::WidgetStage stage{desk, new_world()};
        std::vector<QWidget*> widgets{box_in(desk, {})};
        widgets[0]->setGeometry(250, 20, 4, 1000);
        stage.add(*widgets[0], {.motion = Motion::fixed});
        for (const int x : {30, 200, 260, 305, 350}) {
            widgets.push_back(box_in(desk, {x, 240}));
            stage.add(*widgets.back());
        }
        run(stage, 1);
        desk.resize(size);
        stage.advance(1.0 / 60);
        EXPECT_FALSE(any_overlap(widgets)) << size.width();
        run(stage, 2);
        EXPECT_FALSE(any_overlap(widgets)) << size.width();
        for (const QWidget* box : std::span{widgets}.subspan(1)) {
            EXPECT_TRUE(desk.rect().adjusted(-1, -1, 1, 1).contains(box->geometry()));
        }
    }
}

TEST_P(QtBinding, WidgetsFollowResizesAndFallWhenTheirSupportIsHiddenOrDeleted) {
    QWidget desk;
    desk.resize(400, 300);
    desk.show();
    qt::WidgetStage stage{desk, new_world()};
    QWidget* below = box_in(desk, {340, 200});
    QWidget* above = box_in(desk, {340, 100});
    const BodyId support = stage.add(*below);
    stage.add(*above);
    run(stage, 2);
    EXPECT_EQ(below->pos(), QPoint(340, 270));
    EXPECT_EQ(above->pos(), QPoint(340, 240));

    below->hide();
    run(stage, 2);
    EXPECT_EQ(above->y(), 270);
    above->move(340, 100);
    below->show();
    run(stage, 2);
    EXPECT_EQ(above->y(), 240);

    delete below;
    EXPECT_FALSE(stage.world().contains(support));
    desk.resize(200, 150);
    run(stage, 2);
    EXPECT_EQ(above->pos(), QPoint(160, 120));
    desk.resize(200, 500);
    above->resize(40, 50);
    run(stage, 2);
    EXPECT_EQ(above->y(), 450);

    QWidget stranger;
    EXPECT_ERROR(stage.add(stranger), "parent", "container");
}

TEST_P(QtBinding, TheStageAndItsContainerMayGoInEitherOrder) {
    for (const bool stage_first : {false, true}) {
        auto desk = std::make_unique<QWidget>();
        desk->show();
        auto stage = std::make_unique<qt::WidgetStage>(*desk, new_world());
        stage->add(*box_in(*desk, {}));
        stage->set_debug_drawing(true);
        run(*stage, 1);
        if (stage_first) {
            stage.reset();
            EXPECT_EQ(desk->findChildren<QWidget*>().size(), 1);
        } else {
            desk.reset();
            run(*stage, 1);
            EXPECT_EQ(stage->world().body_count(), stage->walls().size());
            EXPECT_FALSE(stage->debug_drawing());
        }
    }
}

TEST_P(QtBinding, AnItemsBodyCoversWhatQtDrawsUntilItIsDeleted) {
    QGraphicsScene scene;
    QGraphicsItem* group = scene.addRect(0, 0, 1, 1);
    group->setPos(300, 200);
    group->setRotation(20);
    group->setTransform(QTransform::fromScale(2, 1));
    auto* item = new QGraphicsRectItem{-5, 8, 40, 20, group};
    item->setPos(30, -10);
    item->setTransformOriginPoint(12, 3);
    item->setScale(1.5);
    qt::SceneStage stage{scene, new_world(), {.walls = false}};
    const BodyId body = stage.add(*item, {.spin = degrees(70)});

    for (const QTransform& own : {QTransform{}, QTransform{-1, 0.3, 0, 1, 9, 4}}) {
        item->setTransform(own);
        const qreal top = item->sceneBoundingRect().top();
        run_steps(stage.world(), 30);
        const QRectF drawn = item->sceneBoundingRect();
        const Bounds bounds = stage.world().bounds(body);
        EXPECT_NEAR(bounds.min.x, drawn.left(), tolerance().query);
        EXPECT_NEAR(bounds.min.y, drawn.top(), tolerance().query);
        EXPECT_NEAR(bounds.max.x, drawn.right(), tolerance().query);
        EXPECT_NEAR(bounds.max.y, drawn.bottom(), tolerance().query);
        EXPECT_GT(drawn.top(), top + 50);
    }
    item->setTransform(QTransform::fromScale(0, 1));
    EXPECT_NO_THROW(run(stage, 1));
    delete group;
    EXPECT_EQ(stage.world().body_count(), 0U);
}

TEST_P(QtBinding, BothStagesDrawTheirBodiesOnRequest) {
    const Color color = color_of(DebugPart::asleep);
    const QColor asleep{color.red, color.green, color.blue};

    QWidget desk;
    desk.resize(200, 100);
    desk.show();
    qt::WidgetStage widgets{desk, new_world()};
    widgets.add(*box_in(desk, {50, 60}));
    QGraphicsScene scene{0, 0, 200, 100};
    qt::SceneStage items{scene, new_world()};
    items.add(*scene.addRect(50, 60, 40, 30, Qt::NoPen));

    for (const bool on : {true, false}) {
        widgets.set_debug_drawing(on);
        items.set_debug_drawing(on);
        run(widgets, 2);
        run(items, 2);
        EXPECT_EQ(desk.grab().toImage().pixelColor(70, 70) == asleep, on);

        QImage picture{200, 100, QImage::Format_RGB32};
        picture.fill(Qt::black);
        QPainter painter{&picture};
        scene.render(&painter);
        EXPECT_EQ(picture.pixelColor(70, 70) == asleep, on);
    }
}

}  // namespace
}  // namespace thud::test
