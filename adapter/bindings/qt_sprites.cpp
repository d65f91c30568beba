// All that needs Qt's widget headers, which are slow to compile.

#include <thud/qt.hpp>

#include <memory>
#include <utility>
#include <vector>

#include <QGraphicsItem>
#include <QGraphicsScene>
#include <QGraphicsSceneMouseEvent>
#include <QGraphicsTransform>
#include <QMouseEvent>
#include <QPainter>
#include <QWidget>

namespace thud::qt {
namespace {

Vec2 from_qt(QPointF point) {
    return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

Bounds from_qt(const QRectF& rect) {
    return {from_qt(rect.topLeft()), from_qt(rect.bottomRight())};
}

Affine from_qt(const QTransform& t) {
    return {from_qt(QPointF{t.m11(), t.m12()}), from_qt(QPointF{t.m21(), t.m22()}),
            from_qt(QPointF{t.dx(), t.dy()})};
}

QPointF to_qt(Vec2 point) {
    return {point.x, point.y};
}

// Qt applies an item's own transforms after its rotation and scale, so they act as a parent does.
// The traits therefore give positions in the coordinates that go into `axes`.
struct OwnTransform {
    explicit OwnTransform(const QGraphicsItem& item) {
        QTransform whole = item.transform();
        if (const auto others = item.transformations(); !others.isEmpty()) {
            QMatrix4x4 matrix;
            for (const QGraphicsTransform* other : others) other->applyTo(&matrix);
            whole *= matrix.toTransform();
        }
        pivot_offset = whole.map(item.transformOriginPoint());
        // Scaled to nothing, it would have no inverse.
        const double nudge = std::abs(whole.determinant()) < 1e-10 ? 1e-4 : 0;
        axes = {whole.m11() + nudge, whole.m12(), whole.m21(), whole.m22() + nudge, 0, 0};
    }

    QTransform axes;
    /// From `pos`, in the parent item.
    QPointF pivot_offset;
};

// Qt destroys a sprite's variants with it, which is the only sign that a plain item gives.
using Links = std::shared_ptr<std::vector<SpriteLink>>;

QVariant with_link(const QVariant& held, SpriteLink link) {
    auto links = held.value<Links>();
    if (!links) links = std::make_shared<Links::element_type>();
    std::erase_if(*links, [](const SpriteLink& old) { return !old; });
    links->push_back(std::move(link));
    return QVariant::fromValue(links);
}

QPen pen_for(DebugPart part) {
    const Color color = color_of(part);
    QPen pen{QColor{color.red, color.green, color.blue}, 2};
    pen.setCosmetic(true);
    return pen;
}

class WidgetOverlay final : public QWidget {
public:
    WidgetOverlay(QWidget& container, const World& world) : QWidget(&container), world_(world) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(container.rect());
        show();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter{this};
        Canvas canvas{painter};
        debug_draw(world_, canvas, from_qt(QRectF{visibleRegion().boundingRect()}));
    }

    const World& world_;
};

class SceneOverlay final : public QGraphicsObject {
public:
    SceneOverlay(QGraphicsScene& scene, const World& world) : world_(world) {
        setZValue(std::numeric_limits<qreal>::max());
        setAcceptedMouseButtons(Qt::NoButton);
        scene.addItem(this);
    }

    void cover(const QRectF& rect) {
        if (rect != rect_) prepareGeometryChange();
        rect_ = rect;
        update();
    }

    [[nodiscard]] QRectF boundingRect() const override { return rect_; }
    /// Keeps it from being found under the mouse.
    [[nodiscard]] QPainterPath shape() const override { return {}; }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
               QWidget* /*widget*/) override {
        const QRectF view = painter->combinedTransform().inverted().mapRect(painter->viewport());
        Canvas canvas{*painter};
        debug_draw(world_, canvas, from_qt(view));
    }

private:
    const World& world_;
    QRectF rect_;
};

}  // namespace

