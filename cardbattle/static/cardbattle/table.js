// Choosing a card, then what it does, then where. The server has rendered every choice.
import { usesKeyboard } from "../portal/keyboard.js";
import { tip } from "../portal/tips.js";

const stage = document.getElementById("stage");
const prompt = document.getElementById("prompt");
const all = (selector) => [...stage.querySelectorAll(selector)];

// The id of the chosen card's button, and the choice that is waiting for a slot.
let chosen = null;
let aiming = null;
// An empty slot that was chosen before the way to place the card in it.
let slotFirst = null;

const sourceOf = (card) => (card?.dataset.pick ? "hand" : card?.dataset.slot);
const isCurtained = () => stage.querySelector(".curtain")?.offsetParent;
const chosenCard = () => document.getElementById(chosen);

function targets() {
  if (slotFirst) return all(`#near-${slotFirst}`);
  if (aiming?.aimsAt === "empty") return all(".near .slot:not(:has(.fighter))");
  return aiming?.aimsAt === "enemy" ? all(".far .slot:has(.fighter)") : [];
}

function advice(menu) {
  const has = (selector) => stage.querySelector(selector);
  const isChoosing = !chosen && has("[data-own-turn]") && !has(".note") && !isCurtained();
  return tip(prompt, {
    attack: isChoosing && has('[data-action^="attack"], [data-action^="barrier"]'),
    hand: isChoosing && has(".hand.able"),
    end: isChoosing && has(".urgent") && Number(has("#table").dataset.ply) < 4,
    stance: !aiming && menu?.querySelector('[data-aims-at="empty"]'),
    target: !aiming && menu?.querySelector('[data-aims-at="enemy"]'),
  });
}

function say(menu) {
  const words = prompt.dataset;
  const idle = stage.querySelector(".urgent")
    ? words.done
    : stage.querySelector(".menu") && !isCurtained()
      ? words.idle
      : "";
  const tipText = !slotFirst && advice(menu);
  const asked = slotFirst ? words.stance : aiming?.prompt;
  prompt.textContent = tipText || (asked ?? (chosen ? (menu?.dataset.reason ?? words.wait) : idle));
  prompt.className = `line prompt ${tipText ? "tip" : chosen && prompt.textContent ? "" : "idle"}`;
}

function draw() {
  const source = sourceOf(chosenCard());
  const menu = all(".menu").find((each) => each.dataset.source === source);
  for (const card of all(".near button")) card.setAttribute("aria-pressed", card.id === chosen);
  for (const slot of all(".slot")) slot.classList.toggle("target", targets().includes(slot));
  for (const part of all(".menu, .forecast")) part.hidden = part.dataset.source !== source;
  for (const button of all(".menu button"))
    button.classList.toggle("primary", !aiming || button.dataset.action === aiming.action);
  say(menu);
}

function choose(card) {
  [chosen, aiming, slotFirst] = [card?.id ?? null, null, null];
  draw();
}

function send(action, slot) {
  const card = chosenCard()?.dataset.pick;
  choose(null);
  const detail = { action: action.replace("{card}", card).replace("{slot}", slot) };
  document.dispatchEvent(new CustomEvent("table:act", { detail }));
}

function focusOn(element) {
  if (usesKeyboard()) element?.focus({ preventScroll: true });
}

stage.addEventListener("click", ({ target, detail: clicks }) => {
  // Any click skips what is left of an animation.
  document.getElementById("table").classList.remove("animated");
  const button = target.closest(".felt button, .choices button");
  if (!button) return;
  const { action, aimsAt, slot } = button.dataset;
  const attack = stage.querySelector('.menu:not([hidden]) [data-aims-at="enemy"]');
  const placing = stage.querySelector('.menu:not([hidden]) [data-aims-at="empty"]');
  if (aiming && targets().includes(button)) {
    send(aiming.action, slot);
  } else if (placing && button.matches(".near .slot:not(:has(.fighter))")) {
    slotFirst = slot;
    draw();
    focusOn(placing);
  } else if (aimsAt && slotFirst) {
    send(action, slotFirst);
  } else if (attack && button.matches(".far .slot:has(.fighter)")) {
    send(attack.dataset.action, slot);
  } else if (aimsAt) {
    aiming = { ...button.dataset };
    draw();
    focusOn(targets()[0]);
  } else if (action) {
    if (clicks < 2) send(action);
  } else if (button.matches(".near .slot:has(.fighter), [data-pick]")) {
    choose(button.id === chosen && clicks < 2 ? null : button);
    focusOn(stage.querySelector(".menu:not([hidden]) button"));
  }
});

document.addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  const isTaken =
    repeat ||
    ctrlKey ||
    metaKey ||
    altKey ||
    isCurtained() ||
    target.closest("input, select, dialog, [popover]");
  if (key.toLowerCase() === "e" && !isTaken) document.getElementById("end-turn")?.click();
  if (key !== "Escape") return;
  document.getElementById("table").classList.remove("animated");
  focusOn(chosenCard());
  choose(null);
});

function follow(moved) {
  if (moved) choose(null);
  else draw();
  if (document.activeElement.matches("body, #lift") || isCurtained()) {
    const wanted = isCurtained()
      ? ["#lift"]
      : [".slot.able, .hand.able button", "#end-turn:enabled, [data-pick]"];
    focusOn(wanted.map((selector) => stage.querySelector(selector)).find(Boolean));
  }
}

document.addEventListener("table:changed", ({ detail }) => follow(detail.moved));
draw();
