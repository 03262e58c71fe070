// The true plot of a game that has ended, with a slider for the time.
import { createChart, drawMarks, line } from "./chart.js";

const FRAME_MS = 120;

const { units, frames } = JSON.parse(document.getElementById("replay-data").textContent);
const [slider, time, run] = ["slider", "time", "run"].map((id) => document.getElementById(id));
const unitsById = new Map(units.map((unit) => [unit.id, unit]));
const placeOf = ([east, north]) => L.latLng(north, east);
const lookOf = (unit) => (unit.team === null ? "neutral" : `team-${unit.team % 4}`);
const trackOf = (id, shown) => shown.filter((frame) => id in frame.places).map((frame) => placeOf(frame.places[id]));

// Aircraft fly so far that the ships' tracks would shrink to dots.
const vessels = units.filter((unit) => ["ship", "submarine"].includes(unit.kind));
const { map } = createChart(() => (vessels.length ? vessels : units).flatMap((unit) => trackOf(unit.id, frames)));
const layer = L.layerGroup().addTo(map);

function draw() {
  const frame = frames[slider.valueAsNumber];
  time.value = frame.time;
  slider.ariaValueText = frame.time;
  layer.clearLayers();
  for (const unit of units) layer.addLayer(line(trackOf(unit.id, frames.slice(0, slider.valueAsNumber + 1)), `wake ${lookOf(unit)}`));
  const marks = Object.entries(frame.places).map(([id, place]) => {
    const unit = unitsById.get(id);
    const owner = unit ?? unitsById.get(id.split("-")[0]);
    const outline = owner.team === null ? "unknown" : owner.team ? "hostile" : "friend";
    return { place: placeOf(place), kind: unit?.kind ?? "missile", outline, look: lookOf(owner), label: unit?.id, course: place[2], isLost: frame.lost.includes(id) };
  });
  drawMarks(map, layer, marks);
}

let timer;
function setRunning(isRunning) {
  clearInterval(timer);
  timer = isRunning && setInterval(step, FRAME_MS);
  run.textContent = isRunning ? "Pause" : "Play";
}

function step() {
  slider.stepUp();
  draw();
  if (slider.value === slider.max) setRunning(false);
}

run.addEventListener("click", () => {
  if (!timer && slider.value === slider.max) slider.value = 0;
  setRunning(!timer);
});
slider.addEventListener("input", draw);
map.on("zoomend", draw);
draw();
