// A seat's plot: it draws the chart from the view in the page, and turns taps into picks and orders.
import { at, bearingDeg, createChart, degrees, drawMarks, line, offset, rangeNm } from "./chart.js";
import { element } from "./elements.js";
import { live, queue, show } from "./play.js";

const BEARING_NM = 400;
const STALE_BEARING_TURNS = 40;
const ARC_STEP_DEG = 3;
const ARC_LAYERS = { sensor: "Sensors", air: "Air weapons", surface: "Surface weapons", submarine: "ASW weapons" };

const readView = () => JSON.parse(document.getElementById("chart-data").textContent);
let view = readView();

const hasPosition = (contact) => contact.east_nm !== null;
const isWorthDrawing = (contact) => hasPosition(contact) || contact.age_turns < STALE_BEARING_TURNS || contact.track === view.track;
const pickedPlace = () => view.from && L.latLng(view.from[1], view.from[0]);

function placesToShow() {
  const afloat = view.units.filter((unit) => !unit.sunk);
  const held = view.contacts.filter((contact) => hasPosition(contact) && !contact.lost);
  return [...(afloat.length ? afloat : view.units), ...held].map(at);
}

const { map, fit, follow } = createChart(placesToShow);
const arcLayers = Object.fromEntries(Object.keys(ARC_LAYERS).map((use) => [use, L.layerGroup().addTo(map)]));
const marksLayer = L.layerGroup().addTo(map);
L.control.layers(null, Object.fromEntries(Object.entries(ARC_LAYERS).map(([use, name]) => [name, arcLayers[use]]))).addTo(map);

// Picking

async function pick(changes) {
  await show(changes);
  if (!document.getElementById("several")?.checked) (live.querySelector(".picked") ?? live.querySelector("[data-part=latest]")).scrollIntoView();
}

function pickUnit(id) {
  const isAdding = document.getElementById("several")?.checked;
  const others = isAdding ? view.picked.filter((picked) => picked !== id) : [];
  return pick({ unit: (isAdding && view.picked.includes(id) ? others : [...others, id]).join(), track: "" });
}

live.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-pick], a[data-pick-unit]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.dataset.pickUnit) pickUnit(link.dataset.pickUnit);
  else pick(Object.fromEntries(new URLSearchParams(link.dataset.pick)));
});

// A tap on the sea measures from the picked unit, and offers to steer there.
map.on("click", ({ latlng }) => {
  const [east_nm, north_nm] = [latlng.lng, latlng.lat].map((distance) => Number(distance.toFixed(2)));
  const from = pickedPlace();
  const [unit, ...group] = view.group;
  const content = element("div", { className: "tapped" });
  const say = (textContent) => content.append(element("p", { textContent }));
  const offer = (textContent, actions) => {
    const onclick = () => (map.closePopup(), actions.forEach((action) => queue(action, textContent)));
    content.append(element("button", { type: "button", textContent, onclick }));
  };
  if (from) say(`${rangeNm(from, latlng).toFixed(1)} nm on ${degrees(bearingDeg(from, latlng))} from ${view.picked[0]}`);
  say(`${Math.abs(east_nm).toFixed(1)} ${east_nm < 0 ? "W" : "E"} ${Math.abs(north_nm).toFixed(1)} ${north_nm < 0 ? "S" : "N"}`);
  if (unit && from) {
    const course_deg = Math.round(bearingDeg(from, latlng));
    offer(`Steer ${degrees(course_deg)}`, [{ action: "order", unit, group, course_deg }]);
    offer("Go here", [{ action: "order", unit, group, to_east_nm: east_nm, to_north_nm: north_nm }]);
  }
  if (view.placeable.length) offer("Put here", view.placeable.map((id) => ({ action: "place", unit: id, east_nm, north_nm })));
  map.openPopup(content, latlng, { closeButton: true });
});

// Drawing

function drawArcs() {
  for (const layer of Object.values(arcLayers)) layer.clearLayers();
  const course = view.units.find((unit) => unit.id === view.picked[0])?.course_deg ?? 0;
  view.arcs.forEach((arc, index) => {
    for (const [start, end] of arc.sectors) {
      const width = (end - start + 360) % 360 || 360;
      const steps = Math.ceil(width / ARC_STEP_DEG);
      const edge = (range) => Array.from({ length: steps + 1 }, (_, step) => offset(pickedPlace(), course + start + (width * step) / steps, range));
      const outline = width === 360 ? [edge(arc.to_nm), edge(arc.from_nm)] : [...edge(arc.to_nm), ...edge(arc.from_nm).reverse()];
      arcLayers[arc.use].addLayer(L.polygon(outline, { className: `arc ${arc.use}`, interactive: false, smoothFactor: 0 }));
    }
    // Labels of arcs that are too small to read are left out, and the rest are spread around.
    if (arc.to_nm * 2 ** map.getZoom() < 45) return;
    const [start, end] = arc.sectors[0];
    const along = (((end - start + 360) % 360 || 360) * (((index * 0.38) % 0.8) + 0.1));
    const html = element("span", { className: `arc-label ${arc.use}`, textContent: `${arc.name} ${arc.to_nm} nm` });
    const icon = L.divIcon({ html, className: "", iconSize: null });
    arcLayers[arc.use].addLayer(L.marker(offset(pickedPlace(), course + start + along, arc.to_nm), { icon, interactive: false, keyboard: false }));
  });
}

