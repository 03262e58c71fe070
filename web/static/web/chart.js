// What the plot and the replay share: a chart in nautical miles that pans and zooms, and its symbols.
import { element } from "./elements.js";

const SVG = "http://www.w3.org/2000/svg";
const GRID_PX = 70;
const CROWDED_PX = 16;
const LEAST_SPAN_NM = 8;

// As on a naval display: a circle is a friend, a diamond hostile and a square unknown.
// An aircraft has the upper half, and a submarine the lower.
const OUTLINES = {
  friend: ["M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "M-8 3a8 9 0 0 1 16 0", "M-8-3a8 9 0 0 0 16 0"],
  hostile: ["M0-10L10 0L0 10L-10 0Z", "M-9 3L0-9L9 3", "M-9-3L0 9L9-3"],
  unknown: ["M-7-7H7V7H-7Z", "M-7 3V-7H7V3", "M-7-3V7H7V-3"],
};
const HALVES = { ship: 0, plane: 1, helicopter: 1, submarine: 2 };
const OTHERS = { missile: "M0-6L3 5H-3Z", torpedo: "M-2-6H2V6H-2Z", buoy: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", airfield: "M-8 0H8M-5-6L5 6", bearing: "" };

export const at = ({ east_nm, north_nm }) => L.latLng(north_nm, east_nm);
export const degrees = (angle) => String(Math.round(angle) % 360).padStart(3, "0");
export const rangeNm = (from, to) => Math.hypot(to.lng - from.lng, to.lat - from.lat);
export const bearingDeg = (from, to) => ((Math.atan2(to.lng - from.lng, to.lat - from.lat) * 180) / Math.PI + 360) % 360;

export function offset(from, bearing, range) {
  const angle = (bearing * Math.PI) / 180;
  return L.latLng(from.lat + range * Math.cos(angle), from.lng + range * Math.sin(angle));
}

export const line = (points, className) => L.polyline(points, { className, interactive: false });

// Returns a chart that keeps `placesToShow()` in view, until the player pans or zooms it.
export function createChart(placesToShow) {
  const map = L.map("chart", { crs: L.CRS.Simple, minZoom: -4, maxZoom: 10, zoomSnap: 0.25, attributionControl: false });
  let isFollowing = true;
  let isFitting = false;
  const fit = () => {
    const places = placesToShow();
    const bounds = L.latLngBounds(places.length ? places : [[0, 0]]);
    bounds.extend(offset(bounds.getCenter(), 45, LEAST_SPAN_NM / 2)).extend(offset(bounds.getCenter(), 225, LEAST_SPAN_NM / 2));
    isFollowing = isFitting = true;
    map.fitBounds(bounds, { padding: [48, 40], animate: false });
    isFitting = false;
  };
  map.on("dragstart zoomstart", () => (isFollowing &&= isFitting));
  addControl(map, "topleft", element("button", { type: "button", className: "fit", textContent: "Fit", onclick: fit }));
  addGrid(map);
  fit();
  return { map, fit, follow: () => isFollowing && fit() };
}

function addControl(map, position, content) {
  L.DomEvent.disableClickPropagation(content);
  Object.assign(L.control({ position }), { onAdd: () => content }).addTo(map);
}

function addGrid(map) {
  const grid = L.layerGroup().addTo(map);
  const caption = element("div", { className: "caption" });
  addControl(map, "bottomleft", caption);
  map.on("moveend", () => {
    const least = GRID_PX / 2 ** map.getZoom();
    const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least);
    const bounds = map.getBounds().pad(1);
    const [west, south, east, north] = [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
    grid.clearLayers();
    for (let x = Math.ceil(west / step) * step; x < east; x += step) grid.addLayer(line([[south, x], [north, x]], "grid"));
    for (let y = Math.ceil(south / step) * step; y < north; y += step) grid.addLayer(line([[y, west], [y, east]], "grid"));
    caption.textContent = `Squares of ${Number(step.toPrecision(1))} nm. North is up.`;
  });
}

function shape(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  return made;
}

function symbol({ kind, outline, course, speed, isPicked, isLost }) {
  const drawing = shape("svg", { viewBox: "-16 -16 32 32", width: 32, height: 32, "aria-hidden": true });
  const turned = { transform: `rotate(${course ?? 0})` };
  if (isPicked) drawing.append(shape("circle", { r: 14, class: "ring" }));
  if (kind in HALVES) drawing.append(shape("path", { d: OUTLINES[outline][HALVES[kind]] }), shape("circle", { r: 1.2 }));
  else drawing.append(shape("path", { d: OTHERS[kind], class: "solid", ...turned }));
  if (isLost) drawing.append(shape("path", { d: "M-10-10L10 10M-10 10L10-10" }));
  else if (speed && kind in HALVES) drawing.append(shape("path", { d: `M0 0V${speed > 60 ? -30 : -20}`, ...turned }));
  return drawing;
}

// Draws each mark. Those of one look that overlap share a label, and a tap takes each of them in turn.
export function drawMarks(map, layer, marks) {
  const clusters = [];
  for (const mark of marks) {
    const point = map.project(mark.place);
    const isWith = (cluster) => cluster.marks[0].look === mark.look && cluster.point.distanceTo(point) < CROWDED_PX;
    const cluster = clusters.find(isWith) ?? clusters[clusters.push({ point, marks: [] }) - 1];
    cluster.marks.push(mark);
  }
  for (const { marks: crowd } of clusters) {
    const labels = crowd.map((mark) => mark.label).filter(Boolean);
    const label = labels.length > 4 ? `${labels[0]} +${labels.length - 1}` : labels.join(", ");
    const pickable = crowd.filter((mark) => mark.pick);
    for (const mark of crowd) {
      const html = element("div", { className: `symbol ${mark.look}` });
      html.append(symbol(mark), element("span", { textContent: mark === crowd[0] ? label : "" }));
      const icon = L.divIcon({ html, className: "", iconSize: [32, 32] });
      const options = { icon, title: mark.title, interactive: Boolean(mark.pick), keyboard: false, zIndexOffset: mark.pick ? 500 : 0 };
      const next = () => pickable[(pickable.findIndex((other) => other.isPicked) + 1) % pickable.length].pick();
      layer.addLayer(L.marker(mark.place, options).on("click", next));
    }
  }
}
