// Short, quiet tones made on the spot, so there is nothing to download.
const TUNES = {
  move: [330],
  turn: [440, 587],
  start: [392, 523, 659],
  won: [523, 659, 784, 1047],
  end: [659, 523, 392],
  bell: [1319, 1319, 1319],
};
let audio;

// Safari keeps a context silent unless it was resumed inside a click or a key.
function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

for (const name of ["click", "touchend", "keydown"]) addEventListener(name, wake, true);

export function play(name) {
  if (!audio && navigator.userActivation?.hasBeenActive) wake();
  if (!audio || "muted" in document.documentElement.dataset) return;
  (TUNES[name] ?? TUNES.turn).forEach((frequency, index) => {
    const start = audio.currentTime + 0.09 * index;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.06, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.16);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.17);
  });
}
