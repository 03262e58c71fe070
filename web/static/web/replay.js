// The true plot of a game that has ended, with a slider for the time.
import { createChart, drawMarks, line } from "./chart.js";

const FRAME_MS = 120;

const { units, frames } = JSON.parse(document.getElementById("replay-data").textContent);
const [slider, time, run] = ["slider", "time", "run"].map((id) => document.getElementById(id));
const unitsById = new Map(units.map((unit) => [unit.id, unit]));
const placeOf = ([east, north]) => L.latLng(north, east);
// The seat's own team is drawn as the friendly one, as it was in play.
const ownTeam = units.find((unit) => unit.side === slider.dataset.side)?.team ?? 0;
const rankOf = ({ team }) => (team === ownTeam ? 0 : team || ownTeam);
const lookOf = (unit) => (unit.team === null ? "neutral" : `team-${rankOf(unit) % 4}`);
const trackOf = (id, shown) => shown.filter((frame) => id in frame.places).map((frame) => placeOf(frame.places[id]));

// The chart keeps in view the ships' whole tracks, but only where aircraft are now, since they fly so far.
const vessels = units.filter((unit) => ["ship", "submarine"].includes(unit.kind));
const tracks = vessels.flatMap((unit) => trackOf(unit.id, frames));
const placesNow = ({ places, lost }) => units.filter(({ id }) => id in places && !lost.includes(id)).map(({ id }) => placeOf(places[id]));
const { map, follow } = createChart(() => [...tracks, ...placesNow(frames[slider.valueAsNumber])]);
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
    const outline = owner.team === null ? "unknown" : rankOf(owner) ? "hostile" : "friend";
    return { place: placeOf(place), kind: unit?.kind ?? "missile", outline, look: lookOf(owner), label: unit?.id, course: place[2], isLost: frame.lost.includes(id) };
  });
  drawMarks(map, layer, marks);
}

function showTime() {
  follow();
  draw();
}

let timer;
function setRunning(isRunning) {
  clearInterval(timer);
  timer = isRunning && setInterval(step, FRAME_MS);
  run.textContent = isRunning ? "Pause" : "Play";
}

function step() {
  slider.stepUp();
  showTime();
  if (slider.value === slider.max) setRunning(false);
}

run.addEventListener("click", () => {
  if (!timer && slider.value === slider.max) slider.value = 0;
  setRunning(!timer);
});
slider.addEventListener("input", showTime);
map.on("zoomend", draw);
draw();
