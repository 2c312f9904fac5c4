// Paints the pictures that frame/sharing has laid out, and shows each as a PNG.

// Only Chinese fonts are named, so that a device set to Japanese gives no Japanese forms.
const CHINESE = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Rare Han"';
const SONG = '"Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", STZhongsong';
const FACES = {
  plain: (size) => `${size}px ${CHINESE}, sans-serif`,
  bold: (size) => `bold ${size}px ${CHINESE}, sans-serif`,
  serif: (size) => `bold ${size}px ${SONG}, ${CHINESE}, serif`,
};
// From the middle of a Chinese character down to its baseline.
const BASELINE = 0.37;
const RARE = /[\u3400-\u4dbf\ue000-\uf8ff\u{20000}-\u{3ffff}]/gu;
// Unassigned, so they show what a missing character looks like, outside our font's range and in it.
const NO_CHARACTERS = ["\u0378", "\u{3fffd}"];

const root = document.querySelector(".sharing");
const canvas = document.createElement("canvas");
// A canvas takes its language from the page, and only while it is in it.
canvas.lang = "zh-Hans-CN";
canvas.className = "unseen";
root.append(canvas);
const pen = canvas.getContext("2d");
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function load(source) {
  const image = new Image();
  await new Promise((loaded, failed) => Object.assign(image, { onload: loaded, onerror: failed, src: source }));
  if (source.startsWith("data:image/svg")) {
    // Safari begins to load a font inside an SVG only when that is first drawn, and tells nobody.
    pen.drawImage(image, 0, 0);
    await pause(250);
  }
  return image;
}

function paintPath({ path, fill, stroke, line }) {
  const outline = new Path2D(path);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: line });
  if (fill) pen.fill(outline);
  if (stroke) pen.stroke(outline);
}

function paintText({ text, x, y, room, size, colour, face, align }) {
  Object.assign(pen, { font: FACES[face](size), fillStyle: colour, textAlign: align });
  // The server only estimates the width of letters. What is wider is squeezed into its room.
  pen.fillText(text, x, y + size * BASELINE, room);
}

function paintImage({ x, y, width, height }, image) {
  const scale = Math.max(width / image.width, height / image.height);
  const [across, down] = [image.width * scale, image.height * scale];
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, x + (width - across) / 2, y + (height - down) / 2, across, down);
  pen.restore();
}

function looksOf(character) {
  canvas.width = canvas.height = 32;
  paintText({ text: character, x: 0, y: 16, room: 32, size: 28, colour: "#000", face: "plain", align: "left" });
  return canvas.toDataURL();
}

const lacking = new Set();

function warnOfBoxes(text) {
  for (const character of new Set(text.match(RARE))) {
    if (NO_CHARACTERS.map(looksOf).includes(looksOf(character))) lacking.add(character);
  }
  const warning = root.querySelector("[data-lacking]");
  warning.querySelector("b").textContent = [...lacking].join(" ");
  warning.hidden = !lacking.size;
}

async function show(figure) {
  const { name, width, height } = figure.dataset;
  const shapes = JSON.parse(figure.querySelector("script").textContent);
  const text = shapes.map((shape) => shape.text || "").join("");
  const images = await Promise.all(shapes.map((shape) => shape.image && load(shape.image)));
  await document.fonts.load('16px "Rare Han"', text);
  warnOfBoxes(text);
  Object.assign(canvas, { width, height });
  shapes.forEach((shape, at) => {
    if (shape.path) paintPath(shape);
    else if (shape.image) paintImage(shape, images[at]);
    else paintText(shape);
  });
  // WeChat saves a data: address, but not a canvas or a blob: address.
  const src = canvas.toDataURL("image/png");
  figure.querySelector(".empty").replaceWith(Object.assign(new Image(width, height), { alt: name, src }));
  // WeChat downloads nothing, so there the button would only mislead.
  const hidden = /MicroMessenger/.test(navigator.userAgent);
  Object.assign(figure.querySelector("a"), { href: src, download: `${name}.png`, hidden });
}

async function showAll() {
  // The rare characters' font is declared in a stylesheet.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  try {
    for (const figure of root.querySelectorAll("figure")) {
      await show(figure);
      await pause(0);
    }
  } catch {
    root.querySelector("[data-failed]").hidden = false;
    for (const waiting of root.querySelectorAll(".empty")) waiting.hidden = true;
  }
  canvas.remove();
}

showAll();