Vec2 WidgetTraits::position(const QWidget& widget) {
    return from_qt(widget.pos());
}
void WidgetTraits::set_position(QWidget& widget, Vec2 to) {
    widget.move(to_qt(to).toPoint());
}
Vec2 WidgetTraits::size(const QWidget& widget) {
    return from_qt(QPoint{widget.width(), widget.height()});
}

Vec2 ItemTraits::position(const QGraphicsItem& item) {
    const OwnTransform own{item};
    return from_qt(own.axes.inverted().map(item.pos() + own.pivot_offset));
}
void ItemTraits::set_position(QGraphicsItem& item, Vec2 to) {
    const OwnTransform own{item};
    item.setPos(own.axes.map(to_qt(to)) - own.pivot_offset);
}
Vec2 ItemTraits::size(const QGraphicsItem& item) {
    // Never zero, so that the pivot can be given as a fraction of it.
    return max_each(from_qt(item.boundingRect()).size(), {limits::min_size, limits::min_size});
}
Vec2 ItemTraits::anchor(const QGraphicsItem& item) {
    const Vec2 pivot = from_qt(item.transformOriginPoint() - item.boundingRect().topLeft());
    const Vec2 whole = size(item);
    return {pivot.x / whole.x, pivot.y / whole.y};
}
Angle ItemTraits::angle(const QGraphicsItem& item) {
    return degrees(item.rotation());
}
void ItemTraits::set_angle(QGraphicsItem& item, Angle to) {
    item.setRotation(to.degrees());
}
Vec2 ItemTraits::scale(const QGraphicsItem& item) {
    return from_qt(QPointF{item.scale(), item.scale()});
}
Affine ItemTraits::parent(const QGraphicsItem& item) {
    const QTransform axes = OwnTransform{item}.axes;
    const QGraphicsItem* above = item.parentItem();
    return from_qt(above != nullptr ? axes * above->sceneTransform() : axes);
}

BodyId tie(QWidget& widget, SpriteLink link) {
    constexpr const char* name = "thud_links";
    const BodyId body = link.body();
    widget.setProperty(name, with_link(widget.property(name), std::move(link)));
    return body;
}

BodyId tie(QGraphicsItem& item, SpriteLink link) {
    const BodyId body = link.body();
    item.setData(link_data_key, with_link(item.data(link_data_key), std::move(link)));
    return body;
}

Canvas::Canvas(QPainter& painter) : painter_(painter) {
    painter_.save();
    painter_.setBrush(Qt::NoBrush);
}
Canvas::~Canvas() {
    painter_.restore();
}
void Canvas::line(Vec2 from, Vec2 to, DebugPart part) {
    painter_.setPen(pen_for(part));
    painter_.drawLine(to_qt(from), to_qt(to));
}
void Canvas::circle(Vec2 center, float radius, DebugPart part) {
    painter_.setPen(pen_for(part));
    painter_.drawEllipse(to_qt(center), radius, radius);
}

WidgetStage::WidgetStage(QWidget& container, World world, const StageOptions& options)
    : Stage(std::move(world), options), container_(&container), sync_(this->world()) {}

BodyId WidgetStage::add(QWidget& widget, BodyDef def) {
    return add(widget, Fit::rectangle, std::move(def));
}

BodyId WidgetStage::add(QWidget& widget, Fit fit, BodyDef def) {
    if (!container_ || widget.parentWidget() != container_) {
        throw Error("the widget's parent must be the container that the stage was made with");
    }
    // Qt would do this when it first shows the widget, and a label would change size then.
    if (!widget.testAttribute(Qt::WA_Resized)) widget.adjustSize();
    const BodyId body = tie(widget, sync_.link(widget, fit, std::move(def)));
    widget.installEventFilter(this);
    if (make_room({&body, 1})) sync_.show(widget);
    return body;
}

std::optional<Bounds> WidgetStage::area() {
    if (!container_ || !container_->isVisible()) return std::nullopt;
    return from_qt(QRectF{container_->rect()});
}

