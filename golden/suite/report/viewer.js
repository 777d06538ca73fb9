// Panes that show one view, and share a zoom, a pan and a cursor.
/* global paintImage */
/* exported Viewer */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {"side" | "flip" | "wipe" | "heat"} Mode */
/** @typedef {Role | "heat" | "wipe"} Content */

class Viewer {
  /** @type {View | null} */ view = null;
  /** @type {Mode} */ mode = "side";
  /** @type {Partial<Record<Content, string>>} */ labels = {};
  /** @type {Point | null} */ cursor = null;
  /** @type {Point | null} */ pinned = null;
  /** @type {Point} the image's point at the middle of each pane */ center = { x: 0, y: 0 };
  /** @type {number | null} CSS pixels per image pixel; null fits the pane */ zoom = null;
  /** @type {{canvas: HTMLCanvasElement, content: Content}[]} */ panes = [];
  /** @type {Map<Role, HTMLCanvasElement>} */ painted = new Map();
  stops = 0;
  wipe = 0.5;
  flipped = false;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onPixel called when `pixel` may have changed
   */
  constructor(element, onPixel) {
    this.element = element;
    this.onPixel = onPixel;
    new ResizeObserver(() => this.layOut()).observe(element);
  }

  get pixel() {
    return this.cursor ?? this.pinned;
  }

  get size() {
    return this.view?.description ?? { width: 1, height: 1 };
  }

  get scale() {
    const canvas = this.panes[0].canvas;
    return this.zoom ?? Math.min(canvas.clientWidth / this.size.width, canvas.clientHeight / this.size.height);
  }

  /** @param {View | null} view */
  show(view) {
    const before = this.size;
    this.view = view;
    this.painted.clear();
    if (before.width !== this.size.width || before.height !== this.size.height) {
      this.cursor = this.pinned = null;
      this.fit();
    }
    this.layOut();
    this.onPixel();
  }

  fit() {
    this.zoom = null;
    this.center = { x: this.size.width / 2, y: this.size.height / 2 };
    this.draw();
  }

  /** @param {Point} pixel */
  inspect(pixel) {
    this.cursor = null;
    this.pinned = pixel;
    this.center = { x: pixel.x + 0.5, y: pixel.y + 0.5 };
    this.zoom = Math.max(this.scale, 12);
    this.draw();
    this.onPixel();
  }

  /** @param {number} stops */
  expose(stops) {
    this.stops = stops;
    this.painted.clear();
    this.draw();
  }

  /** @returns {Content[]} */
  contents() {
    if (!this.view) return [];
    const { images, heat } = this.view;
    if (images.reference && images.test) {
      if (this.mode === "flip") return [this.flipped ? "reference" : "test"];
      if (this.mode === "wipe") return ["wipe"];
      if (this.mode === "heat" && heat) return ["heat"];
    }
    /** @type {(Role | "heat")[]} */
    const all = ["reference", "test", "heat", "prediction"];
    return all.filter((content) => (content === "heat" ? heat : images[content]));
  }

  layOut() {
    const contents = this.contents();
    // As many columns as make the images largest.
    /** @param {number} columns */
    const scaleWith = (columns) =>
      Math.min(
        this.element.clientWidth / columns / this.size.width,
        this.element.clientHeight / Math.ceil(contents.length / columns) / this.size.height,
      );
    const columns = contents.map((_, i) => i + 1).sort((a, b) => scaleWith(b) - scaleWith(a))[0] ?? 1;
    this.element.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    this.element.replaceChildren();
    this.panes = contents.map((content) => ({ canvas: this.addPane(content), content }));
    this.draw();
  }

  /** @param {Content} content */
  addPane(content) {
    const figure = this.element.appendChild(document.createElement("figure"));
    const canvas = figure.appendChild(document.createElement("canvas"));
    figure.appendChild(document.createElement("figcaption")).textContent = this.labels[content] ?? content;
    canvas.dataset.content = content;
    let travelled = 0;
    canvas.onpointerdown = (event) => {
      travelled = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (event.buttons) travelled += this.drag(canvas, event);
      this.point(this.pixelUnder(canvas, event));
    };
    canvas.onclick = (event) => {
      if (travelled < 4) this.pinned = this.pixelUnder(canvas, event);
      this.point(this.pixelUnder(canvas, event));
    };
    canvas.onpointerleave = () => this.point(null);
    canvas.onwheel = (event) => this.zoomAt(canvas, event);
    return canvas;
  }

