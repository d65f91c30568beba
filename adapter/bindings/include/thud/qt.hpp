#pragma once

// The Qt 6 binding. Link thud::qt. It needs no moc.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <array>
#include <concepts>
#include <string>
#include <unordered_set>

#include <QElapsedTimer>
#include <QObject>
#include <QPointer>

#include <thud/thud.hpp>

class QGraphicsItem;
class QGraphicsScene;
class QPainter;
class QWidget;

namespace thud::qt {

/// In the parent widget's coordinates. A widget cannot turn, so its body stays upright.
struct WidgetTraits {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const QWidget& widget);
    static void set_position(QWidget& widget, Vec2 to);
    static Vec2 size(const QWidget& widget);
    static Vec2 anchor(const QWidget& /*widget*/) { return {0, 0}; }
};

/// In the scene's coordinates, through the item's transforms and its parents', without perspective.
/// The picture is the item's `boundingRect`.
struct ItemTraits {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const QGraphicsItem& item);
    static void set_position(QGraphicsItem& item, Vec2 to);
    static Vec2 size(const QGraphicsItem& item);
    static Vec2 anchor(const QGraphicsItem& item);
    static Angle angle(const QGraphicsItem& item);
    static void set_angle(QGraphicsItem& item, Angle to);
    static Vec2 scale(const QGraphicsItem& item);
    static Affine parent(const QGraphicsItem& item);
};

/// The key of `QGraphicsItem::data` under which `tie` keeps an item's links.
inline constexpr int link_data_key = 0x74687564;

/// Hands a link to its sprite, so that deleting the sprite destroys its body. Returns the body.
BodyId tie(QWidget& widget, SpriteLink link);
BodyId tie(QGraphicsItem& item, SpriteLink link);

/// Draws with a painter, which must outlive it, and leaves the pen and brush as they were.
class Canvas final : public DebugCanvas {
public:
    explicit Canvas(QPainter& painter);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() override;

    void line(Vec2 from, Vec2 to, DebugPart part) override;
    void circle(Vec2 center, float radius, DebugPart part) override;

private:
    QPainter& painter_;
};

/// What a stage does besides running its world.
struct StageOptions {
    /// Whether the edges stop bodies. They follow a resize.
    bool walls = true;
    /// Whether the left mouse button drags dynamic bodies.
    bool dragging = true;
    DragMode drag_mode = DragMode::push;
};

/// Runs a world from Qt's event loop, with walls and mouse dragging. A sprite that is hidden has
/// its body disabled, and one that is deleted has it destroyed. The stage and what it shows may go
/// in either order. An exception in a frame is logged with `qWarning`, since Qt cannot pass it on.
class Stage : public QObject {
public:
    ~Stage() override;

    /// The stage owns it.
    [[nodiscard]] World& world() { return world_; }
    /// Left, top, right and bottom. Null until the first frame, and with `walls` off.
    [[nodiscard]] std::span<const BodyId, 4> walls() const { return walls_; }
    /// Null unless the mouse is dragging something.
    [[nodiscard]] BodyId dragged() const;

    /// Runs one frame. The stage's timer calls this.
    void advance(double frame_seconds);

    /// Whether the bodies, contacts and joints are drawn over the sprites; off at first.
    void set_debug_drawing(bool on);
    [[nodiscard]] bool debug_drawing() const { return !overlay_.isNull(); }

protected:
    Stage(World world, const StageOptions& options);

    /// These take the left button's doings. `move_pointer` returns whether it moved a body.
    void press(BodyId body, Vec2 pointer);
    bool move_pointer(Vec2 pointer, bool button_down);
    void let_go();
    /// Moves those of the bodies that are dynamic and solid out of everything else, and keeps them
    /// within the walls. Returns whether any moved.
    bool make_room(std::span<const BodyId> bodies);

private:
    /// What the walls enclose. Nothing moves while there is none.
    [[nodiscard]] virtual std::optional<Bounds> area() = 0;
    /// False for a body that has no sprite here.
    [[nodiscard]] virtual bool hidden(BodyId body) const = 0;
    /// Null if there is nowhere to put it.
    [[nodiscard]] virtual QObject* make_overlay() = 0;
    virtual void refresh_overlay(QObject& overlay) = 0;

    void timerEvent(QTimerEvent* event) override;
    void place_walls(const Bounds& inside);
    void follow_visibility();

    World world_;
    StageOptions options_;
    std::array<BodyId, 4> walls_{};
    Bounds walled_ = Bounds::empty();
    BodyId dragged_{};
    /// Those that were disabled for being hidden.
    std::unordered_set<BodyId> hidden_;
    QPointer<QObject> overlay_;
    QElapsedTimer frame_clock_;
    std::string last_failure_;
};

/// Makes children of one widget solid. The world is in that widget's coordinates, and runs while
/// it is visible.
class WidgetStage final : public Stage {
public:
    explicit WidgetStage(QWidget& container, World world = make_world(),
                         const StageOptions& options = {});

    /// As `SpriteSync::add`, but a dynamic one that overlaps something goes to the nearest free
    /// place. Also throws `Error` unless the container is the widget's parent.
    BodyId add(QWidget& widget, BodyDef def = {});
    BodyId add(QWidget& widget, Fit fit, BodyDef def = {});
    [[nodiscard]] SpriteSync<QWidget, WidgetTraits>& sync() { return sync_; }

private:
    [[nodiscard]] std::optional<Bounds> area() override;
    [[nodiscard]] bool hidden(BodyId body) const override;
    [[nodiscard]] QObject* make_overlay() override;
    void refresh_overlay(QObject& overlay) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    QPointer<QWidget> container_;
    SpriteSync<QWidget, WidgetTraits> sync_;
};

/// Makes items of a scene solid. The walls stand at its `sceneRect`, which then no longer grows by
/// itself.
class SceneStage final : public Stage {
public:
    explicit SceneStage(QGraphicsScene& scene, World world = make_world(),
                        const StageOptions& options = {});

    /// As `SpriteSync::add`, but a dynamic one that overlaps something goes to the nearest free
    /// place. Also throws `Error` unless the item is in the scene.
    BodyId add(QGraphicsItem& item, BodyDef def = {});
    BodyId add(QGraphicsItem& item, Fit fit, BodyDef def = {});
    [[nodiscard]] SpriteSync<QGraphicsItem, ItemTraits>& sync() { return sync_; }

private:
    [[nodiscard]] std::optional<Bounds> area() override;
    [[nodiscard]] bool hidden(BodyId body) const override;
    [[nodiscard]] QObject* make_overlay() override;
    void refresh_overlay(QObject& overlay) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    QPointer<QGraphicsScene> scene_;
    SpriteSync<QGraphicsItem, ItemTraits> sync_;
    bool must_pin_rect_;
};

}  // namespace thud::qt

template <std::derived_from<QWidget> AnyWidget>
struct thud::SpriteTraits<AnyWidget> : thud::qt::WidgetTraits {};

template <std::derived_from<QGraphicsItem> AnyItem>
struct thud::SpriteTraits<AnyItem> : thud::qt::ItemTraits {};

#endif