function unitMark(unit) {
  const isPicked = view.picked.includes(unit.id);
  if (unit.heading_for) marksLayer.addLayer(line([at(unit), at(unit.heading_for)], "route"));
  return {
    place: at(unit),
    kind: unit.kind,
    outline: unit.team ? "hostile" : "friend",
    look: `team-${unit.team % 4}${unit.sunk ? " faded" : ""}`,
    label: unit.id,
    title: `${unit.id} ${unit.name}`,
    course: unit.course_deg,
    speed: unit.speed_kts,
    isPicked,
    isLost: unit.sunk,
    pick: () => pickUnit(unit.id),
  };
}

// A bare bearing is a line from each observer, with its track number on the first, a little inside the view.
function contactMark(contact) {
  const isPicked = contact.track === view.track;
  const stance = contact.stance ?? "unknown-side";
  const look = `${stance}${contact.age_turns ? " faded" : ""}`;
  let place = hasPosition(contact) && at(contact);
  if (!place) {
    const lines = isPicked || !contact.lost ? contact.sightings.slice(0, isPicked ? undefined : 2) : contact.sightings.slice(0, 1);
    for (const seen of lines) marksLayer.addLayer(line([at(seen), offset(at(seen), seen.bearing_deg, BEARING_NM)], `bearing ${look}${isPicked ? " chosen" : ""}`));
    place = offset(at(lines[0]), lines[0].bearing_deg, (70 + 18 * (contact.track % 4)) / 2 ** map.getZoom());
  } else if (isPicked && pickedPlace()) marksLayer.addLayer(line([pickedPlace(), place], "route"));
  const age = contact.lost ? ` (${Math.round(contact.age_turns / 2)} min)` : "";
  return {
    place,
    kind: hasPosition(contact) ? contact.kind : "bearing",
    outline: stance === "hostile" ? "hostile" : "unknown",
    look,
    label: `${contact.track}${hasPosition(contact) ? "" : "?"}${age}`,
    title: `Track ${contact.track}: ${contact.name ?? contact.kind}`,
    course: contact.course_deg,
    speed: contact.speed_kts,
    isPicked,
    pick: () => pick({ track: contact.track }),
  };
}

function lastFixMark({ track, kind, stance, last_fix }) {
  const outline = stance === "hostile" ? "hostile" : "unknown";
  return { place: at(last_fix), kind, outline, look: `${stance ?? "unknown-side"} faded`, label: `${track} at ${last_fix.time}` };
}

function draw() {
  marksLayer.clearLayers();
  const teamOf = (id) => `team-${(view.units.find((unit) => unit.id === id)?.team ?? 0) % 4}`;
  for (const buoy of view.buoys) if (buoy.range_nm) marksLayer.addLayer(L.circle(at(buoy), { radius: buoy.range_nm, className: "arc sensor", interactive: false }));
  drawMarks(map, marksLayer, [
    ...view.airfields.map((airfield) => ({ place: at(airfield), kind: "airfield", look: "team-0", label: airfield.id })),
    ...view.units.map(unitMark),
    ...view.buoys.map((buoy) => ({ place: at(buoy), kind: "buoy", look: `${teamOf(buoy.unit)} minor`, label: buoy.id })),
    ...view.weapons.map((weapon) => ({ place: at(weapon), kind: weapon.kind, look: teamOf(weapon.unit), course: weapon.course_deg })),
    ...view.contacts.filter((contact) => contact.last_fix).map(lastFixMark),
    ...view.contacts.filter(isWorthDrawing).map(contactMark),
  ]);
  drawArcs();
}

live.addEventListener("redrawn", () => {
  const before = view;
  view = readView();
  if (view.eyes === before.eyes) follow();
  else {
    document.getElementById("result").replaceChildren();
    fit();
  }
  if (view.moment !== before.moment) {
    map.closePopup();
    document.getElementById("panel").scrollTo(0, 0);
  }
  draw();
});
map.on("zoomend", draw);
draw();