  /** @param {Point | null} pixel */
  point(pixel) {
    this.cursor = pixel;
    this.draw();
    this.onPixel();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {PointerEvent} event
   */
  drag(canvas, event) {
    if (canvas.dataset.content === "wipe" && Math.abs(event.offsetX - this.wipe * canvas.clientWidth) < 24 + Math.abs(event.movementX)) {
      this.wipe = Math.max(0, Math.min(1, event.offsetX / canvas.clientWidth));
    } else {
      this.center = { x: this.center.x - event.movementX / this.scale, y: this.center.y - event.movementY / this.scale };
    }
    return Math.hypot(event.movementX, event.movementY);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WheelEvent} event
   */
  zoomAt(canvas, event) {
    event.preventDefault();
    const before = this.placeUnder(canvas, event);
    this.zoom = Math.max(1 / 64, Math.min(256, this.scale * 1.25 ** -Math.sign(event.deltaY)));
    const after = this.placeUnder(canvas, event);
    this.center = { x: this.center.x + before.x - after.x, y: this.center.y + before.y - after.y };
    this.draw();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} event
   */
  placeUnder(canvas, event) {
    return {
      x: this.center.x + (event.offsetX - canvas.clientWidth / 2) / this.scale,
      y: this.center.y + (event.offsetY - canvas.clientHeight / 2) / this.scale,
    };
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} event
   */
  pixelUnder(canvas, event) {
    const { x, y } = this.placeUnder(canvas, event);
    const inside = x >= 0 && y >= 0 && x < this.size.width && y < this.size.height;
    return inside ? { x: Math.floor(x), y: Math.floor(y) } : null;
  }

  /**
   * @param {View} view
   * @param {Role} role
   */
  imageOf(view, role) {
    const image = this.painted.get(role) ?? paintImage(view, role, this.stops);
    this.painted.set(role, image);
    return image;
  }

  draw() {
    for (const { canvas, content } of this.panes) {
      const context = canvas.getContext("2d");
      if (!context || !this.view) return;
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const scale = this.scale * devicePixelRatio;
      context.setTransform(scale, 0, 0, scale, canvas.width / 2 - this.center.x * scale, canvas.height / 2 - this.center.y * scale);
      context.imageSmoothingEnabled = scale < 1;
      context.imageSmoothingQuality = "high";
      context.lineWidth = 1.5 / this.scale;
      if (content === "heat") this.drawHeat(context, this.view);
      else if (content === "wipe") this.drawWipe(context, this.view);
      else context.drawImage(this.imageOf(this.view, content), 0, 0);
      this.mark(context, this.pinned, "#f0bd4f");
      this.mark(context, this.cursor, "#ffffff");
    }
  }

  /**
   * Over a dim grey reference, so that one sees where in the scene it is.
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   */
  drawHeat(context, view) {
    context.filter = "grayscale(1)";
    context.drawImage(this.imageOf(view, view.images.reference ? "reference" : "test"), 0, 0);
    context.filter = "none";
    context.fillStyle = "#000c";
    context.fillRect(0, 0, this.size.width, this.size.height);
    context.globalCompositeOperation = "lighten";
    if (view.heat) context.drawImage(view.heat, 0, 0);
    context.globalCompositeOperation = "source-over";
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   */
  drawWipe(context, view) {
    const edge = this.center.x + ((this.wipe - 0.5) * context.canvas.clientWidth) / this.scale;
    context.drawImage(this.imageOf(view, "test"), 0, 0);
    context.save();
    context.beginPath();
    context.rect(0, 0, edge, this.size.height);
    context.clip();
    context.drawImage(this.imageOf(view, "reference"), 0, 0);
    context.restore();
    context.strokeStyle = "#f0bd4f";
    context.strokeRect(edge, 0, 0, this.size.height);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Point | null} pixel
   * @param {string} color
   */
  mark(context, pixel, color) {
    if (!pixel) return;
    const side = Math.max(1, 7 / this.scale);
    context.strokeStyle = color;
    context.strokeRect(pixel.x + 0.5 - side / 2, pixel.y + 0.5 - side / 2, side, side);
  }
}
