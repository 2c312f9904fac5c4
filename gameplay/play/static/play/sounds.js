// Short tones, made here so that there is nothing to download.

import { recall, remember } from "./memory.js";

// Each note's pitch in Hz, its start and its length in seconds.
const SOUNDS = {
  card: [[330, 0, 0.06]],
  dealt: [[294, 0, 0.05], [330, 0.07, 0.05], [294, 0.14, 0.05], [330, 0.21, 0.05]],
  claim: [[440, 0, 0.08], [330, 0.09, 0.14]],
  asked: [[659, 0.12, 0.14], [880, 0.26, 0.24]],
  hurry: [[880, 0, 0.1], [880, 0.18, 0.1], [880, 0.36, 0.1]],
  greeting: [[587, 0, 0.12]],
  won: [[523, 0, 0.16], [587, 0.14, 0.16], [659, 0.28, 0.16], [784, 0.42, 0.16], [1047, 0.56, 0.5]],
  ended: [[440, 0, 0.2], [392, 0.2, 0.4]],
};

let audio = null;

// A browser lets a page sound only once it has been touched.
addEventListener("click", () => {
  const Context = window.AudioContext || window.webkitAudioContext;
  audio = audio || (Context && new Context());
  if (audio && audio.state !== "running") audio.resume();
}, true);

export function play(name) {
  if (!audio || audio.state !== "running" || !recall("sound", true)) return;
  for (const [pitch, start, length] of SOUNDS[name] || []) {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.25, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

export function switchesSound(button) {
  button.setAttribute("aria-pressed", recall("sound", true));
  button.addEventListener("click", () => {
    remember("sound", !recall("sound", true));
    button.setAttribute("aria-pressed", recall("sound"));
    play("card");
  });
}