bool WidgetStage::hidden(BodyId body) const {
    const QWidget* widget = sync_.sprite(body);
    return widget != nullptr && (widget->isHidden() || widget->parentWidget() != container_);
}

QObject* WidgetStage::make_overlay() {
    return container_ ? new WidgetOverlay{*container_, world()} : nullptr;
}

void WidgetStage::refresh_overlay(QObject& overlay) {
    auto& widget = static_cast<WidgetOverlay&>(overlay);
    widget.setGeometry(widget.parentWidget()->rect());
    widget.raise();
    widget.update();
}

// Presses and releases go on to the widget, so that it can still be clicked. Moves during a drag do
// not, so that drag code of its own cannot pull it through anything.
bool WidgetStage::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate || type == QEvent::ContextMenu) let_go();
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (mouse == nullptr || !container_) return false;

    const Vec2 pointer = from_qt(container_->mapFromGlobal(mouse->globalPosition()));
    if (type == QEvent::MouseMove) {
        return move_pointer(pointer, mouse->buttons().testFlag(Qt::LeftButton));
    }
    if (mouse->button() != Qt::LeftButton) return false;
    if (type == QEvent::MouseButtonRelease) {
        let_go();
    } else {
        press(sync_.body(*static_cast<QWidget*>(watched)), pointer);
    }
    return false;
}

SceneStage::SceneStage(QGraphicsScene& scene, World world, const StageOptions& options)
    : Stage(std::move(world), options),
      scene_(&scene),
      sync_(this->world()),
      must_pin_rect_(options.walls) {
    scene.installEventFilter(this);
}

BodyId SceneStage::add(QGraphicsItem& item, BodyDef def) {
    return add(item, Fit::rectangle, std::move(def));
}

BodyId SceneStage::add(QGraphicsItem& item, Fit fit, BodyDef def) {
    if (!scene_ || item.scene() != scene_) {
        throw Error("the item must be in the scene that the stage was made with");
    }
    const BodyId body = tie(item, sync_.link(item, fit, std::move(def)));
    if (make_room({&body, 1})) sync_.show(item);
    return body;
}

std::optional<Bounds> SceneStage::area() {
    if (!scene_) return std::nullopt;
    const QRectF rect = scene_->sceneRect();
    if (must_pin_rect_) {
        if (rect.isEmpty()) return std::nullopt;
        // Left to itself it grows to hold every item, and the walls would give way.
        scene_->setSceneRect(rect);
        must_pin_rect_ = false;
    }
    return from_qt(rect);
}

bool SceneStage::hidden(BodyId body) const {
    const QGraphicsItem* item = sync_.sprite(body);
    return item != nullptr && (!item->isVisible() || item->scene() != scene_);
}

QObject* SceneStage::make_overlay() {
    return scene_ ? new SceneOverlay{*scene_, world()} : nullptr;
}

void SceneStage::refresh_overlay(QObject& overlay) {
    static_cast<SceneOverlay&>(overlay).cover(scene_->sceneRect());
}

bool SceneStage::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate || type == QEvent::GraphicsSceneContextMenu) let_go();
    const auto* mouse = dynamic_cast<const QGraphicsSceneMouseEvent*>(event);
    if (mouse == nullptr) return false;

    const Vec2 pointer = from_qt(mouse->scenePos());
    if (type == QEvent::GraphicsSceneMouseMove) {
        return move_pointer(pointer, mouse->buttons().testFlag(Qt::LeftButton));
    }
    if (mouse->button() != Qt::LeftButton) return false;
    let_go();
    if (type == QEvent::GraphicsSceneMouseRelease) return false;
    for (const QGraphicsItem* item : scene_->items(mouse->scenePos())) {
        while (item != nullptr && !sync_.contains(*item)) item = item->parentItem();
        if (item != nullptr && !dragged()) press(sync_.body(*item), pointer);
    }
    return false;
}

}  // namespace thud::qt
