// Short, quiet tones made on the spot, so there is nothing to download.
const TUNES = { move: [330], turn: [440, 587], start: [392, 523, 659], end: [659, 523, 392] };
let audio;

export function play(name) {
  // Browsers allow no sound before the first click or key.
  if ("muted" in document.documentElement.dataset || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  TUNES[name].forEach((frequency, index) => {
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
